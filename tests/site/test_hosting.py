"""Building the site, what it weighs, installing it, and playing with friends from it."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from space_dominoes import Round
from space_dominoes.records.code import round_code
from static_site.__main__ import write_site
from static_site.options import Options
from tests.support.browser import FLAGS, check_accessible, chromium_path, play_move
from tests.support.command import space_dominoes
from tests.support.rounds import random_play
from tests.support.static_site import wait_until_saved

ROOT = Path(__file__).parents[2]
full = pytest.mark.full


def compressed(folder, paths):
    return sum(len(gzip.compress((folder / path).read_bytes(), 6)) for path in paths)


def test_the_first_move_needs_neither_numpy_nor_weights_and_the_whole_is_light(site, open_page):
    engine = {
        part["path"]
        for parts in json.loads((site.folder / "data/bundles.json").read_bytes())["engine"]
        for part in parts
    }
    site.refuses = lambda path: path.endswith("files.json")
    page = open_page(site.url, allow="ERR_EMPTY_RESPONSE")
    page.click("#play")
    play_move(page, "draw")
    expect(page.locator(".hand button")).to_have_count(8)
    assert not engine & set(site.sent)
    assert compressed(site.folder, site.sent) < 7_500_000
    everything = [file for file in site.folder.rglob("*") if file.is_file()]
    assert compressed(site.folder, everything) < 12_000_000


def test_the_licences_go_with_the_site(built_site):
    text = (built_site / "licences.txt").read_text(encoding="utf-8-sig")
    for name in (
        "Pyodide",
        "CPython",
        "Emscripten",
        "numpy",
        "msgspec",
        "charset_normalizer",
        "Mozilla Public",
    ):
        assert name in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["README.md"], "is a file"),
        (["docs"], "holds other files"),
        (["new", "--server", "cards"], "not an address"),
    ],
)
def test_a_wrong_command_is_refused_before_anything_is_built(arguments, cause):
    done = subprocess.run([sys.executable, "site", *arguments], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, cause in done.stderr) == (2, True)


def test_a_server_refuses_a_folder_that_is_no_site(tmp_path):
    done = space_dominoes("serve", "--site", tmp_path, "--no-browser", "--db", f"sqlite:///{tmp_path}/t.db")
    assert (done.returncode, "does not hold a built site" in done.stderr) == (1, True)


@full
def test_the_command_builds_the_same_site_again_and_clears_only_its_own_old_files(site):
    listed = json.loads((site.folder / "files.json").read_bytes())
    (site.folder / "files.json").write_text(json.dumps([*listed, {"path": "python/old.bin"}]))
    for name in ("python/old.bin", "CNAME"):
        (site.folder / name).touch()
    said = subprocess.check_output([sys.executable, ROOT / "site", site.folder], text=True)
    assert "http.server" in said
    assert json.loads((site.folder / "files.json").read_bytes()) == listed
    assert [(site.folder / name).exists() for name in ("python/old.bin", "CNAME")] == [False, True]


@full
def test_the_pages_workflow_is_sound():
    subprocess.run(["actionlint", ROOT / ".github/workflows/pages.yml"], check=True)


@full
def test_chromium_would_install_it_and_its_offer_is_passed_on(site, chromium, tmp_path):
    # A private window, which a plain context is, never installs anything.
    options = {"executable_path": chromium_path(), "args": FLAGS, "locale": "en"}
    with chromium.browser_type.launch_persistent_context(tmp_path / "profile", **options) as context:
        page = context.new_page()
        page.goto(site.url)
        wait_until_saved(page)
        found = context.new_cdp_session(page).send("Page.getInstallabilityErrors")
        assert found["installabilityErrors"] == []
        page.evaluate("""dispatchEvent(Object.assign(new Event("beforeinstallprompt"), {
          prompt: async () => (window.prompted = true),
        }))""")
        page.get_by_role("button", name="Install").click()
        expect(page.get_by_role("button", name="Install")).to_have_count(0)
        assert page.evaluate("prompted")


@full
def test_an_iphone_is_told_how_to_install(site, open_page):
    page = open_page(f"{site.url}#/rules", language="es")
    page.evaluate("navigator.standalone = false; location.hash = '#/'")
    page.get_by_role("button", name="Instalar").click()
    expect(page.get_by_role("dialog")).to_contain_text("Añadir a pantalla de inicio")
    check_accessible(page)


@full
def test_with_friends_explains_the_ways_or_leads_to_the_server(site, open_page):
    page = open_page(f"{site.url}#/friends")
    expect(page.get_by_text("./play serve --lan")).to_be_visible()
    check_accessible(page)
    page.get_by_role("button", name="Play on this device").click()
    page.get_by_role("button", name="Deal", exact=True).click()
    expect(page.locator(".handover")).to_contain_text("Pass the device")
    page.goto(f"{site.url}#/t/somebody-elses")
    expect(page.get_by_role("alert")).to_contain_text("table")

    write_site(Options(site.folder, "https://cards.example.org/club/"))
    later = (site.folder / "server.json").stat().st_mtime + 2  # a file server dates files by the second
    os.utime(site.folder / "server.json", (later, later))
    page.goto(f"{site.url}#/friends")
    page.reload()
    link = page.get_by_role("link", name="Open a table there")
    expect(link).to_have_attribute("href", "https://cards.example.org/club/#/friends")


@full
def test_a_review_link_leads_to_the_site_itself(site, open_page):
    code = round_code(random_play(Round.deal(2, 1))[-1])
    page = open_page(f"{site.url}#/review/{code}")
    page.get_by_role("button", name="Share").click()
    link = page.get_by_role("dialog").get_by_role("textbox").input_value()
    assert link.startswith(f"{site.url}#/review/deal/v2/{code}/")


@full
def test_a_server_that_serves_the_site_hosts_only_the_tables_with_friends(
    built_site, start_server, open_page
):
    server = start_server("--site", built_site)
    page = open_page(server.url, allow="net::ERR_|WebSocket")
    wait_until_saved(page)
    page.click("#play")
    play_move(page, "draw")
    alone = page.url
    assert server.client.get(f"/api/tables/{alone.rpartition('/')[2]}").json()["code"] == "no_such_table"

    page.goto(f"{server.url}/#/friends")
    page.get_by_label("Your name").fill("Ana")
    page.keyboard.press("Enter")
    page.wait_for_url("**/#/t/*")
    guest = open_page(page.url, allow="net::ERR_|WebSocket")
    guest.get_by_label("Your name").fill("Luis")
    guest.keyboard.press("Enter")
    expect(page.get_by_text("Luis").first).to_be_visible()

    server.kill()
    page.goto("about:blank")
    page.goto(alone)
    expect(page.locator(".hand button")).to_have_count(8)
