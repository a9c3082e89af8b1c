"""The tables in memory, and all that happens to them without a request: bots, clocks, news and forgetting."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from space_dominoes.bots import NAMES
from space_dominoes.tables import _logger as logger
from space_dominoes.tables._bot_turn import bot_turn
from space_dominoes.tables._chores import Chores
from space_dominoes.tables._commands import due
from space_dominoes.tables._errors import TableError
from space_dominoes.tables._events import Played
from space_dominoes.tables._live import Live, Reaction
from space_dominoes.tables._log import Log
from space_dominoes.tables._metrics import LIVE_TABLES
from space_dominoes.tables._presence import Presence
from space_dominoes.tables._relay import News
from space_dominoes.tables._table import Table

TICK_SECONDS = 1.0
IDLE_SECONDS = 30.0
TAKE_OVER_SECONDS = 3.0
"""How long a bot's move is left to the process that gave it the turn."""
_THINKERS = 2
_TABLES_BETWEEN_BREATHS = 100
_CLEARING_SECONDS = 3600.0


class Upkeep:
    def __init__(self, log: Log, presence: Presence) -> None:
        self.live: dict[str, Live] = {}
        self._log = log
        self._presence = presence
        # Each level has its own threads, so that a quick bot never queues behind a slow one.
        self._thinkers = {level: ThreadPoolExecutor(_THINKERS, thread_name_prefix=level) for level in NAMES}
        self._chores = Chores()

    def start(self, keep_seconds: float) -> None:
        loop = asyncio.get_running_loop()
        if relay := self._log.store.relay:
            relay.listen(lambda news: loop.call_soon_threadsafe(self._hear, news))
        LIVE_TABLES.set_function(lambda: len(self.live))
        self._chores.begin("tick", self._keep_time)
        if keep_seconds:
            self._chores.begin("clear", lambda: self._clear_abandoned(keep_seconds))

    async def stop(self) -> None:
        await self._chores.cancel()
        for thinkers in self._thinkers.values():
            thinkers.shutdown(wait=False, cancel_futures=True)

    def keep(self, table_id: str, table: Table) -> Live:
        live = self.live.setdefault(table_id, Live(table_id, table, self._log, self._presence))
        self.wake_bot(live)
        return live

    def wake_bot(self, live: Live) -> None:
        async def play_bots() -> None:
            while level := live.table.bot_on_turn:
                await self._play_turn(live, level)

        if live.table.bot_on_turn:
            self._chores.begin("bot", play_bots, live.id)

    async def _play_turn(self, live: Live, level: str) -> None:
        table, live.used_at = live.table, time.monotonic()
        moves = await asyncio.wrap_future(self._thinkers[level].submit(bot_turn, table))
        turn = [Played(str(move)) for move in moves]
        # Meanwhile the player may have returned, or another process may have made the same turn.
        await live.run(lambda moment: turn if moment.table.version == table.version else [])

    def _hear(self, batch: list[News]) -> None:
        for news in batch:
            match news:
                case ["stored", table_id, version] if live := self.live.get(table_id):
                    if live.table.version < version:
                        self._catch_up(live)
                case ["reaction", table_id, *reaction] if live := self.live.get(table_id):
                    live.react(Reaction(*reaction))
                case ["present", device]:
                    self._presence.hear_of(device)
                case ["reconnected"]:
                    for live in self.live.values():
                        self._catch_up(live)

    def _catch_up(self, live: Live) -> None:
        async def until_level() -> None:
            while live.behind:
                await live.catch_up()

        live.behind = True
        self._chores.begin("catch up", until_level, live.id)

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            for count, live in enumerate(list(self.live.values()), 1):
                self._tend(live)
                if count % _TABLES_BETWEEN_BREATHS == 0:
                    await asyncio.sleep(0)
            self._chores.begin("report", self._report_presence)

    async def _report_presence(self) -> None:
        await self._log.tell([["present", device] for device in self._presence.report()])

    def _tend(self, live: Live) -> None:
        """Do for one table whatever the passing of time calls for."""
        now = time.monotonic()
        if not live.watchers and now - live.used_at > IDLE_SECONDS:
            self.live.pop(live.id, None)
            return
        for watcher in live.watchers:
            self._presence.see(watcher.device)
        moment = live.take_attendance()
        if live.behind:
            self._catch_up(live)
        elif now - live.changed_at > TAKE_OVER_SECONDS:
            self.wake_bot(live)
        if (clock := moment.clock) and clock.seconds <= 0:
            self._chores.begin("clock", lambda: self._time_up(live), live.id)

    async def _time_up(self, live: Live) -> None:
        await live.run(due)
        self.wake_bot(live)

    async def _clear_abandoned(self, keep_seconds: float) -> None:
        while True:
            with suppress(TableError):
                while ids := await self._log.remove_abandoned(before=time.time() - keep_seconds):
                    logger.info("tables_removed", count=len(ids))
                    for table_id in ids:
                        self.live.pop(table_id, None)
            await asyncio.sleep(_CLEARING_SECONDS)
