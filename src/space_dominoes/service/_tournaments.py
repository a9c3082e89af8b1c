"""The tournaments in memory. Each follows its tables: it opens them, and releases the deals that they finish.

Every step is worked out afresh from the logs, so any service can carry on where another was killed.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from space_dominoes.service._live_table import LiveTable
from space_dominoes.service._live_tables import LiveTables
from space_dominoes.service._past import reporting_damage
from space_dominoes.service._replica import Parts, Replica
from space_dominoes.service.host import VersionTakenError
from space_dominoes.tables.entries import Row
from space_dominoes.tables.errors import DamagedError, RefusalError
from space_dominoes.tables.events import Duplicate
from space_dominoes.tables.events import Event as TableEvent
from space_dominoes.tables.moment import Moment
from space_dominoes.tables.secrets import TABLE_ID
from space_dominoes.tournaments import commands
from space_dominoes.tournaments.entries import advance, log_key, replay
from space_dominoes.tournaments.events import Event
from space_dominoes.tournaments.stage_tables import seat_changes, table_plan
from space_dominoes.tournaments.tournament import Tournament
from space_dominoes.tournaments.view import Common, common_view

_IDLE_SECONDS = 600.0


class LiveTournament(Replica[Tournament]):
    def __init__(self, tournament_id: str, state: Tournament, parts: Parts, tables: LiveTables) -> None:
        super().__init__(log_key(tournament_id), state, parts)
        self.id = tournament_id
        self._tables = tables
        self._following = asyncio.Lock()
        self._damaged: set[str] = set()
        self._common: Common | None = None

    @property
    def common(self) -> Common:
        self._common = self._common or common_view(self.state)
        return self._common

    @property
    def now(self) -> float:
        return self._parts.clock.now()

    @property
    def seconds_left(self) -> float | None:
        return self.state.seconds_left(self.now, self._parts.presence.serving_since)

    @property
    def tables(self) -> list[LiveTable | None]:
        """The latest stage's, where they are in memory."""
        return [*map(self._tables.by_id.get, self.state.stages[-1].table_ids)] if self.state.stages else []

    async def run(self, command: Callable[[Tournament], Sequence[Event]]) -> None:
        await self._store(
            lambda: (
                advance(self.key, self.state, events, self.now) if (events := command(self.state)) else None
            )
        )

    async def follow_tables(self) -> None:
        async with self._following:
            if self.state.finished:
                await self._follow_entrants(self.tables)
            if self.state.phase != "playing":
                return
            state, stage = self.state, len(self.state.stages)
            lives = await self._open_tables(state)
            if self.seconds_left == 0:
                await self.run(partial(commands.close_stage, stage=stage))
            if stage == len(self.state.stages):  # another service may have gone on meanwhile
                await self._follow_entrants(lives)
            release = partial(
                commands.release, stage=stage, tables=[live.state if live else None for live in lives]
            )
            if release(self.state):
                await self.run(release)

    async def _follow_entrants(self, lives: Sequence[LiveTable | None]) -> None:
        stage = len(self.state.stages)

        def rule(number: int, moment: Moment) -> Sequence[TableEvent]:
            return seat_changes(self.state, number, moment.table) if stage == len(self.state.stages) else []

        behind = [
            (n, live) for n, live in enumerate(lives) if live and seat_changes(self.state, n, live.state)
        ]
        if behind:
            await self.catch_up()  # a stale copy would undo what another service has just done
            await asyncio.gather(*(live.run(partial(rule, number)) for number, live in behind))

    async def _open_tables(self, state: Tournament) -> list[LiveTable | None]:
        ids = state.stages[-1].table_ids
        missing = [
            n for n, each in enumerate(ids) if each not in self._tables.by_id and each not in self._damaged
        ]
        await asyncio.gather(*(self._open_table(state, number) for number in missing))
        return [None if each in self._damaged else await self._tables.find(each) for each in ids]

    async def _open_table(self, state: Tournament, number: int) -> None:
        table_id = state.stages[-1].table_ids[number]
        try:
            live = await self._tables.find(table_id)
        except DamagedError:
            self._damaged.add(table_id)
            return
        except RefusalError as refusal:
            if refusal.code != "no_such_table":
                raise
            live = await self._tables.create(table_id, *table_plan(self.id, state, number))
        live.release(len(state.stages[-1].released))

    def _replayed(self, rows: Sequence[Row]) -> Tournament:
        return replay(self.state, rows) or self.state

    def _become(self, state: Tournament) -> None:
        earlier, self.state, self._common = len(self.state.stages), state, None
        for stage in state.stages[max(earlier - 1, 0) :]:
            for live in filter(None, map(self._tables.by_id.get, stage.table_ids)):
                live.release(len(stage.released))


class Tournaments:
    def __init__(self, parts: Parts, tables: LiveTables) -> None:
        self.by_key: dict[str, LiveTournament] = {}
        self._parts, self._tables = parts, tables

    async def create(self, tournament_id: str, events: Sequence[Event]) -> None:
        with suppress(VersionTakenError):  # a repeat
            await self._parts.log.append(
                advance(log_key(tournament_id), None, events, self._parts.clock.now())[1]
            )

    async def look(self, tournament_id: str) -> LiveTournament:
        """The tournament as it is now."""
        key = log_key(tournament_id)
        if live := self.by_key.get(key):
            await live.catch_up()
        else:
            rows = await self._parts.log.rows(key, after=0) if TABLE_ID.fullmatch(tournament_id) else []
            with reporting_damage(key):
                state = replay(None, rows)
            if state is None:
                raise RefusalError("no_such_tournament")
            live = self.by_key.setdefault(
                key, LiveTournament(tournament_id, state, self._parts, self._tables)
            )
        live.used_at = self._parts.clock.monotonic()
        await live.follow_tables()
        return live

    async def released(self, duplicate: Duplicate) -> int:
        """How many of a table's deals everybody may see."""
        return len((await self.look(duplicate.tournament)).state.stages[duplicate.stage - 1].released)

    async def find(self, tournament_id: str) -> LiveTournament | None:
        """As `look`, unless it is damaged or has been removed."""
        try:
            return await self.look(tournament_id)
        except RefusalError as refusal:
            if refusal.code in ("no_such_tournament", "damaged_tournament"):
                return None
            raise

    def tend(self) -> None:
        now = self._parts.clock.monotonic()
        for live in list(self.by_key.values()):
            if live.state.phase == "playing":
                self._parts.background.begin("follow", live.follow_tables, live.key)
                if any(table and table.watchers for table in live.tables):
                    live.used_at = now
            if now - live.used_at > _IDLE_SECONDS:
                del self.by_key[live.key]
