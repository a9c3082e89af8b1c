"""Reading tables back from the log: as they are now, after a finished round, and as a match's record."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import takewhile
from typing import NamedTuple

from space_dominoes.records import Record
from space_dominoes.service import diagnostics
from space_dominoes.service._queues import Queue
from space_dominoes.service.host import Log
from space_dominoes.tables.entries import Checkpoint, Row, duplicate_of, is_sound, replay, restore
from space_dominoes.tables.errors import DamagedError, RefusalError
from space_dominoes.tables.events import STORED_AS, Dealt, Duplicate
from space_dominoes.tables.secrets import TABLE_ID, abridged
from space_dominoes.tables.table import Table

_ROUNDS_AT_ONCE = 20
"""A match of fewer rounds than this is small work."""


class StoredRound(NamedTuple):
    checkpoint: Checkpoint
    rows: Sequence[Row]
    """From its deal up to the next."""


class WrittenRecord(NamedTuple):
    text: bytes
    date: str
    damaged_versions: list[object]


@contextmanager
def reporting_damage(table_id: str) -> Iterator[None]:
    try:
        yield
    except DamagedError as damage:
        _report_damage(table_id, damage.params.get("version"))
        raise


def _report_damage(table_id: str, version: object) -> None:
    diagnostics.warning("table_damaged", table=abridged(table_id), version=version)


async def current_table(log: Log, table_id: str) -> Table:
    table = None
    if TABLE_ID.fullmatch(table_id):
        checkpoint = await log.last_checkpoint(table_id)
        rows = await log.rows(table_id, after=checkpoint.version if checkpoint else 0)
        table = await _restored(log, table_id, checkpoint, rows)
    if table is None:
        raise RefusalError("no_such_table")
    return table


async def _restored(
    log: Log, table_id: str, checkpoint: Checkpoint | None, rows: Sequence[Row]
) -> Table | None:
    if (
        checkpoint and rows and not is_sound(checkpoint)
    ):  # it only saves time: the events before it say the same
        _report_damage(table_id, checkpoint.version)
        checkpoint, rows = None, await log.rows(table_id, after=0, until=rows[-1].version)
    with reporting_damage(table_id):
        return restore(checkpoint, rows)


class Past:
    """It never loads the round in play, so the rounds before a damaged one can still be read."""

    def __init__(
        self, log: Log, small: Queue, large: Queue, released: Callable[[Duplicate], Awaitable[int]]
    ) -> None:
        self._log, self._released = log, released
        self._small, self._large = small, large

    async def finished_round(self, table_id: str, match: int | None, number: int) -> Table:
        """The table as it stood after one round."""
        found = await self._rounds(table_id, await self._match_number(table_id, match), number, 1)
        table = await _restored(self._log, table_id, *found[0]) if found else None
        if table is None or (table.round_number, table.turn) != (number, None):
            raise RefusalError("no_such_round")
        if (duplicate := table.settings.duplicate) and number > await self._released(duplicate):
            raise RefusalError("not_released")
        return table

    async def record(self, client: str, table_id: str, match: int | None) -> WrittenRecord:
        """A match so far, without the round in play."""
        match = await self._match_number(table_id, match)
        rounds = await self._rounds(table_id, match, 1, _ROUNDS_AT_ONCE)
        if rounds and not is_sound(first := rounds[0].checkpoint):
            rounds[0] = StoredRound(
                first, [*await self._log.rows(table_id, 0, first.version), *rounds[0].rows]
            )
        duplicate = next(filter(None, (duplicate_of(each.checkpoint) for each in rounds)), None)
        released = await self._released(duplicate) if duplicate else 0
        with reporting_damage(table_id):
            if len(rounds) < _ROUNDS_AT_ONCE:
                written = await self._small.run(client, write_record, rounds, released)
            else:
                async with self._large.turn(client) as run:
                    while more := await self._rounds(
                        table_id, match, rounds[-1].checkpoint.round + 1, _ROUNDS_AT_ONCE
                    ):
                        rounds += more
                    written = await run(write_record, rounds, released)
        for version in written.damaged_versions:
            _report_damage(table_id, version)
        return written

    async def _match_number(self, table_id: str, asked: int | None) -> int:
        last = await self._log.last_checkpoint(table_id) if TABLE_ID.fullmatch(table_id) else None
        if last is None:
            await current_table(self._log, table_id)
            raise RefusalError("no_such_round")
        return asked or last.match

    async def _rounds(self, table_id: str, match: int, first: int, limit: int) -> list[StoredRound]:
        found = await self._log.checkpoints(table_id, match, first, limit + 1)
        wanted = [*takewhile(lambda checkpoint: checkpoint.match == match, found[:limit])]
        if not wanted:
            return []
        until = found[len(wanted)].version if len(found) > len(wanted) else None
        rows = await self._log.rows(table_id, wanted[0].version, until)
        if until is None:  # a round may have been dealt since the checkpoints were read
            later_deals = (
                r for r in rows if r.kind == STORED_AS[Dealt] and r.version > wanted[-1].version + 1
            )
            until = next((row.version - 1 for row in later_deals), rows[-1].version if rows else 0)
        ends = [*(checkpoint.version for checkpoint in wanted[1:]), until]
        return [
            StoredRound(checkpoint, [row for row in rows if checkpoint.version < row.version <= end])
            for checkpoint, end in zip(wanted, ends, strict=True)
        ]


def write_record(stored: Sequence[StoredRound], released: int) -> WrittenRecord:
    """In a tournament, only the `released` deals. They are no match: the shuffle names each dealer."""
    tables: list[Table] = []
    damage: dict[int, DamagedError] = {}
    began = None
    for checkpoint, rows in stored:
        try:
            table = restore(checkpoint, rows)
        except DamagedError as error:
            damage[checkpoint.round] = error
            table = None
            with suppress(DamagedError):  # if only the checkpoint is damaged, what came before stands for it
                table = replay(tables[-1] if tables else None, rows) if rows else None
        if table:
            damage.pop(checkpoint.round, None)
            tables.append(table)
            began = began or next(row.at for row in rows if row.version > checkpoint.version)
    finished = [table for table in tables if table.round and table.round.over]
    if began is None or (damage and not finished):
        raise next(iter(damage.values()), RefusalError("no_such_round"))
    if duplicate := tables[-1].settings.duplicate:
        finished = [table for table in finished if table.round_number <= released]
        if not finished:
            raise RefusalError("not_released")
    date, seats = datetime.fromtimestamp(began, UTC).date().isoformat(), tables[-1].seats
    record = Record(
        tuple(seat.name or "" for seat in seats),
        tuple(table.round for table in finished if table.round),
        tuple(table.origin._replace(bot_played=_bot_played(table)) for table in finished),
        None if damage or duplicate else tables[-1].match,
        date,
        levels=tuple(seat.level for seat in seats),
        left_out=tuple(damage),
    )
    return WrittenRecord(str(record).encode(), date, [error.params["version"] for error in damage.values()])


def _bot_played(table: Table) -> tuple[str | None, ...]:
    levels = tuple(seat.bot_played for seat in table.seats)
    return levels if any(levels) else ()
