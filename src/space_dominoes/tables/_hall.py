"""All the tables that this process serves. Those in use are in memory; any other is loaded when asked for."""

import asyncio
import secrets
import time
from collections.abc import Callable, Coroutine, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

import structlog

from space_dominoes import Record, View
from space_dominoes.tables import _commands
from space_dominoes.tables._bot_turn import bot_turn
from space_dominoes.tables._codec import restore
from space_dominoes.tables._errors import TableError
from space_dominoes.tables._events import Event, Played, Settings
from space_dominoes.tables._live import Command, Live, Reaction, Watcher, settle
from space_dominoes.tables._log import Log
from space_dominoes.tables._metrics import LIVE_TABLES, SOCKETS, TABLES_CREATED
from space_dominoes.tables._moment import Moment
from space_dominoes.tables._past import finished_round, finished_rounds
from space_dominoes.tables._presence import Presence
from space_dominoes.tables._relay import News
from space_dominoes.tables._seat import Seat
from space_dominoes.tables._secrets import TABLE_ID, for_logs, new_table_id
from space_dominoes.tables._store import Store
from space_dominoes.tables._table import Table

logger = structlog.get_logger()

TICK_SECONDS = 1.0
IDLE_SECONDS = 30.0
TAKE_OVER_SECONDS = 3.0
"""How long a bot's move is left to the process that gave it the turn."""
_THINKERS = 4
_TABLES_BETWEEN_BREATHS = 100
_CLEARING_SECONDS = 3600.0


