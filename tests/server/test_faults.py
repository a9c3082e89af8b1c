"""Crashes, outages and several processes."""

import json
import sqlite3
from contextlib import closing

import psutil
import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed

from tests.support.postgres import SLOW_ON_POSTGRES
from tests.support.seated import Seated, frame, refusal
from tests.support.server import wait_for

NAME = "<script>'\"#😀 \0\u202e\x1b[31m\ud800\nx"
CLEAN_NAME = "<script>'\"#😀 [31m x"


@SLOW_ON_POSTGRES
def test_after_kill_9_the_match_goes_on_where_it_was(start_server, database):
    server = start_server(db=database)
    table = Seated(server, "me", "open", target=1000)
    against_bots = Seated(server, "me", "bot:random", "bot:tips")
    joining = server.client.post(
        f"{table.path}/join", content=json.dumps({"name": NAME}), headers={"Content-Type": "application/json"}
    )
    table.tokens[1] = joining.json()["token"]
    table.finish_round()
    table.all_ready()
    before = table.move()
    while against_bots.move()["turn"] == 0:
        pass

    server.restart()
    assert table.view(before["seat"]) | {"seats": None} == before | {"seats": None}
    assert before["names"] == ["Ana", CLEAN_NAME]
    assert against_bots.finish_round()["result"]


def test_two_processes_serve_one_table_through_an_outage_of_the_database(start_server, postgres):
    database = postgres.new_database()
    one, two = start_server(db=database), start_server(db=database)
    table = Seated(one, "me", "open").join()
    with table.socket(1, server=two) as socket:
        frame(socket)
        view = table.move("draw")
        frame(socket, lambda each: each["version"] == view["version"])
        table.must("reactions", 0, reaction="hello")
        frame(socket, lambda each: each["reactions"])

        move = {"version": view["version"], "move": "draw"}
        postgres.stop()
        try:
            assert refusal(table.post("moves", view["seat"], **move)) == (503, "try_again")
            assert refusal(two.client.get("/api/health")) == (503, "try_again")
        finally:
            postgres.start()
        wait_for(lambda: table.post("moves", view["seat"], **move).status_code != 503)
        assert len(frame(socket, lambda each: each["version"] > view["version"])["history"]) == 2

    table.server = two
    assert refusal(table.post("moves", view["seat"], **move)) == (409, "stale_version")
    one.kill()
    assert len(table.move()["history"]) == 3


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit the files of a running process")
def test_a_disk_with_no_room_refuses_the_move_and_loses_nothing(start_server, tmp_path):
    server = start_server(db=f"sqlite:///{tmp_path / 'tables.db'}")
    table, process = Seated(server, "me", "me"), psutil.Process(server.process.pid)
    view, unlimited = table.move("draw"), process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, ((tmp_path / "tables.db-wal").stat().st_size, unlimited[1]))
    assert refusal(table.post("moves", view["seat"], version=view["version"], move="draw")) == (
        503,
        "disk_full",
    )
    assert table.view(view["seat"]) == view

    process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    table.move("draw")
    server.restart()
    assert len(table.view()["history"]) == 2


def test_logs_metrics_and_the_database_hold_no_secret_and_a_shutdown_is_clean(start_server, tmp_path):
    server = start_server("--log-level=debug", db=f"sqlite:///{tmp_path / 'tables.db'}")
    table = Seated(server, "me", "open").join()
    code = table.must("codes", 0, seat=0)["code"]
    with table.socket(0) as socket:
        ended = table.finish_round()
        metrics = server.client.get("/metrics").text
        assert server.stop() == 0
        with pytest.raises(ConnectionClosed, match="1012"):
            frame(socket, lambda _: False)

    figures = {s.name: s.value for family in text_string_to_metric_families(metrics) for s in family.samples}
    assert figures["space_dominoes_moves_total"] == len(ended["history"])
    assert figures["space_dominoes_sockets"] == figures["space_dominoes_live_tables"] == 1
    lines = [json.loads(line) for line in server.log.splitlines() if not line.startswith("Space Dominoes")]
    assert {line["event"] for line in lines} == {"started", "table_created", "dealt", "request", "stopped"}
    for secret in (table.id, ended["reveal"]["proof"]["secret"], code, *table.tokens.values()):
        assert secret not in server.log + metrics

    assert (tmp_path / "tables.db").stat().st_mode & 0o077 == 0
    with closing(sqlite3.connect(tmp_path / "tables.db")) as connection:
        stored = "".join(connection.iterdump())
    assert table.id in stored
    assert [each for each in (code, code.replace("-", ""), *table.tokens.values()) if each in stored] == []


@pytest.mark.parametrize("lost", ["tables.db", "tables.db-wal"])
def test_with_its_file_deleted_the_server_is_unhealthy_and_acknowledges_no_move(start_server, tmp_path, lost):
    server = start_server(db=f"sqlite:///{tmp_path / 'tables.db'}")
    view = (table := Seated(server, "me", "me")).on_turn()
    (tmp_path / lost).unlink()
    assert refusal(server.client.get("/api/health")) == (503, "database_gone")
    assert refusal(table.post("moves", view["seat"], version=view["version"], move="draw")) == (
        503,
        "database_gone",
    )


def test_bytes_that_are_no_text_damage_one_table(start_server, tmp_path):
    server = start_server(db=f"sqlite:///{tmp_path / 'tables.db'}")
    table, other = Seated(server, "me", "me"), Seated(server, "me", "me")
    version = table.move("draw")["version"]
    server.stop()
    with closing(sqlite3.connect(tmp_path / "tables.db")) as connection, connection:
        connection.execute(
            "UPDATE events SET data = CAST(x'ff' AS TEXT) WHERE table_id = ? AND version = ?",
            (table.id, version),
        )
    server.start()
    assert refusal(table.get()) == (500, "damaged_table")
    assert f'"event": "table_damaged", "table": "{table.id[:8]}", "version": {version}' in server.log
    assert other.move("draw")["history"]


@pytest.mark.full
def test_sigterm_ends_a_server_whose_database_is_frozen(start_server, postgres):
    database = postgres.new_database()
    server = start_server(db=database)
    view = (table := Seated(server, "me", "me")).on_turn()
    with psycopg.connect(database) as freezer, table.socket(view["seat"], changes=True) as socket:
        freezer.execute("LOCK TABLE events")
        socket.send(
            json.dumps({"call": 1, "command": "moves", "body": {"version": view["version"], "move": "draw"}})
        )
        wait_for(lambda: freezer.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
        assert server.stop() == 0


def test_a_worker_that_is_killed_is_replaced_and_none_outlives_the_server(start_server):
    server = start_server()

    def workers():
        assert refusal(server.client.post("/api/_page/replay", content=b"x " * 50_000)) == (
            422,
            "not_a_record",
        )
        return [
            each
            for each in psutil.Process(server.process.pid).children()
            if "spawn_main" in "".join(each.cmdline())
        ]

    (first,) = workers()
    first.kill()
    (second,) = workers()
    server.kill()
    wait_for(lambda: not second.is_running() or second.status() == psutil.STATUS_ZOMBIE)
