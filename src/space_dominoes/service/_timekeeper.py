"""All that happens to the tables without a request: clocks, news from other services, and forgetting."""

import asyncio
from collections.abc import Sequence
from itertools import count
from typing import Any

from space_dominoes.service import diagnostics
from space_dominoes.service._live_table import LiveTable
from space_dominoes.service._replica import Parts, Replica
from space_dominoes.service._tournaments import Tournaments
from space_dominoes.service.host import News
from space_dominoes.tables.commands import due

_TICK_SECONDS = 1.0
_STALL_SECONDS = 10.0
"""A tick this late means that the machine slept, or was stopped."""
_IDLE_SECONDS = 30.0
_TAKE_OVER_SECONDS = 3.0
"""How long a bot's move is left to the service that gave it the turn."""
_TABLES_BETWEEN_BREATHS = 100
_TICKS_A_REPORT, _TICKS_A_FORGETTING = 2, 3600
_TICKS_A_CLEARING = 24 * 3600
"""Seldom, since it wakes a database that sleeps when idle."""


class Timekeeper:
    def __init__(
        self, tables: dict[str, LiveTable], tournaments: Tournaments, parts: Parts, keep_seconds: float
    ) -> None:
        self.each_tick = [tournaments.tend]
        self._tables = tables
        self._tournaments = tournaments
        self._parts = parts
        self._keep_seconds = keep_seconds
        self._begin = parts.background.begin

    def start(self) -> None:
        self._parts.log.listen(self._hear)
        self._begin("tick", self._keep_time)

    def _hear(self, batch: Sequence[News]) -> None:
        for news in batch:
            match news:
                case ["stored", key, version]:
                    for replica in (self._tables.get(key), self._tournaments.by_key.get(key)):
                        if replica and replica.state.version < version:
                            self._catch_up(replica)
                case ["reaction", table_id, reaction] if live := self._tables.get(table_id):
                    live.react(reaction)
                case ["present", table_id, device]:
                    if self._parts.presence.hear_of(table_id, device) and (
                        live := self._tables.get(table_id)
                    ):
                        live.take_attendance()
                case ["attentive", table_id, device]:
                    if self._parts.presence.hear_of_attention(device) and (
                        live := self._tables.get(table_id)
                    ):
                        live.take_attendance()
                case ["reconnected"]:
                    everything: list[Replica[Any]] = [
                        *self._tables.values(),
                        *self._tournaments.by_key.values(),
                    ]
                    for each in everything:
                        self._catch_up(each)

    def _catch_up(self, live: Replica[Any]) -> None:
        async def until_level() -> None:
            while live.behind:
                await live.catch_up()

        live.behind = True
        self._begin("catch up", until_level, live.key)

    async def _keep_time(self) -> None:
        clock, presence = self._parts.clock, self._parts.presence
        for tick in count():
            if tick % _TICKS_A_REPORT == 0:
                self._begin("report", self._report_presence)
            if tick % _TICKS_A_FORGETTING == 0:
                presence.forget_the_gone()
            if tick % _TICKS_A_CLEARING == 0:
                self._begin("clear", self._clear)
            before = clock.now()
            await clock.sleep(_TICK_SECONDS)
            if presence.in_outage or abs(clock.now() - before) > _STALL_SECONDS:
                presence.excuse()
                self._begin("recover", self._recover)
            for tend in self.each_tick:
                tend()
            now = clock.monotonic()
            for nth, live in enumerate(
                [live for live in self._tables.values() if live.quiet_until <= now or live.behind], 1
            ):
                self._tend(live)
                if nth % _TABLES_BETWEEN_BREATHS == 0:
                    await asyncio.sleep(0)

    def _tend(self, live: LiveTable) -> None:
        """Do for one table whatever the passing of time calls for."""
        now = self._parts.clock.monotonic()
        idle_at = live.used_at + _IDLE_SECONDS
        if not live.watchers and now > idle_at:
            self._tables.pop(live.key, None)
            return
        moment = live.take_attendance()
        if live.behind:
            self._catch_up(live)
        elif moment.table.bot_on_turn:
            if now - live.changed_at > _TAKE_OVER_SECONDS:
                live.wake_bot()
        elif (countdown := moment.countdown) and countdown.due_in <= 0:
            self._begin("clock", lambda: live.run(due), live.key)
        else:
            quiet_until = now + moment.unchanged_for
            live.quiet_until = quiet_until if live.watchers else min(quiet_until, idle_at)

    async def _recover(self) -> None:
        """Once the log answers again, show the players the clocks that have been put back."""
        await self._parts.log.ping()
        self._parts.presence.excuse()
        self._parts.presence.in_outage = False
        for live in self._tables.values():
            if live.take_attendance().countdown:
                live.wake_watchers()

    async def _report_presence(self) -> None:
        await self._parts.log.tell(self._parts.presence.report())

    async def _clear(self) -> None:
        horizon = self._parts.clock.now() - self._keep_seconds
        while self._keep_seconds and (ids := await self._parts.log.remove_abandoned(horizon)):
            diagnostics.info("tables_removed", count=len(ids))
            for table_id in ids:
                self._tables.pop(table_id, None)
                self._tournaments.by_key.pop(table_id, None)
