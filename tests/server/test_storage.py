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

from space_dominoes import SpaceDominoesError
from space_dominoes.tables._codec import restore
from space_dominoes.tables._database import migrate, open_database
from space_dominoes.tables._errors import TableError
from space_dominoes.tables._log import Log
from space_dominoes.tables._schema import REVISION, metadata
from space_dominoes.tables._store import Checkpoint, Entry, Row, Store, VersionTakenError
from tests.support.seated import Seated

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def store(database):
    with closing(Store(open_database(database))) as opened:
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


def test_a_past_round_ends_at_a_deal_that_is_stored_while_it_is_read(store):
    store.append([entry("t", 1), entry("t", 2, 3, checkpoint=Checkpoint(1, 1, 1, "{}"))])
    deal = [entry("t", 4, checkpoint=Checkpoint(1, 2, 3, "{}"))]

    @sa.event.listens_for(store.engine, "before_cursor_execute")
    def deal_meanwhile(_connection, _cursor, statement, *_):
        if "FROM events" in statement and deal:
            store.append([deal.pop()])

    _, rows = store.past_round("t", 1, 1)
    assert ([row.version for row in rows], deal) == ([2, 3], [])


def test_in_a_shared_commit_a_taken_version_fails_only_its_own_entry_and_all_of_it(store):
    store.append([entry("taken", 1, 3)])

    async def write():
        log = Log(store)
        entries = [entry("a", 1, 2), entry("taken", 2, 3), entry("b", 1), entry("c", 1)]
        return await asyncio.gather(*map(log.append, entries), return_exceptions=True)

    assert [type(outcome) for outcome in asyncio.run(write())] == [
        type(None),
        VersionTakenError,
        type(None),
        type(None),
    ]
    assert [versions(store, name) for name in ("a", "taken", "b", "c")] == [[1, 2], [1, 3], [1], [1]]


def test_a_table_loads_from_its_last_deal_and_a_past_round_from_its_own(store):
    store.append([entry("t", 1)])
    for version, place in ((2, (1, 1)), (4, (1, 2)), (6, (2, 1))):
        store.append([entry("t", version, version + 1, checkpoint=Checkpoint(*place, version - 1, ""))])
    assert [row.version for row in store.current_round("t")[1]] == [6, 7]
    assert [row.version for row in store.past_round("t", 1, 2)[1]] == [4, 5]
    assert store.past_round("t", 1, 3) is None


def test_only_tables_with_no_recent_event_are_removed(store):
    store.append(
        [entry(name, 1, 2, at=10, checkpoint=Checkpoint(1, 1, 1, "")) for name in ("abandoned", "slow")]
    )
    store.append([entry("slow", 3, at=200), entry("new", 1, at=200)])
    assert store.remove_abandoned(before=100) == ["abandoned"]
    assert (store.current_round("abandoned"), versions(store, "slow")) == ((None, []), [1, 2, 3])


def test_a_full_disk_is_named_as_the_cause(store):
    with store.engine.begin() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("PRAGMA max_page_count = 1")
        else:
            connection.exec_driver_sql(
                "CREATE FUNCTION fail() RETURNS trigger AS 'BEGIN RAISE disk_full; END' LANGUAGE plpgsql;"
                "CREATE TRIGGER fail BEFORE INSERT ON tables EXECUTE FUNCTION fail()"
            )
    with pytest.raises(TableError, match="disk is full"):
        store.append([entry("t", *range(1, 2000))])
    assert versions(store, "t") == []


def test_servers_that_start_together_on_an_empty_database_all_serve(start_server, database):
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
    with closing(Store(open_database(address))) as store:
        for table_id in kept:
            assert restore(None, store.rows(table_id, after=0)) == restore(*store.current_round(table_id))

    client = start_server("--keep-days=0", db=address).client
    for table_id, was in kept.items():
        path, headers = f"/api/tables/{table_id}", {"Authorization": f"Bearer {was['token']}"}
        view = client.get(path, headers=headers).json()
        assert {field: view[field] for field in was["view"]} == was["view"]
        assert client.get(f"{path}/record").text == was["record"]
        move = {"version": view["version"], "move": view["legal"][0]}
        assert client.post(f"{path}/moves", json=move, headers=headers).status_code == 200
