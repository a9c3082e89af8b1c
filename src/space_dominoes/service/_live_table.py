"""A table in memory: it runs commands, plays its bots' turns, and wakes those who watch it."""

import asyncio
from collections.abc import Callable, Sequence

from space_dominoes.service import diagnostics
from space_dominoes.service._bot_turn import bot_turn
from space_dominoes.service._replica import Parts, Replica
from space_dominoes.tables.entries import Entry, Row, next_entry, replay
from space_dominoes.tables.events import STORED_AS, Event, Played
from space_dominoes.tables.moment import Moment
from space_dominoes.tables.secrets import abridged
from space_dominoes.tables.table import Caller, Table
from space_dominoes.tables.view import Reaction, TableView, table_view

Command = Callable[[Moment], Sequence[Event]]
OnStored = Callable[[Table | None, Moment, Entry], None]
"""Told the table before and after each entry that this service stores at a club's table."""

_REACTION_SECONDS = 5.0
_REACTIONS_KEPT = 10


class LiveTable(Replica[Table]):
    def __init__(self, table_id: str, table: Table, parts: Parts, on_stored: OnStored) -> None:
        super().__init__(table_id, table, parts)
        self._on_stored, self._decided_on = on_stored, table
        self.watchers: set[Callable[[], None]] = set()
        """A socket is told only that something changed, so a slow one has nothing queued for it."""
        self.changed_at = self.used_at
        self.quiet_until = 0.0
        """Until then, the passing of time does nothing to this table."""
        self._released = 0
        self._reactions: list[tuple[float, Reaction]] = []
        self._attendance = self.moment().attendance

    def moment(self) -> Moment:
        table, presence = self.state, self._parts.presence
        absences = tuple([presence.absence(self.key, seat.device) for seat in table.seats])
        idleness = tuple([presence.idleness(seat.device) for seat in table.seats])
        now = self._parts.clock.now()
        return Moment(table, now, absences, idleness, presence.serving_since, self._released)

    def attend(self, caller: Caller) -> None:
        """The caller is a person who has just done something, or a program that has."""
        if caller.device and self._parts.presence.attend(self.key, caller.device):
            self.take_attendance()

    def view(self, caller: Caller) -> TableView:
        return table_view(self.key, self.moment(), caller, self._recent_reactions())

    async def run(self, command: Command) -> None:
        if entry := await self._store(lambda: self._decide(command)):
            self._parts.metrics.count("moves", [row.kind for row in entry.rows].count(STORED_AS[Played]))
            if checkpoint := entry.checkpoint:
                diagnostics.info(
                    "dealt", table=abridged(self.key), match=checkpoint.match, round=checkpoint.round
                )
            if entry.summary:
                self._on_stored(self._decided_on, self.moment(), entry)
            self.wake_bot()

    def release(self, deals: int) -> None:
        """In a tournament, let everybody see this many of the table's deals."""
        if deals > self._released:
            self._released = deals
            self.wake_watchers()

    def wake_bot(self) -> None:
        if self.state.bot_on_turn:
            self._parts.background.begin("bot", self._play_bots, self.key)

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
        moment = self.moment()
        self._attendance, self.quiet_until = moment.attendance, 0.0
        if self.watchers and not self.state.bot_on_turn:
            self.quiet_until = self._parts.clock.monotonic() + moment.unchanged_for
        for wake in self.watchers:
            wake()

    async def _play_bots(self) -> None:
        while level := self.state.bot_on_turn:
            await self._play_turn(self.state, level)
            await asyncio.sleep(0)

    async def _play_turn(self, table: Table, level: str) -> None:
        self.used_at = self._parts.clock.monotonic()
        turn = await bot_turn(table, level, self._parts.workers, self._parts.metrics)
        # Meanwhile the player may have returned, or another service may have made the same turn.
        await self.run(lambda moment: turn if moment.table.version == table.version else [])

    def _decide(self, command: Command) -> tuple[Table, Entry] | None:
        moment, self._decided_on = self.moment(), self.state
        return next_entry(self.key, moment, events) if (events := command(moment)) else None

    def _replayed(self, rows: Sequence[Row]) -> Table:
        return replay(self.state, rows) or self.state

    def _become(self, state: Table) -> None:
        self.state = state
        self.changed_at = self._parts.clock.monotonic()
        self.wake_watchers()

    def _recent_reactions(self) -> Sequence[Reaction]:
        if not self._reactions:
            return ()
        horizon = self._parts.clock.monotonic() - _REACTION_SECONDS
        self._reactions = [(at, reaction) for at, reaction in self._reactions if at > horizon]
        return tuple(reaction for _, reaction in self._reactions)
