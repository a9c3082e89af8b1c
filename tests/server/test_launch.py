"""Starting the server, and the addresses that it gives out."""

import asyncio
import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from types import SimpleNamespace

import httpx
import pytest
from platformdirs import user_data_path

from space_dominoes.server import _network, ports
from space_dominoes.server.addresses import Addresses, checked_public_url
from space_dominoes.server.ports import listen
from tests.support.command import COMMAND, space_dominoes
from tests.support.seated import Seated, frame, refusal
from tests.support.server import free_port, wait_for

# The loopback network stands in for the local one, so that nothing listens on a real interface.
ON_A_PRETEND_NETWORK = [
    *(sys.executable, "-c"),
    "from space_dominoes.server import _network\n"
    "_network.lan_addresses = lambda: ['127.0.0.2', '127.0.0.3']\n"
    "from space_dominoes.cli.main import main; main()",
]


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The data folder of a new user, whose browser notes each address in `opened`."""
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{tmp_path / "opened"}"\n')
    browser.chmod(0o700)
    for name, value in {"HOME": tmp_path, "XDG_DATA_HOME": tmp_path, "BROWSER": browser}.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.delenv("SPACE_DOMINOES_DB", raising=False)
    folder = user_data_path("space-dominoes", appauthor=False, ensure_exists=True)
    (folder / "port").write_text(str(free_port()))
    return folder


@contextmanager
def launched(*arguments, command=COMMAND):
    """The command's process, with its `url` and what it `said` up to that."""
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    with subprocess.Popen(
        [*command, *arguments], stdout=subprocess.PIPE, text=True, env=environment, start_new_session=True
    ) as process:
        try:
            process.said = ""
            while not (found := re.search(r"http://\S+/", process.said)):
                line = process.stdout.readline()
                assert line, process.said
                process.said += line
            process.url = found[0]
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.full
def test_a_taken_port_is_left_for_one_that_is_kept_and_a_second_launch_opens_the_browser(home, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        taken = other_program.getsockname()[1]
        (home / "port").write_text(str(taken))
        refused = space_dominoes("serve", "--port", taken)
        assert (refused.returncode, f"Another program has port {taken}." in refused.stderr) == (1, True)
        with launched() as first:
            assert f"Another program has port {taken}" in first.said
            second = space_dominoes()
            assert (second.returncode, second.stdout) == (
                0,
                f"Space Dominoes is already running at {first.url}\n",
            )
            wait_for(lambda: (tmp_path / "opened").read_text().split() == [first.url] * 2)
    with launched("serve", "--no-browser") as next_time:
        assert next_time.url == first.url
    assert (home / "tables.db").exists()


def test_the_compiler_does_not_outlive_a_server_that_is_killed(home, tmp_path, monkeypatch):
    for cache in ("XDG_CACHE_HOME", "NUMBA_CACHE_DIR"):
        monkeypatch.setenv(cache, str(tmp_path / "empty"))
    with launched("serve", "--no-browser") as process:
        assert httpx.get(process.url, trust_env=False, timeout=60).is_success
        process.kill()
        process.communicate(timeout=20)  # the compiler shares the pipe, which ends only when it does


def test_an_answer_is_sent_without_waiting_for_the_last_packet_s_acknowledgement():
    with (
        listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.parametrize(
    ("flag", "says"),
    [
        ("--db=tables.db", "must be given as sqlite:///FILE"),
        ("--db=sqlite:///{home}/port", "file is not a database"),
        (
            "--db=postgresql://ana:hunter2@127.0.0.1:{port}/x",
            "Cannot open the database postgresql://ana:***@",
        ),
        ("--public-url=http://localhost", "not a public address"),
        ("--trusted-proxy=nginx", "not an IP address"),
    ],
)
def test_a_bad_option_is_one_clear_line(home, flag, says):
    done = space_dominoes("serve", flag.format(home=home, port=free_port()))
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    assert says in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux answers on all of 127.0.0.0/8")
def test_only_the_host_s_own_computer_opens_the_server_to_the_network(home):
    route = {"route": "#/t/abc"}
    with (
        launched("serve", "--no-browser", command=ON_A_PRETEND_NETWORK) as process,
        httpx.Client(base_url=process.url, trust_env=False, timeout=60) as client,
    ):
        on_network = process.url.replace("127.0.0.1", "127.0.0.2")
        assert client.post("/api/_page/links", json=route).json() == {
            "url": None,
            "qr": None,
            "can_open_lan": True,
            "others": [],
        }
        relayed = client.post("/api/_page/lan", json=route, headers={"X-Forwarded-For": "10.0.0.1"})
        assert refusal(relayed) == (403, "not_this_computer")
        with pytest.raises(httpx.ConnectError):
            client.get(on_network)

        link = client.post("/api/_page/lan", json=route).json()
        assert (link["url"], link["qr"][:18]) == (f"{on_network}#/t/abc", "data:image/svg+xml")
        assert client.get(on_network).status_code == 200

        assert link["others"] == ["127.0.0.3"]
        other = client.post("/api/_page/lan", json=route | {"address": "127.0.0.3"}).json()
        assert (other["url"], other["others"]) == (link["url"].replace(".0.2", ".0.3"), ["127.0.0.2"])
        assert client.get(other["url"]).status_code == 200
        assert refusal(client.post("/api/_page/lan", json={"address": "127.0.0.4"})) == (409, "no_network")
        process.terminate()
        assert process.wait(timeout=20) == 0
    with launched("serve", "--no-browser", "--lan", command=ON_A_PRETEND_NETWORK) as process:
        assert on_network in process.stdout.readline()
        assert "█" in process.stdout.readline()


@pytest.mark.parametrize(
    ("default_route", "first"),
    [
        ("10.0.0.7", "10.0.0.7"),
        ("192.168.64.1", "192.168.64.1"),
        ("10.8.0.2", "10.0.0.7"),
        (None, "10.0.0.7"),
    ],
)
def test_the_default_route_s_address_is_shared_unless_it_is_a_vpn(monkeypatch, default_route, first):
    private = {
        "docker0": "172.17.0.1",
        "bridge100": "192.168.64.1",
        "lxcbr0": "10.0.3.1",
        "tun0": "10.8.0.2",
        "wlan0": "10.0.0.7",
    }
    interfaces = {"lo": "127.0.0.1", "eth0": "8.8.8.8", "en1": "169.254.0.1"} | private
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in interfaces.items()
    ]
    monkeypatch.setattr(_network.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(_network, "_default_route_address", lambda: default_route)
    addresses = Addresses("0.0.0.0", 80)
    assert addresses.shareable("http", "0.0.0.0:80") == f"http://{first}:80"
    assert set(addresses.other_networks()) == set(private.values()) - {first}
    del adapters[1:]
    assert asyncio.run(Addresses("127.0.0.1", 80).opened_to_lan()) is None


def test_a_port_that_windows_has_reserved_counts_as_taken(monkeypatch):
    def forbidden(*_, **__):
        error = PermissionError(13, "An attempt was made to access a socket in a way forbidden")
        error.winerror = 10013
        raise error

    monkeypatch.setattr(socket, "create_server", forbidden)
    assert ports.listen_if_free("127.0.0.1", 8765) is None


def test_a_second_server_on_one_sqlite_file_is_refused_and_a_backup_is_not(start_server, tmp_path):
    first = start_server(db=f"sqlite:///{tmp_path / 'tables.db'}")
    table = Seated(first, "me", "me")
    (tmp_path / "alias.db").symlink_to(tmp_path / "tables.db")
    for name in ("tables.db", "alias.db"):
        second = space_dominoes(
            "serve", "--no-browser", "--port", free_port(), f"--db=sqlite:///{tmp_path / name}"
        )
        assert (second.returncode, "Another Space Dominoes server is using" in second.stderr) == (1, True)
    with (
        closing(sqlite3.connect(tmp_path / "tables.db")) as live,
        closing(sqlite3.connect(tmp_path / "copy.db")) as copy,
    ):
        live.backup(copy)
    view = table.view(0)
    table.server = start_server(db=f"sqlite:///{tmp_path / 'copy.db'}")
    assert table.view(0)["hand"] == view["hand"]


def test_a_public_address_may_have_a_path_whether_or_not_the_proxy_passes_it_on(start_server):
    server = start_server("--public-url=https://Example.org/cards/")
    ours = {"Host": "example.org", "Origin": "https://example.org"}
    assert server.client.get("/cards", headers=ours).headers["Location"] == "/cards/"
    for passed_on in ("/cards", ""):
        link = server.client.post(f"{passed_on}/api/_page/links", json={"route": "#/t/a"}, headers=ours)
        assert link.json()["url"] == "https://example.org/cards/#/t/a"
        assert server.client.get(f"{passed_on}/static/main.js", headers=ours).status_code == 200
        table = Seated(server, "me", "open")
        table.path = passed_on + table.path
        with table.socket(0, origin="https://example.org") as live:
            assert frame(live)["seat"] == 0


@pytest.mark.parametrize(
    "host", ["localhost:1", "127.0.0.9", "[::1]:1", "a.localhost", "[::ffff:127.0.0.1]", ""]
)
def test_a_loopback_link_is_never_offered(host):
    assert Addresses("127.0.0.1", 1).shareable("http", host) is None


def test_behind_a_proxy_the_public_address_is_shared_and_accepted():
    addresses = Addresses("127.0.0.1", 1, checked_public_url("HTTPS://Cards.Example.org:443/"))
    assert addresses.shareable("http", "localhost") == "https://cards.example.org"
    assert addresses.accepts_host("cards.example.org")
    assert addresses.accepts_origin("https://cards.example.org", "127.0.0.1:1")
    assert not addresses.can_open_lan
