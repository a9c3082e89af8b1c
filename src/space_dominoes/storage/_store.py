"""The log of every table, in SQL. Each call blocks; `_sql_log.py` runs them off the event loop."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError, IntegrityError

from space_dominoes.clubs.entries import KEY_PREFIX
from space_dominoes.service import diagnostics
from space_dominoes.service.host import PUSH_KEY, News, VersionTakenError
from space_dominoes.storage._relay import CHANNEL, Relay
from space_dominoes.storage._schema import checkpoints, club_games, events, tables
from space_dominoes.tables.entries import Checkpoint, Entry, Row
from space_dominoes.tables.errors import DamagedError, RefusalError
from space_dominoes.tables.summary import Summary

_DISK_FULL = ("53100", "SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")
_DAMAGED = ("XX001", "XX002", "SQLITE_CORRUPT", "SQLITE_CORRUPT_INDEX")
_LAST_VERSION = 2**31 - 1
_REMOVALS_AT_ONCE = 200

_ROWS = (
    sa.select(*events.c["version", "at", "kind", "data"])
    .where(events.c.table_id == sa.bindparam("table_id"))
    .where(events.c.version > sa.bindparam("after"), events.c.version <= sa.bindparam("until"))
    .order_by(events.c.version)
)
_CHECKPOINTS = sa.select(*checkpoints.c["match", "round", "version", "data"]).where(
    checkpoints.c.table_id == sa.bindparam("table_id")
)
_LAST_CHECKPOINT = _CHECKPOINTS.order_by(checkpoints.c.match.desc(), checkpoints.c.round.desc()).limit(1)
_ROUND = sa.tuple_(checkpoints.c.match, checkpoints.c.round)
_ASKED_ROUND = sa.tuple_(sa.bindparam("match", type_=sa.Integer), sa.bindparam("round", type_=sa.Integer))
_CHECKPOINTS_FROM = (
    _CHECKPOINTS.where(_ROUND >= _ASKED_ROUND).order_by(*_ROUND.clauses).limit(sa.bindparam("limit"))
)

# Every move pays for these, so they go to the driver as they are.
_MARK_DEALT = "ON CONFLICT (id) DO UPDATE SET dealt_at = excluded.dealt_at"
_SUMMARISE = "INSERT INTO club_games (table_id, club_id, remind_at, data, settled)"
_SUMMARISE_AGAIN = "ON CONFLICT (table_id) DO UPDATE SET remind_at = excluded.remind_at, data = excluded.data"
_SQLITE_APPEND = (
    "INSERT INTO events (table_id, version, at, kind, data) VALUES (?, ?, ?, ?, ?)",
    f"INSERT INTO tables (id, dealt_at) VALUES (?, ?) {_MARK_DEALT}",
    'INSERT INTO checkpoints (table_id, "match", round, version, data) VALUES (?, ?, ?, ?, ?)',
    f"{_SUMMARISE} VALUES (?, ?, ?, ?, FALSE) {_SUMMARISE_AGAIN}",
)
# One statement is one round trip and one transaction: a process that dies has stored and told, or neither.
_POSTGRES_APPEND = f"""
WITH added AS (
    INSERT INTO events (table_id, version, at, kind, data)
    SELECT r->>0, (r->>1)::int, (r->>2)::float8, r->>3, r->>4 FROM jsonb_array_elements(%s::jsonb) r
), dealt AS (
    INSERT INTO tables (id, dealt_at)
    SELECT DISTINCT ON (1) r->>0, (r->>1)::float8 FROM jsonb_array_elements(%s::jsonb) r {_MARK_DEALT}
), marked AS (
    INSERT INTO checkpoints (table_id, match, round, version, data)
    SELECT r->>0, (r->>1)::int, (r->>2)::int, (r->>3)::int, r->>4 FROM jsonb_array_elements(%s::jsonb) r
), summarised AS (
    {_SUMMARISE} SELECT DISTINCT ON (1) r->>0, r->>1, (r->>2)::float8, r->>3, FALSE
    FROM jsonb_array_elements(%s::jsonb) r {_SUMMARISE_AGAIN}
)
SELECT count(pg_notify('{CHANNEL}', payload)) FROM jsonb_array_elements_text(%s::jsonb) payload
"""


def _summary_row(game: Summary) -> tuple[object, ...]:
    return game.id, game.game.club, game.remind_at, msgspec.json.encode(game).decode()


class Meter:
    """Keeps nothing. A server that reports figures overrides this."""

    def committed(self, seconds: float) -> None:
        pass

    def failed(self) -> None:
        pass


class Store:
    def __init__(self, engine: sa.Engine, meter: Meter) -> None:
        self.engine = engine
        self.relay = Relay(engine) if engine.dialect.name == "postgresql" else None
        self._meter = meter
        self._autocommit = engine.execution_options(isolation_level="AUTOCOMMIT")
        self._file = None if self.relay else Path(engine.url.database or "")
        self._opened = self._file.stat() if self._file else None

    def append(self, entries: Sequence[Entry]) -> None:
        """Store the entries in one transaction."""
        began = time.perf_counter()
        # Processes take their row locks in one order, so they cannot deadlock.
        entries = sorted(entries, key=lambda entry: entry.table_id)
        values: tuple[list[tuple[object, ...]], ...] = (
            [(e.table_id, *row) for e in entries for row in e.rows],
            [(e.table_id, e.rows[0].at) for e in entries if e.checkpoint or e.rows[0].version == 1],
            [(e.table_id, *e.checkpoint) for e in entries if e.checkpoint],
            [_summary_row(e.summary) for e in entries if e.summary],
        )
        with self._as_refusal():
            if self.relay:
                news = self.relay.payloads([("stored", e.table_id, e.rows[-1].version) for e in entries])
                with self._autocommit.connect() as connection:
                    texts = tuple(msgspec.json.encode(each).decode() for each in (*values, news))
                    connection.exec_driver_sql(_POSTGRES_APPEND, texts)
            else:
                self._check_file()
                with self.engine.begin() as connection:
                    for statement, rows in zip(_SQLITE_APPEND, values, strict=True):
                        if rows:
                            connection.exec_driver_sql(statement, rows)
        self._meter.committed(time.perf_counter() - began)

    def tell(self, news: Sequence[News]) -> None:
        """Pass the other processes news that is not stored."""
        assert self.relay is not None
        with self._as_refusal(), self._autocommit.connect() as connection:
            self.relay.tell(connection, news)

    def rows(self, table_id: str, after: int, until: int | None = None) -> list[Row]:
        until = _LAST_VERSION if until is None else until
        return [Row(*row) for row in self.read(_ROWS, table_id=table_id, after=after, until=until)]

    def checkpoints(self, table_id: str, match: int, round: int, limit: int) -> list[Checkpoint]:
        found = self.read(_CHECKPOINTS_FROM, table_id=table_id, match=match, round=round, limit=limit)
        return [Checkpoint(*row) for row in found]

    def last_checkpoint(self, table_id: str) -> Checkpoint | None:
        found = self.read(_LAST_CHECKPOINT, table_id=table_id)
        return Checkpoint(*found[0]) if found else None

    def remove_abandoned(self, before: float) -> list[str]:
        lately = sa.exists().where(events.c.table_id == tables.c.id, events.c.at >= before)
        in_club = sa.exists().where(club_games.c.table_id == tables.c.id)
        kept = in_club | tables.c.id.startswith(KEY_PREFIX) | (tables.c.id == PUSH_KEY)
        old = (
            sa.select(tables.c.id).where(tables.c.dealt_at < before, ~kept, ~lately).limit(_REMOVALS_AT_ONCE)
        )
        with self.transaction() as connection:
            ids = list(connection.scalars(old))
            for column in (events.c.table_id, checkpoints.c.table_id, tables.c.id) if ids else ():
                connection.execute(column.table.delete().where(column.in_(ids)))
        return ids

    def ping(self) -> None:
        self._check_file()
        self.read(sa.select(tables.c.id).limit(1))

    def close(self) -> None:
        if self.relay:
            self.relay.close()
        self.engine.dispose()

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        with self._as_refusal(), self.engine.begin() as connection:
            yield connection

    def read(self, query: sa.Executable, **values: object) -> Sequence[sa.Row[*tuple[Any, ...]]]:
        with self._as_refusal(), self._autocommit.connect() as connection:
            return connection.execute(query, values).all()

    def _check_file(self) -> None:
        """SQLite would go on writing to a file that was deleted or replaced, and lose it all on closing."""
        if self._file is None or self._opened is None:
            return
        with suppress(OSError):
            if os.path.samestat(self._file.stat(), self._opened) and Path(f"{self._file}-wal").exists():
                return
        self._report(f"{self._file} was deleted, moved or replaced")
        raise RefusalError("database_gone")

    @contextmanager
    def _as_refusal(self) -> Iterator[None]:
        """Turn the database's failures into what a player is told."""
        if self.relay:
            self.relay.note_use()
        try:
            yield
        except IntegrityError as error:
            raise VersionTakenError from error
        except DBAPIError as error:
            cause = error.orig
            code = getattr(
                cause, "sqlite_errorname" if isinstance(cause, sqlite3.Error) else "sqlstate", None
            )
            self._report(str(cause).partition("\n")[0])
            if code in _DAMAGED:
                raise DamagedError("damaged_table", version=None) from error
            raise RefusalError("disk_full" if code in _DISK_FULL else "try_again") from error

    def _report(self, cause: str) -> None:
        self._meter.failed()
        diagnostics.warning("database_failed", cause=cause)
