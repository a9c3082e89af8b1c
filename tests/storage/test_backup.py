"""`space-dominoes backup` and `restore`."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from space_dominoes import SpaceDominoesError
from space_dominoes.storage._database import open_database
from space_dominoes.storage.backup import back_up, restore
from tests.support.command import space_dominoes
from tests.support.seated import Seated


def query(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def db(tmp_path):
    address = f"sqlite:///{tmp_path / 'tables.db'}"
    open_database(address).dispose()
    return address


@pytest.mark.full
def test_a_backup_under_load_restores_over_a_leftover_wal(start_server, db, tmp_path):
    server, copy, done = start_server(db=db), tmp_path / "a copy #1?.db", threading.Event()
    quiet = Seated(server, "me", "me")
    before = quiet.move("draw")

    def play():
        rounds = 0
        while not done.is_set():
            rounds += bool(Seated(server, "me", "me").finish_round()["result"])
        return rounds

    with ThreadPoolExecutor(3) as players:
        playing = [players.submit(play) for _ in range(3)]
        made = space_dominoes("backup", copy, "--db", db)
        done.set()
    assert (made.returncode, made.stderr, copy.stat().st_mode & 0o777) == (0, "", 0o600)
    assert all(each.result() for each in playing)
    quiet.move("draw")
    refused = space_dominoes("restore", copy, "--db", db)
    assert (refused.returncode, "Another Space Dominoes server is using" in refused.stderr) == (1, True)

    server.kill()
    (tmp_path / "tables.db").unlink()
    assert (tmp_path / "tables.db-wal").stat().st_size
    assert space_dominoes("restore", copy, SPACE_DOMINOES_DB=db).returncode == 0
    server.start()
    assert quiet.view(before["seat"])["history"] == before["history"]
    assert quiet.finish_round()["result"]
    assert query(tmp_path / "tables.db", "PRAGMA integrity_check") == [("ok",)]

    server.kill()
    said = space_dominoes("restore", copy, "--db", db).stdout
    kept = Path(said.strip().rpartition(" kept as ")[2])
    quiet.server = start_server(db=f"sqlite:///{kept}")
    assert quiet.view()["result"]


def test_a_restore_brings_back_what_was_backed_up(db, tmp_path):
    query(tmp_path / "tables.db", "INSERT INTO tables VALUES ('kept', 0)")
    back_up(db, tmp_path / "copy.db")
    query(tmp_path / "tables.db", "DELETE FROM tables")
    restore(db, tmp_path / "copy.db")
    assert query(tmp_path / "tables.db", "SELECT id FROM tables") == [("kept",)]


def test_a_backup_replaces_an_earlier_one_and_nothing_else(db, tmp_path):
    back_up(db, tmp_path / "copy.db")
    query(tmp_path / "tables.db", "INSERT INTO tables VALUES ('new', 0)")
    back_up(db, tmp_path / "copy.db")
    assert query(tmp_path / "copy.db", "SELECT id FROM tables") == [("new",)]
    (tmp_path / "notes.txt").write_text("Ana won")
    open_database(f"sqlite:///{tmp_path / 'other.db'}").dispose()
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    for name in ("notes.txt", "other.db", "tables.db", "tables.db-wal", "."):
        with pytest.raises(SpaceDominoesError, match="not an earlier backup"):
            back_up(db, tmp_path / name)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("address", "says"),
    [("sqlite:///{}/none/tables.db", "There is no database"), ("postgresql://ana@localhost/x", "pg_dump")],
)
def test_a_database_that_cannot_be_backed_up_is_an_error_and_no_file(tmp_path, address, says):
    done = space_dominoes("backup", tmp_path / "copy.db", "--db", address.format(tmp_path))
    assert (done.returncode, says in done.stderr, len(done.stderr.splitlines())) == (1, True, 1)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda file: file.unlink(), "There is no database"),
        (lambda file: file.write_bytes(b""), "not a Space Dominoes database"),
        (lambda file: file.write_text("Ana won\n" * 100), "not a database"),
        (lambda file: file.write_bytes(file.read_bytes()[:-4096]), "malformed"),
        (lambda file: query(file, "DROP TABLE events"), "not a Space Dominoes database"),
        (lambda file: query(file, "UPDATE alembic_version SET version_num = '9999'"), "a later release"),
    ],
)
def test_a_bad_copy_is_refused_and_the_database_stays(db, tmp_path, spoil, says):
    back_up(db, tmp_path / "copy.db")
    spoil(tmp_path / "copy.db")
    before = (tmp_path / "tables.db").read_bytes()
    with pytest.raises(SpaceDominoesError, match=says):
        restore(db, tmp_path / "copy.db")
    assert (tmp_path / "tables.db").read_bytes() == before
    assert not [*tmp_path.glob("*replaced*"), *tmp_path.glob(".copying*")]
