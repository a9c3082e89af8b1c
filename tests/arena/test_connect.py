import os
import signal
import subprocess
from pathlib import Path

import httpx
import pytest

from space_dominoes import SpaceDominoesError
from space_dominoes.arena.invite import Invite
from tests.support.command import COMMAND, space_dominoes
from tests.support.server import free_port, wait_for

CONTESTANTS = Path(__file__).with_name("contestants.py")


class Host:
    """A person who has opened a table with one open seat."""

    def __init__(self, server, **settings):
        table = server.client.post(
            "/api/tables", json={"name": "Ana", "seats": ["me", "open"]} | settings
        ).json()
        self.link = f"{server.url}/#/t/{table['id']}"
        self.client = httpx.Client(
            base_url=f"{server.url}/api/tables/{table['id']}",
            headers={"Authorization": f"Bearer {table['token']}"},
            timeout=60,
        )

    def view(self):
        return self.client.get(str(self.client.base_url).rstrip("/")).json()

    def play_until(self, condition):
        def step():
            view = self.view()
            if condition(view):
                return view
            if view["legal"]:
                self.client.post("moves", json={"version": view["version"], "move": view["legal"][0]})
            elif view["phase"] != "playing":
                command = "rematch" if view["phase"] == "match_over" else "next"
                self.client.post(command, json={"version": view["version"]})
            return None

        return wait_for(step)


@pytest.fixture
def connect():
    guests = []

    def start(*arguments):
        environment = os.environ | {"LC_ALL": "C.UTF-8"}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        guests.append(
            subprocess.Popen([*COMMAND, "connect", *arguments], text=True, env=environment, **pipes)
        )
        return guests[-1]

    yield start
    for guest in guests:
        guest.kill()
        guest.communicate()


def test_it_plays_a_match_as_a_marked_bot_through_a_crash_of_the_server(start_server, connect):
    server = start_server()
    host = Host(server, lobby=True, rounds=2)
    guest = connect(host.link, "--bot", f"{CONTESTANTS}:Careless")
    view = host.play_until(lambda view: len(view["history"]) > 3)
    assert (view["seats"][1]["kind"], view["names"][1]) == ("program", "Careless")

    server.restart()
    view = host.play_until(lambda view: view["phase"] == "match_over")
    said = guest.communicate(timeout=60)[0].splitlines()
    assert guest.returncode == 0
    assert view["reveal"]["proof"]["contributions"][1]
    assert {"The connection is lost; trying again…", "Connected again."} < set(said)
    assert said[-2].endswith("Score: Ana {}, Careless {}".format(*view["scores"]))
    assert said[-1].startswith("The match goes to")


def test_it_stays_for_a_rematch_and_frees_its_seat_on_ctrl_c(server, connect):
    host = Host(server, rounds=1)
    guest = connect(host.link, "--bot", "tips", "--name", "Robi", "--rematch")
    view = host.play_until(lambda view: view["match"] == 2 and view["history"])
    assert (view["names"][1], view["seats"][1]["stand_in"]) == ("Robi", None)
    guest.send_signal(signal.SIGINT)
    assert guest.wait(timeout=60) == 130
    assert host.view()["seats"][1]["stand_in"]


def test_a_bot_that_fails_at_the_table_is_named_and_the_match_goes_on(server, connect):
    host = Host(server, rounds=1)
    guest = connect(host.link, "--bot", f"{CONTESTANTS}:FailsInAMatch")
    host.play_until(lambda view: view["phase"] == "match_over")
    assert "FailsInAMatch' failed: AssertionError" in guest.communicate(timeout=60)[1]
    assert guest.returncode == 1


def test_it_ends_when_the_host_removes_it(server, connect):
    host = Host(server, lobby=True)
    guest = connect(host.link, "--bot", "tips")
    view = wait_for(lambda: (view := host.view())["seats"][1]["ready"] and view)
    host.client.post("seats", json={"version": view["version"], "seats": [0, "open"]}).raise_for_status()
    assert "no longer has a seat" in guest.communicate(timeout=60)[1]


def test_what_goes_wrong_before_it_sits_is_one_line(server):
    waiting, full = Host(server), Host(server, seats=["me", "bot:tips"])
    for link, bot, cause in [
        (waiting.link, f"{CONTESTANTS}:Raises", "ZeroDivisionError"),
        (full.link, "tips", "The table refused"),
        (f"http://127.0.0.1:{free_port()}/#/t/none", "tips", "Cannot reach"),
        ("http://127.0.0.999/#/t/none", "tips", "Invalid IPv4 address"),
    ]:
        failed = space_dominoes("connect", link, "--bot", bot)
        (line,) = failed.stderr.splitlines()
        assert (failed.returncode, cause in line) == (1, True)
    assert waiting.view()["seats"][1]["kind"] == "open"


@pytest.mark.parametrize(
    ("link", "socket"),
    [
        (" http://192.168.1.5:8765/#/t/Zk1\r\n", "ws://192.168.1.5:8765/api/tables/zk1/live"),
        ("<HTTPS://example.org/cards/?from=chat#/t/Zk1/>", "wss://example.org/cards/api/tables/zk1/live"),
        ("[::1]:8765#/t/Zk1", "ws://[::1]:8765/api/tables/zk1/live"),
    ],
)
def test_a_link_is_read_as_people_paste_it(link, socket):
    assert Invite.parse(link).socket == socket


@pytest.mark.parametrize(
    "link",
    [
        "",
        "Zk3",
        "http://localhost:8765/",
        "localhost:99999/#/t/a",
        "ftp://host/#/t/a",
        "http://host/#/t/../x",
    ],
)
def test_anything_else_is_no_invite(link):
    with pytest.raises(SpaceDominoesError, match="not an invite link"):
        Invite.parse(link)
