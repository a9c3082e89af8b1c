"""A new language is a folder, a new term is a field and its rule, and the page works under any path."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

import space_dominoes
from tests.support.browser import CAN_MOVE
from tests.support.command import COMMAND
from tests.support.friends import press, token_of
from tests.support.server import wait_for

NEW_TERM = {
    "    hand_limit: ": "    fewer: Annotated[int, _offer(0, 6, 0, 6)] = 0\n    hand_limit: ",
    "rules_in(self.by_name)": "Rules(self.hand_limit - self.fewer)",
}


def test_a_language_needs_no_code_and_a_term_only_its_field_and_its_rule(
    start_server, open_page, tmp_path, monkeypatch
):
    package = tmp_path / "space_dominoes"
    shutil.copytree(Path(space_dominoes.__file__).parent, package)
    terms = package / "tables/terms.py"
    for old, new in NEW_TERM.items():
        terms.write_text(terms.read_text().replace(old, new, 1))
    shutil.copytree(package / "words/en", package / "words/fr")
    for section in (package / "words/fr").iterdir():
        words = json.loads(section.read_text(encoding="utf-8"))
        section.write_text(json.dumps({key: f"Le {text}" for key, text in words.items()}))
    section = package / "words/fr/terms.json"
    fewer = {"terms.fewer": "Smaller hands", "terms.fewer.value": "{count} fewer"}
    section.write_text(json.dumps(json.loads(section.read_text()) | fewer))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)

    failed = subprocess.run(
        [*COMMAND, "replay", "-", "--lang", "fr"], input="?", capture_output=True, text=True
    )
    assert "Le " in failed.stderr

    server = start_server()
    page = open_page(f"{server.url}/#/friends", language="fr-CA")
    page.get_by_label("Le Your name").fill("Ana")
    page.click("summary")
    page.get_by_label("Smaller hands").fill("6")
    press(page, "Le Open a table")
    expect(page.locator(".terms")).to_contain_text("Smaller hands: 6 fewer")
    table = page.url.rpartition("/")[2]
    luis = server.client.post(f"/api/tables/{table}/join", json={"name": "Luis"}).json()["token"]
    page.get_by_role("button", name="Le Start with 2").click()
    page.locator(".seats").wait_for()
    path, tokens = f"/api/tables/{table}", [token_of(page), luis]
    view = server.client.get(path).json()
    headers = {"Authorization": f"Bearer {tokens[view['turn']]}"}
    draw = {"version": view["version"], "move": "draw"}
    server.client.post(f"{path}/moves", json=draw, headers=headers).raise_for_status()
    assert "draw" not in server.client.get(path, headers=headers).json()["legal"], "eight cards fill a hand"

    page.click(".brand")
    page.click("#language")
    expect(page.locator("dialog [lang]")).to_have_text(["English", "Español", "Français"])
    press(page, "Español")
    expect(page.locator("html")).to_have_attribute("lang", "es")


def test_every_address_is_relative_to_the_page(proxy, open_page):
    page, sockets = open_page(f"{proxy.url}/a/#/rules"), []
    page.route_web_socket("**/*", lambda socket: sockets.append(socket.url))
    page.goto(f"{proxy.url}/a/")
    with page.expect_response("**/next"):
        page.click("#play")
    page.locator(f".connecting, {CAN_MOVE}").wait_for()
    wait_for(lambda: page.title() and sockets)  # Playwright hears of a socket only during a call to the page
    paths = [*proxy.asked, *(urlsplit(url).path for url in sockets)]
    assert [path for path in paths if not path.startswith("/a/")] == []
