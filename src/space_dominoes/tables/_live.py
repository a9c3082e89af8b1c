"""A table in memory: it takes one command at a time, and wakes those who watch it."""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from space_dominoes import SpaceDominoesError
from space_dominoes.tables import _logger as logger
from space_dominoes.tables._codec import advance, replay
from space_dominoes.tables._commands import due
from space_dominoes.tables._errors import TableError
from space_dominoes.tables._events import Event, Played
from space_dominoes.tables._log import Log
from space_dominoes.tables._metrics import MOVES
from space_dominoes.tables._moment import Moment
from space_dominoes.tables._presence import Presence
from space_dominoes.tables._secrets import for_logs
from space_dominoes.tables._store import Entry, VersionTakenError
from space_dominoes.tables._table import Table

Command = Callable[[Moment], Sequence[Event]]

REACTION_SECONDS = 5.0
_REACTIONS_KEPT = 10


class Reaction(NamedTuple):
    id: str
    seat: int
    reaction: str


class Watcher:
    """A socket. It is told only that something changed, so a slow one has nothing queued for it."""

    def __init__(self, device: str | None) -> None:
        self.device = device
        self.changed = asyncio.Event()
        self.changed.set()


def settle(table_id: str, table: Table | None, events: Sequence[Event], now: float) -> tuple[Table, Entry]:
    """The table after `events` and the deal that they may bring about, and the one entry that stores both."""
    after, entry = advance(table_id, table, events, now)
    if after.turn is None and (deal := due(Moment(after, now))):
        return advance(table_id, table, [*events, *deal], now)
    return after, entry


class Live:
    def __init__(self, table_id: str, table: Table, log: Log, presence: Presence) -> None:
        self.id = table_id
        self.table = table
        self.watchers: set[Watcher] = set()
        self.pictures: dict[int | None, dict[str, Any]] = {}
        """The round as each seat was shown it since `table` last changed: answers and sockets share them."""
        self.behind = False
        """The log may hold events that `table` lacks."""
        self.used_at = self.changed_at = time.monotonic()
        self._log = log
        self._presence = presence
        self._lock = asyncio.Lock()
        self._reactions: list[tuple[float, Reaction]] = []
        self._attendance = self.moment().attendance

    def moment(self) -> Moment:
        table, presence = self.table, self._presence
        away = (n for n, seat in enumerate(table.seats) if seat.device and presence.is_away(seat.device))
        return Moment(table, time.time(), frozenset(away), presence.since)

    async def run(self, command: Command) -> Moment:
        """Store what `command` asks for. Another process may have been first, so nothing is refused or
        skipped on the word of memory alone: the command is judged again on whatever the log has gained."""
        async with self._lock:
            while True:
                moment = self.moment()
                try:
                    events = command(moment)
                    outcome = settle(self.id, self.table, events, moment.now) if events else None
                except SpaceDominoesError:
                    if await self._read_on():
                        continue
                    raise
                if outcome is None:
                    if not await self._read_on():
                        return moment
                elif await self._commit(*outcome):
                    MOVES.inc(sum(isinstance(event, Played) for event in events))
                    return self.moment()

    async def catch_up(self) -> None:
        async with self._lock:
            await self._read_on()

    @property
    def reactions(self) -> list[Reaction]:
        horizon = time.monotonic() - REACTION_SECONDS
        return [reaction for at, reaction in self._reactions if at > horizon]

    def react(self, reaction: Reaction) -> None:
        self._reactions = [*self._reactions, (time.monotonic(), reaction)][-_REACTIONS_KEPT:]
        self._wake()

    def take_attendance(self) -> Moment:
        """Wake the watchers if somebody has gone, come back or become replaceable."""
        moment = self.moment()
        if self._attendance != moment.attendance:
            self._wake()
        return moment

    async def _commit(self, table: Table, entry: Entry) -> bool:
        try:
            await self._log.append(entry)
        except VersionTakenError:
            if not await self._read_on():
                raise TableError("try_again") from None
            return False
        except BaseException:
            self.behind = True  # a commit whose answer was lost may yet have happened
            raise
        if entry.checkpoint:
            logger.info("dealt", table=for_logs(self.id), match=table.match_number, round=table.round_number)
        self._become(table)
        return True

    async def _read_on(self) -> bool:
        """Apply the events that this process has not seen, and say whether there were any."""
        self.behind, table = False, self.table
        try:
            rows = await self._log.read(lambda store: store.rows(self.id, after=table.version))
        except BaseException:
            self.behind = True
            raise
        if rows:
            self._become(replay(table, rows) or table)
        return bool(rows)

    def _become(self, table: Table) -> None:
        self.table, self.pictures, self.changed_at = table, {}, time.monotonic()
        self._wake()

    def _wake(self) -> None:
        self._attendance = self.moment().attendance
        for watcher in self.watchers:
            watcher.changed.set()
