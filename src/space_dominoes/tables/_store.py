"""The stored log of every table. Each call blocks; `_log.py` runs them off the event loop."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError, IntegrityError

from space_dominoes.tables import _logger as logger
from space_dominoes.tables._errors import TableError
from space_dominoes.tables._metrics import COMMIT_SECONDS, DATABASE_FAILURES
from space_dominoes.tables._relay import News, Relay
from space_dominoes.tables._schema import checkpoints, events, tables

_POSTGRES_DISK_FULL = "53100"
_SQLITE_DISK_FULL = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")
_LAST_VERSION = 2**31 - 1
_REMOVALS_AT_ONCE = 200


class Row(NamedTuple):
    version: int
    at: float
    kind: str
    data: str


class Checkpoint(NamedTuple):
    match: int
    round: int
    version: int
    data: str


@dataclass(frozen=True, slots=True)
class Entry:
    """What one command adds to one table's log: all of it is stored, or none."""

    table_id: str
    rows: Sequence[Row]
    checkpoint: Checkpoint | None = None


class VersionTakenError(Exception):
    """Another process stored this version of the table first."""


_ADD_TABLE, _ADD_EVENT, _ADD_CHECKPOINT = tables.insert(), events.insert(), checkpoints.insert()
_MARK_DEALT = tables.update().where(tables.c.id == sa.bindparam("table_id"))
_ROWS = (
    sa.select(*events.c["version", "at", "kind", "data"])
    .where(events.c.table_id == sa.bindparam("table_id"))
    .where(events.c.version > sa.bindparam("after"))
    .order_by(events.c.version)
)
_CHECKPOINTS = sa.select(*checkpoints.c["match", "round", "version", "data"]).where(
    checkpoints.c.table_id == sa.bindparam("table_id")
)
_LATEST_CHECKPOINT = _CHECKPOINTS.order_by(checkpoints.c.match.desc(), checkpoints.c.round.desc()).limit(1)
_ROUND = sa.tuple_(checkpoints.c.match, checkpoints.c.round)
_ASKED_ROUND = sa.tuple_(sa.bindparam("match", type_=sa.Integer), sa.bindparam("round", type_=sa.Integer))
_CHECKPOINT = _CHECKPOINTS.where(_ROUND == _ASKED_ROUND)
_NEXT_DEAL = (
    _CHECKPOINTS.with_only_columns(checkpoints.c.version)
    .where(_ROUND > _ASKED_ROUND)
    .order_by(*_ROUND.clauses)
    .limit(1)
)
# One statement, so that no deal can be stored between finding where a round ends and reading it.
_ROUND_ROWS = _ROWS.where(events.c.version <= sa.func.coalesce(_NEXT_DEAL.scalar_subquery(), _LAST_VERSION))


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self.engine = engine
        self._reader = engine.execution_options(isolation_level="AUTOCOMMIT")
        self.relay = Relay(engine) if engine.dialect.name == "postgresql" else None

    def append(self, entries: Sequence[Entry]) -> None:
        """Store the entries in one transaction."""
        # Processes take their row locks in one order, so they cannot deadlock.
        entries = sorted(entries, key=lambda entry: entry.table_id)
        rows = [{"table_id": e.table_id, **row._asdict()} for e in entries for row in e.rows]
        new = [{"id": e.table_id, "dealt_at": e.rows[0].at} for e in entries if e.rows[0].version == 1]
        dealt = [{"table_id": e.table_id, "dealt_at": e.rows[0].at} for e in entries if e.checkpoint]
        marks = [{"table_id": e.table_id, **e.checkpoint._asdict()} for e in entries if e.checkpoint]
        with _as_refusal(), COMMIT_SECONDS.time(), self.engine.begin() as connection:
            work = (_ADD_EVENT, rows), (_ADD_TABLE, new), (_MARK_DEALT, dealt), (_ADD_CHECKPOINT, marks)
            for statement, values in work:
                if values:
                    connection.execute(statement, values)
            # In the same transaction: a process that dies has either told the others or stored nothing.
            if self.relay:
                self.relay.tell(connection, [["stored", e.table_id, e.rows[-1].version] for e in entries])

    def tell(self, news: list[News]) -> None:
        """Pass the other processes news that is not stored."""
        assert self.relay is not None
        with _as_refusal(), self._reader.connect() as connection:
            self.relay.tell(connection, news)

    def rows(self, table_id: str, after: int) -> list[Row]:
        return [Row(*row) for row in self._read(_ROWS, table_id=table_id, after=after)]

    def current_round(self, table_id: str) -> tuple[Checkpoint | None, list[Row]]:
        """The latest checkpoint, and all that followed it."""
        found = self._read(_LATEST_CHECKPOINT, table_id=table_id)
        checkpoint = Checkpoint(*found[0]) if found else None
        return checkpoint, self.rows(table_id, after=checkpoint.version if checkpoint else 0)

    def past_round(self, table_id: str, match: int, number: int) -> tuple[Checkpoint, list[Row]] | None:
        """The checkpoint before one deal, and what followed it up to the next deal."""
        key = {"table_id": table_id, "match": match, "round": number}
        if not (found := self._read(_CHECKPOINT, **key)):
            return None
        checkpoint = Checkpoint(*found[0])
        return checkpoint, [Row(*row) for row in self._read(_ROUND_ROWS, after=checkpoint.version, **key)]

    def remove_abandoned(self, before: float) -> list[str]:
        """Remove some of the tables with no event since `before`, and name them."""
        lately = sa.exists().where(events.c.table_id == tables.c.id, events.c.at >= before)
        old = sa.select(tables.c.id).where(tables.c.dealt_at < before, ~lately).limit(_REMOVALS_AT_ONCE)
        with _as_refusal(), self.engine.begin() as connection:
            ids = list(connection.scalars(old))
            for column in (events.c.table_id, checkpoints.c.table_id, tables.c.id) if ids else ():
                connection.execute(column.table.delete().where(column.in_(ids)))
        return ids

    def ping(self) -> None:
        self._read(sa.select(tables.c.id).limit(1))

    def close(self) -> None:
        if self.relay:
            self.relay.close()
        self.engine.dispose()

    def _read(self, query: sa.Executable, **values: object) -> Sequence[sa.Row[*tuple[Any, ...]]]:
        with _as_refusal(), self._reader.connect() as connection:
            return connection.execute(query, values).all()


@contextmanager
def _as_refusal() -> Iterator[None]:
    """Turn the database's failures into what a player is told."""
    try:
        yield
    except IntegrityError as error:
        raise VersionTakenError from error
    except DBAPIError as error:
        cause = error.orig
        if isinstance(cause, sqlite3.Error):
            full = getattr(cause, "sqlite_errorname", None) in _SQLITE_DISK_FULL
        else:
            full = getattr(cause, "sqlstate", None) == _POSTGRES_DISK_FULL
        DATABASE_FAILURES.inc()
        logger.warning("database_failed", cause=str(cause).partition("\n")[0])
        raise TableError("disk_full" if full else "try_again") from error
