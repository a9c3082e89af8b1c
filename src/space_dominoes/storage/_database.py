"""Opening SQLite or PostgreSQL, at the current schema."""

import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import filelock
import sqlalchemy as sa
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError, DisconnectionError, SQLAlchemyError
from sqlalchemy.pool import ConnectionPoolEntry

from space_dominoes import SpaceDominoesError
from space_dominoes.storage._schema import REVISION, alembic_version, metadata

READERS = 4
_POOL = READERS + 1  # and the writer
_TRUSTED_SECONDS = 0.5
_UPGRADE_LOCK = 0x5D0_0001

# Without these, a database that vanishes from the network would hang a request for minutes.
POSTGRES_TIMEOUTS = {
    "connect_timeout": 3,
    "tcp_user_timeout": 5000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 2,
}


def open_database(address: str) -> sa.Engine:
    """Connect to `sqlite:///FILE` or `postgresql://…`, creating or upgrading the schema as needed."""
    url = parse_address(address)
    with _naming_the_cause(url):
        engine = _sqlite(url) if url.drivername == "sqlite" else _postgres(url)
        with engine.connect() as connection:
            _upgrade(connection)
    return engine


def reserve(address: str) -> ExitStack:
    """Keep a SQLite file for this server until the result is closed: two would miss each other's moves.

    The lock is on a file beside it, so the database can still be read and backed up.
    """
    url, held = parse_address(address), ExitStack()
    if url.drivername == "sqlite":
        with _naming_the_cause(url):
            path = _file(url)
            try:
                held.enter_context(filelock.FileLock(f"{path}.lock", blocking=False, thread_local=False))
            except filelock.Timeout:
                raise SpaceDominoesError("database_in_use", database=path) from None
    return held


@contextmanager
def _naming_the_cause(url: sa.URL) -> Iterator[None]:
    try:
        yield
    except SpaceDominoesError:
        raise
    except (SQLAlchemyError, OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
        place = url.set(drivername=url.get_backend_name(), query={}).render_as_string(hide_password=True)
        raise SpaceDominoesError("bad_database", database=place, cause=str(cause).splitlines()[0]) from error


def parse_address(address: str) -> sa.URL:
    try:
        url = sa.make_url(address)
    except (ArgumentError, ValueError):
        raise SpaceDominoesError("bad_database_url") from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    names_a_server = url.host or url.port or url.username
    if (
        url.get_backend_name() == "sqlite"
        and url.database not in (None, "", ":memory:")
        and not names_a_server
    ):
        return url.set(drivername="sqlite")
    raise SpaceDominoesError("bad_database_url")


def _file(url: sa.URL) -> Path:
    path = Path(url.database or "").expanduser().resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _sqlite(url: sa.URL) -> sa.Engine:
    path = _file(url)
    # The log holds the decks of rounds in play, so other users of the computer may not read it.
    os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
    engine = sa.create_engine(url.set(database=str(path)), pool_size=_POOL, hide_parameters=True)
    sa.event.listen(engine, "connect", _configure)
    return engine


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    # In WAL mode only FULL syncs each commit; NORMAL could lose the last moves in a power cut.
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # on macOS a plain sync stops at the drive's cache
    # Bytes that are no text are one table's damage, not a failure of the whole database.
    connection.text_factory = lambda data: data.decode(errors="replace")


def _postgres(url: sa.URL) -> sa.Engine:
    timeouts = {name: value for name, value in POSTGRES_TIMEOUTS.items() if name not in url.query}
    engine = sa.create_engine(url, pool_size=_POOL, connect_args=timeouts, hide_parameters=True)
    sa.event.listen(engine, "checkout", partial(_check_if_idle, engine.dialect))
    return engine


def _check_if_idle(
    dialect: sa.Dialect, connection: DBAPIConnection, record: ConnectionPoolEntry, _: object
) -> None:
    """Some hosts drop idle connections unasked. Pinging before every use would slow a busy server."""
    now = time.monotonic()
    before, record.info["used_at"] = record.info.get("used_at", now), now
    try:
        if now - before > _TRUSTED_SECONDS:
            dialect.do_ping(connection)
    except dialect.loaded_dbapi.Error as error:
        raise DisconnectionError from error  # the pool then connects afresh


def _upgrade(connection: sa.Connection) -> None:
    """Bring the schema up to date in one transaction, one process at a time."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_UPGRADE_LOCK)))
    if not sa.inspect(connection).has_table(alembic_version.name):
        # Alembic's own recipe for a new database, without the third of a second that importing it takes.
        metadata.create_all(connection, checkfirst=False)
        connection.execute(alembic_version.insert().values(version_num=REVISION))
    revision = connection.execute(alembic_version.select()).scalar() or ""
    check_revision(revision)
    if revision < REVISION:
        migrate(connection)
    connection.commit()


def check_revision(revision: str) -> None:
    if not re.fullmatch("[0-9]{4}", revision):
        raise SpaceDominoesError("foreign_database")
    if revision > REVISION:
        raise SpaceDominoesError("newer_database", found=revision, known=REVISION)


def migrate(connection: sa.Connection) -> None:
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    folder = Path(__file__).with_name("_migrations")
    settings.set_main_option("script_location", str(folder).replace("%", "%%"))
    command.upgrade(settings, "head")
