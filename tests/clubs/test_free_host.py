"""What a free container host does: it names a port, stands in front, keeps no disk, and lets things sleep."""

import json
import time
from pathlib import Path

import psycopg
import pytest
import typer
import yaml
from websockets.sync.client import connect

from space_dominoes.cli.main import app
from tests.support.command import space_dominoes
from tests.support.family import Family, asking
from tests.support.server import wait_for

(SERVICE,) = yaml.safe_load((Path(__file__).parents[2] / "render.yaml").read_text())["services"]


@pytest.fixture
def hosted(monkeypatch):
    """The environment that the recipe and its host give."""
    for each in SERVICE["envVars"]:
        monkeypatch.setenv(each["key"], each.get("value", ""))
    monkeypatch.setenv("RENDER_EXTERNAL_URL", "https://cards.example.test")


@pytest.mark.usefixtures("hosted")
def test_the_port_is_the_hosts_and_a_disk_that_forgets_is_refused():
    assert typer.main.get_command(app).commands["serve"].make_context("serve", []).params["port"] == 10000
    done = space_dominoes("serve", "--no-browser")
    assert (done.returncode, "would be lost" in done.stderr) == (1, True)


@pytest.mark.full
@pytest.mark.usefixtures("hosted")
def test_an_idle_server_holds_no_connection_and_its_next_move_is_not_refused(start_server, postgres):
    database = postgres.new_database()
    name = database.rpartition("/")[2]
    with psycopg.connect(database.replace(name, "postgres"), autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} SET idle_session_timeout = '3s'")
        server = start_server(
            db=database, patch="from space_dominoes.storage import _relay\n_relay.IDLE_SECONDS = 0.5"
        )
        link = server.client.post(
            "/api/_page/links", json={}, headers={"X-Forwarded-For": "203.0.113.9"}
        ).json()
        assert (link["url"], server.client.get("/metrics").status_code) == (
            "https://cards.example.test/",
            404,
        )
        game = Family(asking(server), "Ana", "Luis").start("Ana", "Luis")

        def connections():
            return admin.execute(
                "SELECT count(*) FROM pg_stat_activity WHERE datname = %s", [name]
            ).fetchone()[0]

        with connect(f"{server.url.replace('http', 'ws')}{game.path}/live", proxy=None) as left_open:
            left_open.send(json.dumps({"token": game.tokens["Ana"], "passive": True}))
            version = json.loads(left_open.recv())["version"]
            time.sleep(8)
            wait_for(lambda: connections() == 0)
            for _ in range(30):
                time.sleep(0.1)
                assert connections() == 0
            game.move()
            assert json.loads(left_open.recv())["version"] > version
    assert "database_failed" not in server.log
