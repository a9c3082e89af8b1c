"""A new language is a folder, a new term is a field, and the page works under any path."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from playwright.sync_api import expect

import space_dominoes
from tests.support.browser import CAN_MOVE
from tests.support.command import COMMAND
from tests.support.friends import press

NEW_TERM = "    jokers: Annotated[int, _offer(0, 2, 0, 1, 2)] = 0\n    hand_limit: Annotated"


def test_a_language_needs_no_code_and_a_term_only_its_field(start_server, open_page, tmp_path, monkeypatch):
    package = tmp_path / "space_dominoes"
    shutil.copytree(Path(space_dominoes.__file__).parent, package)
    terms = package / "tables/terms.py"
    terms.write_text(terms.read_text().replace("    hand_limit: Annotated", NEW_TERM, 1))
    shutil.copytree(package / "words/en", package / "words/fr")
    for section in (package / "words/fr").iterdir():
        words = json.loads(section.read_text(encoding="utf-8"))
        section.write_text(json.dumps({key: f"Le {text}" for key, text in words.items()}))
    section = package / "words/fr/terms.json"
    jokers = {"terms.jokers": "Jokers", "terms.jokers.value": "{count} jokers"}
    section.write_text(json.dumps(json.loads(section.read_text()) | jokers))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)

    failed = subprocess.run(
        [*COMMAND, "replay", "-", "--lang", "fr"], input="?", capture_output=True, text=True
    )
    assert "Le " in failed.stderr

    page = open_page(f"{start_server().url}/#/friends", language="fr-CA")
    page.get_by_label("Le Your name").fill("Ana")
    page.click("summary")
    page.get_by_label("Jokers").select_option("2")
    press(page, "Le Open a table")
    expect(page.locator(".terms")).to_contain_text("Jokers: 2 jokers")
    page.click(".brand")
    page.click("#language")
    expect(page.locator("dialog [lang]")).to_have_text(["English", "Español", "Français"])
    press(page, "Español")
    expect(page.locator("html")).to_have_attribute("lang", "es")


def test_every_address_is_relative_to_the_page(server, open_page):
    page = open_page(f"{server.url}/api/health")
    asked, sockets = [], []

    def proxy(route):
        asked.append(route.request.url)
        route.fulfill(response=route.fetch(url=route.request.url.replace("/cards/", "/", 1)))

    page.route("**/*", proxy)
    page.route_web_socket("**/*", lambda socket: sockets.append(socket.url))
    page.goto(f"{server.url}/cards/")
    with page.expect_response("**/next"):
        page.click("#play")
    page.locator(f".connecting, {CAN_MOVE}").wait_for()
    page.wait_for_load_state("networkidle")
    page.unroute_all(behavior="wait")
    assert sockets
    assert [url for url in [*asked, *sockets] if f":{server.port}/cards/" not in url] == []
