"""A table in memory: it takes one command at a time, and wakes those who watch it."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from space_dominoes import SpaceDominoesError
from space_dominoes.service import diagnostics
from space_dominoes.service._background import Background
from space_dominoes.service._bot_turn import bot_turn
from space_dominoes.service._past import reporting_damage
from space_dominoes.service._presence import Presence
from space_dominoes.service.host import Clock, Log, Metrics, VersionTakenError, Workers
from space_dominoes.tables.entries import Entry, next_entry, replay
from space_dominoes.tables.errors import DamagedError, RefusalError
from space_dominoes.tables.events import Event, Played
from space_dominoes.tables.moment import Moment
from space_dominoes.tables.secrets import abridged
from space_dominoes.tables.table import Caller, Table
from space_dominoes.tables.view import Reaction, Viewer

Command = Callable[[Moment], Sequence[Event]]

_REACTION_SECONDS = 5.0
_REACTIONS_KEPT = 10


class Parts(NamedTuple):
    """What all the tables share."""

    log: Log
    workers: Workers
    clock: Clock
    metrics: Metrics
    presence: Presence
    background: Background


class Live:
    def __init__(self, table_id: str, table: Table, parts: Parts) -> None:
        self.id = table_id
        self.table = table
        self.watchers: set[Callable[[], None]] = set()
        """A socket is told only that something changed, so a slow one has nothing queued for it."""
        self.behind = False
        """The log may hold events that `table` lacks."""
        self.used_at = self.changed_at = parts.clock.monotonic()
        self.quiet_until = 0.0
        """Until then, the passing of time does nothing to this table."""
        self._parts = parts
        self._lock = asyncio.Lock()
        self._viewer = Viewer(table_id)
        self._reactions: list[tuple[float, Reaction]] = []
        self._attendance = self.moment().attendance

    def moment(self) -> Moment:
        table, presence = self.table, self._parts.presence
        absences = tuple([presence.absence(self.id, seat.device) for seat in table.seats])
        return Moment(table, self._parts.clock.now(), absences, presence.serving_since)

    def view(self, caller: Caller) -> dict[str, object]:
        seen, around, instant = self.view_parts(caller)
        return {**seen, **around, **instant}

    def view_parts(self, caller: Caller) -> Sequence[Mapping[str, object]]:
        return self._viewer.parts(self.moment(), caller, self._recent_reactions())

    async def run(self, command: Command) -> None:
        """Store what `command` asks for. Another service may have been first, so nothing is refused or
        skipped on the word of memory alone: the command is judged again on whatever the log has gained."""
        async with self._lock:
            while True:
                moment = self.moment()
                try:
                    events = command(moment)
                    outcome = next_entry(self.id, moment, events) if events else None
                except SpaceDominoesError:
                    if await self._read_on():
                        continue
                    raise
                if outcome is None:
                    if not await self._read_on():
                        return
                elif await self._commit(*outcome):
                    self._parts.metrics.count("moves", sum([type(event) is Played for event in events]))
                    self.wake_bot()
                    return

    async def catch_up(self) -> None:
        async with self._lock:
            await self._read_on()

    def wake_bot(self) -> None:
        if self.table.bot_on_turn:
            self._parts.background.begin("bot", self._play_bots, self.id)

    def react(self, reaction: Reaction) -> None:
        self._reactions = [*self._reactions, (self._parts.clock.monotonic(), reaction)][-_REACTIONS_KEPT:]
        self.wake_watchers()

    def take_attendance(self) -> Moment:
        """Wake the watchers if somebody has gone, come back or become replaceable."""
        moment, self.quiet_until = self.moment(), 0.0
        if self._attendance != moment.attendance:
            self.wake_watchers()
        return moment

    def wake_watchers(self) -> None:
        self._attendance = self.moment().attendance
        for wake in self.watchers:
            wake()

    async def _play_bots(self) -> None:
        while level := self.table.bot_on_turn:
            await self._play_turn(self.table, level)
            await asyncio.sleep(0)

    async def _play_turn(self, table: Table, level: str) -> None:
        self.used_at = self._parts.clock.monotonic()
        turn = await bot_turn(table, level, self._parts.workers, self._parts.metrics)
        # Meanwhile the player may have returned, or another service may have made the same turn.
        await self.run(lambda moment: turn if moment.table.version == table.version else [])

    async def _commit(self, table: Table, entry: Entry) -> bool:
        try:
            await self._parts.log.append(entry)
        except VersionTakenError:
            if not await self._read_on():
                raise RefusalError("try_again") from None
            return False
        except BaseException as failure:
            self._fall_behind(failure)  # a commit whose answer was lost may yet have happened
            raise
        if entry.checkpoint:
            diagnostics.info(
                "dealt", table=abridged(self.id), match=table.match_number, round=table.round_number
            )
        self._become(table)
        return True

    async def _read_on(self) -> bool:
        """Apply the events that this service has not seen, and say whether there were any."""
        self.behind, table = False, self.table
        try:
            rows = await self._parts.log.rows(self.id, after=table.version)
        except BaseException as failure:
            self._fall_behind(failure)
            raise
        if rows:
            with reporting_damage(self.id):
                self._become(replay(table, rows) or table)
        return bool(rows)

    def _fall_behind(self, failure: BaseException) -> None:
        self.behind, self.quiet_until = True, 0.0
        if isinstance(failure, RefusalError) and not isinstance(failure, DamagedError):
            self._parts.presence.excuse()

    def _become(self, table: Table) -> None:
        self.table = table
        self.changed_at, self.quiet_until = self._parts.clock.monotonic(), 0.0
        self.wake_watchers()

    def _recent_reactions(self) -> Sequence[Reaction]:
        if not self._reactions:
            return ()
        horizon = self._parts.clock.monotonic() - _REACTION_SECONDS
        self._reactions = [(at, reaction) for at, reaction in self._reactions if at > horizon]
        return tuple(reaction for _, reaction in self._reactions)
