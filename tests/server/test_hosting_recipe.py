"""The recipe for a club's server, run by its own commands behind a real Caddy."""

import ipaddress
import json
import os
import re
import shlex
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from string import Template

import httpx
import pytest
import yaml

from space_dominoes.server.process import KEEP_ALIVE_SECONDS
from tests.support.browser import play_any_move
from tests.support.friends import press
from tests.support.server import free_port, wait_for

ROOT = Path(__file__).parents[2]
PASSWORD = """it's "$open" \\ sesame"""


def install(root, *arguments, typed=""):
    return subprocess.run(
        [ROOT / "hosting/install", *arguments],
        input=typed,
        text=True,
        capture_output=True,
        env=os.environ | {"DESTDIR": str(root), "PATH": f"{root}/bin:{os.environ['PATH']}", "PYTHONPATH": ""},
    )


@pytest.mark.parametrize("arguments", [[], ["https://cards.example.org/"], ["a b"]])
def test_a_wrong_name_is_refused_before_anything_changes(tmp_path, arguments):
    done = install(tmp_path, *arguments)
    assert (done.returncode, "the server's name alone" in done.stderr) == (2, True)


def test_the_proxy_closes_an_idle_connection_first_and_sees_each_ipv6_visitor():
    (proxy_seconds,) = re.findall(r"keepalive (\d+)s", (ROOT / "hosting/Caddyfile").read_text())
    assert int(proxy_seconds) < KEEP_ALIVE_SECONDS
    network = yaml.safe_load((ROOT / "hosting/compose.yaml").read_text())["networks"]["default"]
    versions = [ipaddress.ip_network(each["subnet"]).version for each in network["ipam"]["config"]]
    assert (network["enable_ipv6"], versions) == (True, [4, 6])


def bare_host(root):
    for folder in ("bin", "etc/caddy", "etc/systemd/system"):
        (root / folder).mkdir(parents=True)
    for program in ("apt-get", "systemctl"):
        (root / "bin" / program).write_text(f'#!/bin/sh\necho {program} "$@" >> {root}/asked\n')
        (root / "bin" / program).chmod(0o755)


def unit_commands(root, port):
    """What systemd would run, with the host's folders under `root`."""
    unit = root / "etc/systemd/system/space-dominoes.service"
    unit.write_text(re.sub(r"=/(opt|etc|var)", rf"={root}/\1", unit.read_text()).replace("8765", str(port)))
    checked = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (checked.returncode, checked.stderr) == (0, "")
    keys = dict(re.findall(r"(?m)^(\w+)=(.*)", unit.read_text()))
    words = shlex.split(f"{keys['Environment']} {Path(keys['EnvironmentFile']).read_text()}")
    environment = dict(word.split("=", 1) for word in words)
    commands = (Template(keys[key]).substitute(environment) for key in ("ExecStartPre", "ExecStart"))
    return environment, *map(shlex.split, commands)


def container_command(root, port, given, site):
    """What Compose would run, on loopback, with the image's folders under `root`."""
    lines = dict(re.findall(r"(?m)^([A-Z]+) (.*)", (ROOT / "Dockerfile").read_text()))
    settings = re.sub(r"/(opt|data)/", rf"{root}/\1/", lines["ENV"]).replace("$PATH", os.defpath)
    text = re.sub(r"\$\{(\w+)[^}]*\}", r"${\1}", (ROOT / "hosting/compose.yaml").read_text())
    game = yaml.safe_load(text)["services"]["game"]
    (root / "data").mkdir()
    environment = dict(word.split("=", 1) for word in settings.split())
    environment |= {name: Template(value).substitute(given) for name, value in game["environment"].items()}
    entry = json.loads(lines["ENTRYPOINT"].replace("0.0.0.0", "127.0.0.1").replace("/opt/site", str(site)))
    return environment | {"PORT": str(port)}, [
        *entry,
        *(Template(word).substitute(given) for word in game["command"]),
    ]


@contextmanager
def running(command, environment, **options):
    with subprocess.Popen(command, env=environment, **options) as process:
        try:
            yield
        finally:
            process.terminate()


def status(url):
    """Only the test's browser knows that this name is loopback."""
    address = httpx.URL(url)
    named = {"headers": {"Host": address.netloc.decode()}, "extensions": {"sni_hostname": address.host}}
    with suppress(httpx.TransportError), httpx.Client(verify=False, trust_env=False) as client:
        return client.get(address.copy_with(host="127.0.0.1"), **named).status_code


def play_through(url, open_page):
    wait_for(lambda: status(f"{url}/api/health") == 200)
    assert status(f"{url}/metrics") == 404
    page = open_page(url, allow="403|502|WebSocket|ERR_", ignore_https_errors=True)
    page.click("#play")
    page.locator("[type=password]").fill(PASSWORD)
    press(page, "Continue")
    assert play_any_move(page)
    table = page.url.rpartition("/")[2]
    page.close()
    return table


def found_a_club(url, open_page):
    """The image serves the offline app and the clubs at one address."""
    wait_for(lambda: status(f"{url}/api/health") == 200)
    assert status(f"{url}/service-worker.js") == 200
    page = open_page(f"{url}/#/club", allow="403|502|ERR_|SSL certificate", ignore_https_errors=True)
    page.get_by_label("The club's name").fill("The Parkers")
    page.get_by_label("Your name").fill("Ana")
    press(page, "Start the club")
    page.locator("[type=password]").fill(PASSWORD)
    press(page, "Continue")
    press(page, "Invite")
    assert page.get_by_label("Link", exact=True).input_value().startswith(f"{url}/#/club/")
    page.close()


@pytest.mark.full
@pytest.mark.timeout(1500)
def test_from_a_bare_host_to_a_game_over_https(tmp_path, open_page, built_site):
    root, port, domain = tmp_path, free_port(), f"table.test:{free_port()}"
    bare_host(root)
    done = install(root, domain, typed=f"{PASSWORD}\n")
    assert (done.returncode, f"https://{domain}/" in done.stdout) == (0, True), done.stderr
    assert "systemctl enable --now space-dominoes" in (root / "asked").read_text()
    environment, compiling, serving = unit_commands(root, port)
    subprocess.check_call(compiling, env=environment)

    # This Caddy keeps to loopback and its own folder, and signs its own certificate.
    caddyfile, log = root / "etc/caddy/Caddyfile", root / "caddy.log"
    modest = (
        "admin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1"
    )
    caddyfile.write_text(caddyfile.read_text().replace("{\n", f"{{\n{modest}\n", 1))
    caddy = [shutil.which("caddy"), "run", "--config", caddyfile]
    with (
        log.open("w") as output,
        running(caddy, {"HOME": str(root), "GAME": f"127.0.0.1:{port}"}, stderr=output),
    ):
        with running(serving, environment):
            table = play_through(f"https://{domain}", open_page)
        assert (root / "var/lib/space-dominoes/tables.db").exists()
        assert status(f"https://{domain}/api/tables/{table}") == 502
        in_container, command = container_command(root, port, environment, built_site)
        with running(
            command, in_container | {"XDG_CACHE_HOME": environment["XDG_CACHE_HOME"], "HOME": str(root)}
        ):
            found_a_club(f"https://{domain}", open_page)
        assert (root / "data/tables.db").exists()
    assert table not in log.read_text()
