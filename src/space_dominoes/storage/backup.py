"""Copying a SQLite database while its server runs, and putting a copy back."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from space_dominoes import SpaceDominoesError
from space_dominoes.storage._database import check_revision, parse_address, reserve

_ENDINGS = ("", "-wal", "-shm", "-journal")
"""A database is its file together with these. One left from another database would corrupt it."""


def back_up(address: str, copy: Path) -> None:
    """`copy` is one whole file that only its owner can read. It replaces nothing but an earlier backup."""
    database = _file_of(address)
    if not database.is_file():
        raise SpaceDominoesError("no_database", database=database)
    if copy.resolve() in _files(database) or (copy.exists() and copy.stat().st_size and not _is_backup(copy)):
        raise SpaceDominoesError("backup_in_the_way", file=copy)
    with _checked_copy(database, copy.parent) as made:
        made.replace(copy)


def restore(address: str, copy: Path) -> Path | None:
    """Gives the name under which the database that was replaced is kept, if there was one."""
    database = _file_of(address)
    if not copy.is_file():
        raise SpaceDominoesError("no_database", database=copy)
    with reserve(address), _checked_copy(copy, database.parent) as made:
        kept = _unused_name(database)
        replaced = [
            (old, new) for old, new in zip(_files(database), _files(kept), strict=True) if old.exists()
        ]
        if os.name == "posix" and os.geteuid() == 0:  # the server runs as someone else
            owner = (database if database.exists() else database.parent).stat()
            for file in (made, Path(f"{database}.lock")):
                os.chown(file, owner.st_uid, owner.st_gid)
        for old, new in replaced:
            old.rename(new)
        made.rename(database)
    return kept if kept.exists() else None


def _file_of(address: str) -> Path:
    url = parse_address(address)
    if url.drivername != "sqlite":
        raise SpaceDominoesError("use_pg_dump")
    return Path(url.database or "").expanduser().resolve()


def _files(database: Path) -> list[Path]:
    return [Path(f"{database}{ending}") for ending in _ENDINGS]


def _unused_name(database: Path) -> Path:
    kept = database.with_name(f"{database.name}.replaced-{time.strftime('%Y%m%d-%H%M%S')}")
    while any(file.exists() for file in _files(kept)):
        kept = kept.with_name(f"{kept.name}+")
    return kept


def _open(database: Path, mode: str) -> closing[sqlite3.Connection]:
    """Unlike a plain `connect`, it never makes an empty database."""
    return closing(sqlite3.connect(f"{database.absolute().as_uri()}?mode={mode}", uri=True))


def _is_backup(file: Path) -> bool:
    """A database that a server has opened is in WAL mode, and a backup is not."""
    try:
        with _open(file, "rw") as connection:
            _check(connection, file)
            return bool(connection.execute("PRAGMA journal_mode").fetchone() != ("wal",))
    except (sqlite3.Error, SpaceDominoesError):
        return False


@contextmanager
def _checked_copy(source: Path, folder: Path) -> Iterator[Path]:
    """A copy of one instant of `source`, in a temporary file in `folder`."""
    if not folder.is_dir():
        raise SpaceDominoesError("no_folder", folder=folder)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".copying-") as scratch:
        made = Path(scratch, "copy.db")
        made.touch(0o600)
        try:
            with _open(source, "rw") as original, _open(made, "rw") as copy:
                _check(original, source)
                original.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                if (verdict := copy.execute("PRAGMA integrity_check").fetchone()[0]) != "ok":
                    raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        except sqlite3.Error as error:
            raise SpaceDominoesError("cannot_copy", database=source, cause=error) from error
        yield made


def _check(connection: sqlite3.Connection, file: Path) -> None:
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if not {"alembic_version", "events"} <= tables:
        raise SpaceDominoesError("not_our_database", database=file)
    (revision,) = connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    check_revision(revision or "")
