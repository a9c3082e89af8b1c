"""A table, tournament or club in memory: a copy of what its log adds up to, changed one command at a time."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

from space_dominoes import SpaceDominoesError
from space_dominoes.service._background import Background
from space_dominoes.service._past import reporting_damage
from space_dominoes.service._presence import Presence
from space_dominoes.service.host import Clock, Log, Metrics, VersionTakenError, Workers
from space_dominoes.tables.entries import Entry, Row, State
from space_dominoes.tables.errors import DamagedError, RefusalError


class Parts(NamedTuple):
    """What all the tables, tournaments and clubs share."""

    log: Log
    workers: Workers
    clock: Clock
    metrics: Metrics
    presence: Presence
    background: Background


class Replica(ABC, Generic[State]):
    def __init__(self, key: str, state: State, parts: Parts) -> None:
        self.key = key
        self.state = state
        self.behind = False
        """The log may hold events that `state` lacks."""
        self.used_at = parts.clock.monotonic()
        self._parts = parts
        self._lock = asyncio.Lock()

    async def catch_up(self) -> None:
        async with self._lock:
            await self._read_on()

    async def _store(self, decide: Callable[[], tuple[State, Entry] | None]) -> Entry | None:
        """Store what `decide` asks for. Another service may have been first, so nothing is refused or
        skipped on the word of memory alone: it decides again on whatever the log has gained."""
        async with self._lock:
            while True:
                try:
                    outcome = decide()
                except SpaceDominoesError:
                    if await self._read_on():
                        continue
                    raise
                if outcome is None:
                    if not await self._read_on():
                        return None
                elif await self._commit(outcome[1]):
                    self._become(outcome[0])
                    return outcome[1]

    async def _commit(self, entry: Entry) -> bool:
        try:
            await self._parts.log.append(entry)
        except VersionTakenError:
            if not await self._read_on():
                raise RefusalError("try_again") from None
            return False
        except BaseException as failure:
            self._fall_behind(failure)  # a commit whose answer was lost may yet have happened
            raise
        return True

    async def _read_on(self) -> bool:
        """Apply the events that this service has not seen, and say whether there were any."""
        self.behind = False
        try:
            rows = await self._parts.log.rows(self.key, after=self.state.version)
        except BaseException as failure:
            self._fall_behind(failure)
            raise
        if rows:
            with reporting_damage(self.key):
                self._become(self._replayed(rows))
        return bool(rows)

    def _fall_behind(self, failure: BaseException) -> None:
        self.behind = True
        if isinstance(failure, RefusalError) and not isinstance(failure, DamagedError):
            self._parts.presence.excuse()

    @abstractmethod
    def _replayed(self, rows: Sequence[Row]) -> State: ...

    @abstractmethod
    def _become(self, state: State) -> None: ...
