"""The stored log, on both databases."""

import asyncio
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from space_dominoes import Record, SpaceDominoesError
from space_dominoes.records import origins_of
from space_dominoes.service.host import VersionTakenError
from space_dominoes.storage import Meter, SqlLog
from space_dominoes.storage._database import migrate, open_database
from space_dominoes.storage._schema import REVISION, metadata
from space_dominoes.storage._store import Store
from space_dominoes.tables.entries import Checkpoint, Entry, Row, restore
from space_dominoes.tables.errors import RefusalError
from tests.support.seated import Seated

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def store(database):
    with closing(Store(open_database(database), Meter())) as opened:
        yield opened


def entry(table_id, *versions, at=0.0, checkpoint=None):
    return Entry(table_id, [Row(version, at, "Played", "{}") for version in versions], checkpoint)


def versions(store, table_id):
    return [row.version for row in store.rows(table_id, after=0)]


def test_the_migrations_build_the_schema_that_the_code_expects(store):
    with store.engine.connect() as connection:
        metadata.drop_all(connection)
        migrate(connection)
        context = MigrationContext.configure(connection)
        assert (context.get_current_revision(), compare_metadata(context, metadata)) == (REVISION, [])


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "format 9999, from a later release"),
        ("UPDATE alembic_version SET version_num = '0000ab12cd34'", "another program"),
        ("DELETE FROM alembic_version", "another program"),
    ],
)
def test_a_database_of_a_later_release_or_another_program_is_left_alone(store, database, change, says):
    with store.engine.begin() as connection:
        connection.execute(sa.text(change))
    with pytest.raises(SpaceDominoesError, match=says):
        open_database(database)


@pytest.mark.parametrize(
    ("url", "says"),
    [
        ("sqlite:///{folder}/t.db?timeout=soon", "Cannot open .* 'soon'"),
        ("sqlite:///~no-such-user/t.db", "Cannot open .* home directory"),
        ("sqlite://ana@/{folder}/t.db", "must be given as"),
        ("postgresql://127.0.0.1/t?port=high", "Cannot open .* non-integer port"),
    ],
)
def test_a_mistyped_url_is_refused_with_its_cause(tmp_path, url, says):
    with pytest.raises(SpaceDominoesError, match=says):
        open_database(url.format(folder=tmp_path))


def test_in_a_shared_commit_a_taken_version_fails_only_its_own_entry_and_all_of_it(store, database):
    store.append([entry("taken", 1, 3)])

    async def write():
        log = SqlLog(database)
        entries = [entry("a", 1, 2), entry("taken", 2, 3), entry("b", 1), entry("c", 1)]
        outcomes = await asyncio.gather(*map(log.append, entries), return_exceptions=True)
        await log.close()
        return outcomes

    assert [type(outcome) for outcome in asyncio.run(write())] == [
        type(None),
        VersionTakenError,
        type(None),
        type(None),
    ]
    assert [versions(store, name) for name in ("a", "taken", "b", "c")] == [[1, 2], [1, 3], [1], [1]]


def test_checkpoints_are_found_in_the_order_of_their_deals(store):
    store.append([entry("t", 1)])
    for version, place in ((2, (1, 1)), (4, (1, 2)), (6, (2, 1))):
        store.append([entry("t", version, version + 1, checkpoint=Checkpoint(*place, version - 1, ""))])
    assert store.last_checkpoint("t") == (2, 1, 5, "")
    assert [each.version for each in store.checkpoints("t", 1, 2, limit=5)] == [3, 5]
    assert [each.version for each in store.checkpoints("t", 1, 1, limit=2)] == [1, 3]
    assert [row.version for row in store.rows("t", after=3, until=5)] == [4, 5]


def test_only_tables_with_no_recent_event_are_removed(store):
    store.append(
        [entry(name, 1, 2, at=10, checkpoint=Checkpoint(1, 1, 1, "")) for name in ("abandoned", "slow")]
    )
    store.append([entry("slow", 3, at=200), entry("new", 1, at=200)])
    assert store.remove_abandoned(before=100) == ["abandoned"]
    assert (store.last_checkpoint("abandoned"), versions(store, "abandoned")) == (None, [])
    assert versions(store, "slow") == [1, 2, 3]


def test_sqlite_syncs_every_commit_through_the_drive_s_cache(tmp_path):
    with open_database(f"sqlite:///{tmp_path / 't.db'}").connect() as connection:
        assert [
            connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("synchronous", "fullfsync")
        ] == [2, 1]


def test_a_full_disk_is_named_as_the_cause(store):
    with store.engine.begin() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("PRAGMA max_page_count = 1")
        else:
            connection.exec_driver_sql(
                "CREATE FUNCTION fail() RETURNS trigger AS 'BEGIN RAISE disk_full; END' LANGUAGE plpgsql;"
                "CREATE TRIGGER fail BEFORE INSERT ON tables EXECUTE FUNCTION fail()"
            )
    with pytest.raises(RefusalError, match="disk is full"):
        store.append([entry("t", *range(1, 2000))])
    assert versions(store, "t") == []


def test_servers_that_start_together_on_an_empty_database_all_serve(start_server, postgres):
    database = postgres.new_database()
    with ThreadPoolExecutor() as pool:
        servers = list(pool.map(lambda _: start_server(db=database), range(2)))
    table = Seated(servers[0], "me", "me")
    for table.server in servers * 2:
        table.move("draw")
    assert len(table.view()["history"]) == 4


def test_a_database_of_format_1_still_opens_and_plays_on(start_server, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((FIXTURES / "tables-format-1.sql").read_text(encoding="utf-8"))
    kept = json.loads((FIXTURES / "tables-format-1.json").read_text(encoding="utf-8"))
    address = f"sqlite:///{tmp_path / 'old.db'}"
    with closing(Store(open_database(address), Meter())) as store:
        for table_id in kept:
            checkpoint = store.last_checkpoint(table_id)
            assert restore(None, store.rows(table_id, 0)) == restore(
                checkpoint, store.rows(table_id, checkpoint.version)
            )

    client = start_server("--keep-days=0", db=address).client
    for table_id, was in kept.items():
        path, headers = f"/api/tables/{table_id}", {"Authorization": f"Bearer {was['token']}"}
        view = client.get(path, headers=headers).json()
        assert {field: view[field] for field in was["view"]} == was["view"]
        now, then = Record.parse(client.get(f"{path}/record").content), Record.parse(was["record"])
        assert (now.names, now.rounds, now.match, now.date) == (
            then.names,
            then.rounds,
            then.match,
            then.date,
        )
        assert [each.proof for each in origins_of(now)] == [each.proof for each in origins_of(then)]
        move = {"version": view["version"], "move": view["legal"][0]}
        assert client.post(f"{path}/moves", json=move, headers=headers).status_code == 200