class Hall:
    def __init__(self, store: Store, *, keep_seconds: float | None = None) -> None:
        self._log = Log(store)
        self._keep_seconds = keep_seconds
        self._presence = Presence()
        self._live: dict[str, Live] = {}
        self._thinkers = ThreadPoolExecutor(_THINKERS, thread_name_prefix="bot")
        self._chores: dict[tuple[str, str], asyncio.Task[None]] = {}

    def open(self) -> None:
        loop = asyncio.get_running_loop()
        if relay := self._log.store.relay:
            relay.listen(lambda news: loop.call_soon_threadsafe(self._hear, news))
        LIVE_TABLES.set_function(lambda: len(self._live))
        self._begin("tick", "", self._keep_time)
        self._begin("clear", "", self._clear_abandoned)

    async def close(self) -> None:
        chores = list(self._chores.values())
        for chore in chores:
            chore.cancel()
        await asyncio.gather(*chores, return_exceptions=True)
        self._thinkers.shutdown(wait=False, cancel_futures=True)
        await self._log.close()

    async def check_health(self) -> None:
        await self._log.read(Store.ping)

    async def create(self, settings: Settings, seats: Sequence[Seat]) -> str:
        table_id = new_table_id()
        table, entry = settle(table_id, None, _commands.create(settings, seats), time.time())
        await self._log.append(entry)
        for seat in seats:
            self._presence.see(seat.device)
        TABLES_CREATED.inc()
        logger.info("table_created", table=for_logs(table_id), seats=[seat.kind for seat in seats])
        self._keep(table_id, table)
        return table_id

    async def find(self, table_id: str) -> Live:
        """The table as this process last knew it."""
        live = self._live.get(table_id)
        if live is None and TABLE_ID.fullmatch(table_id):
            table = await self._log.read(lambda store: restore(*store.current_round(table_id)))
            # News that came during the read found no table to wake.
            live = table and self._keep(table_id, table, behind=self._log.store.relay is not None)
        if live is None:
            raise TableError("no_such_table")
        live.used_at = time.monotonic()
        return live

    async def look(self, table_id: str, token: str | None) -> Live:
        """The table as it is now, for a spectator or the holder of a valid token."""
        live = await self.find(table_id)
        await live.catch_up()
        if token is not None:
            self._greet(live, live.moment().seat(token))
        return live

    async def run(self, live: Live, command: Command) -> Moment:
        moment = await live.run(command)
        self._wake_bot(live)
        return moment

    async def act(
        self, live: Live, token: str | None, command: Callable[[Moment, int], Sequence[Event]]
    ) -> Moment:
        """Run a command for the seat that holds `token`."""

        def for_seat(moment: Moment) -> Sequence[Event]:
            seat = moment.seat(token)
            self._presence.see(moment.table.seats[seat].device)
            return command(moment._replace(away=moment.away - {seat}), seat)

        return await self.run(live, for_seat)

    async def seat_newcomer(self, live: Live, token: str, command: Command) -> int:
        """Run a command that gives a seat to `token`."""
        seat = (await self.run(live, command)).seat(token)
        self._greet(live, seat)
        return seat

    async def react(self, live: Live, seat: int, text: str) -> None:
        reaction = Reaction(secrets.token_hex(4), seat, text)
        await self._tell([["reaction", live.id, *reaction]])
        live.react(reaction)

    @contextmanager
    def watch(self, live: Live, seat: int | None) -> Iterator[Watcher]:
        watcher = Watcher(None if seat is None else live.table.seats[seat].device)
        live.watchers.add(watcher)
        try:
            with SOCKETS.track_inprogress():
                yield watcher
        finally:
            live.watchers.remove(watcher)
            live.used_at = time.monotonic()

    async def hint_view(self, table_id: str, token: str | None) -> View:
        """What a hint may be worked out from."""
        moment = (await self.look(table_id, token)).moment()
        table, seat = moment.table, moment.seat(token)
        if table.round is None or not table.can_hint(seat):
            raise TableError("no_hint" if table.turn == seat else "not_your_turn")
        return table.round.view(seat, table.match)

    async def finished_round(self, table_id: str, match: int | None, number: int) -> Table:
        match = await self._match_number(table_id, match)
        return await self._log.read(lambda store: finished_round(store, table_id, match, number))

    async def record(self, table_id: str, match: int | None = None) -> Record:
        match = await self._match_number(table_id, match)
        return await self._log.read(lambda store: finished_rounds(store, table_id, match))

    async def _match_number(self, table_id: str, match: int | None) -> int:
        live = await self.look(table_id, None)
        return match or live.table.match_number

    def _keep(self, table_id: str, table: Table, *, behind: bool = False) -> Live:
        live = self._live.setdefault(table_id, Live(table_id, table, self._log, self._presence))
        live.behind |= behind
        self._wake_bot(live)
        return live

    def _greet(self, live: Live, seat: int) -> None:
        self._presence.see(live.table.seats[seat].device)
        live.take_attendance()

    def _wake_bot(self, live: Live) -> None:
        if live.table.bot_on_turn:
            self._begin("bot", live.id, lambda: self._play_bots(live))

    async def _play_bots(self, live: Live) -> None:
        while (table := live.table).bot_on_turn:
            moves = await asyncio.get_running_loop().run_in_executor(self._thinkers, bot_turn, table)
            await live.run(_if_unchanged(table, [Played(str(move)) for move in moves]))

    def _hear(self, batch: list[News]) -> None:
        for news in batch:
            match news:
                case ["stored", table_id, version] if live := self._live.get(table_id):
                    if live.table.version < version:
                        self._catch_up(live)
                case ["reaction", table_id, *reaction] if live := self._live.get(table_id):
                    live.react(Reaction(*reaction))
                case ["present", device]:
                    self._presence.hear_of(device)
                case ["reconnected"]:
                    for live in self._live.values():
                        self._catch_up(live)

    def _catch_up(self, live: Live) -> None:
        async def until_level() -> None:
            while live.behind:
                await live.catch_up()

        live.behind = True
        self._begin("catch up", live.id, until_level)

    async def _tell(self, news: list[News]) -> None:
        if news and self._log.store.relay:
            await self._log.read(lambda store: store.tell(news))

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            for count, live in enumerate(list(self._live.values()), 1):
                self._tend(live)
                if count % _TABLES_BETWEEN_BREATHS == 0:
                    await asyncio.sleep(0)
            self._begin("report", "", lambda: self._tell([["present", d] for d in self._presence.report()]))

    def _tend(self, live: Live) -> None:
        """Do for one table whatever the passing of time calls for."""
        now = time.monotonic()
        if not live.watchers and now - live.used_at > IDLE_SECONDS and ("bot", live.id) not in self._chores:
            self._live.pop(live.id, None)
            return
        for watcher in live.watchers:
            self._presence.see(watcher.device)
        live.take_attendance()
        if live.behind:
            self._catch_up(live)
        elif now - live.changed_at > TAKE_OVER_SECONDS:
            self._wake_bot(live)
        if (clock := live.moment().clock) and clock.seconds <= 0:
            self._begin("clock", live.id, lambda: self.run(live, _commands.due))

    async def _clear_abandoned(self) -> None:
        while self._keep_seconds:
            before = time.time() - self._keep_seconds
            with suppress(TableError):
                while ids := await self._log.remove_abandoned(before):
                    logger.info("tables_removed", count=len(ids))
                    for table_id in ids:
                        self._live.pop(table_id, None)
            await asyncio.sleep(_CLEARING_SECONDS)

    def _begin(self, chore: str, table_id: str, work: Callable[[], Coroutine[Any, Any, object]]) -> None:
        """Do something in the background, unless it is already under way for that table."""

        async def attempt() -> None:
            try:
                await work()
            except TableError:
                pass  # the store has logged it, and a later tick tries again
            except Exception:
                logger.exception("chore_failed", chore=chore, table=for_logs(table_id))
            finally:
                del self._chores[chore, table_id]

        if (chore, table_id) not in self._chores:
            self._chores[chore, table_id] = asyncio.create_task(attempt())


def _if_unchanged(table: Table, events: Sequence[Event]) -> Command:
    return lambda moment: events if moment.table.version == table.version else []
