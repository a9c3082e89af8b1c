"""Whatever request fails, in a first visit or an update, the app goes on when the line is back."""

import json
import shutil

import pytest
from playwright.sync_api import Error, expect

from space_dominoes.words import say
from tests.support.browser import CAN_MOVE, FAST, check_accessible, play_move
from tests.support.server import wait_for
from tests.support.static_site import NO_NETWORK, choose_match, publish, wait_until_saved

full = pytest.mark.full
NOTE_BLAME = """new MutationObserver(() => {
  if (document.body?.textContent.includes("cannot run the game")) localStorage.blamed = 1;
}).observe(document, { childList: true, subtree: true })"""
PART_OF = {
    "python's loader": ("core", 1),
    "python's code": ("core", 4),
    "the game": ("core", 0),
    "the engine": ("engine", 2),
}
PAGE_FILES = [
    "static/main.js",
    "static/ui/words.js",
    "static/ui/base.css",
    "data/options.json",
    "words/en/app.json",
    "static/screens/home/page.js",
    "static/hosts/offline/offline.js",
    "static/hosts/offline/note.js",
    "static/table/page.js",
    "static/board/board.css",
    "words/en/table.json",
    "static/table/hint/mount.js",
]
STARTING_PYTHON = ["static/hosts/browser/host.js", "data/bundles.json", "static/hosts/browser/worker.js"]
DOWNLOADS = [*PART_OF, "server.json", "files.json", "index.txt", "icons/512.png", "service-worker.js"]
ODD_FAILURES = ["cut short", "503", "login page"]
HAND = ".hand button"
TABLE_IS_WHOLE = f".felt:has(.hint) {CAN_MOVE}"


def path_of(site, kind):
    if kind in PART_OF:
        bundle, archive = PART_OF[kind]
        return json.loads((site.folder / "data/bundles.json").read_bytes())[bundle][archive][0]["path"]
    assert (site.folder / kind).is_file()
    return kind


@pytest.fixture
def device(chromium):
    """Unlike `open_page`'s, its pages may throw errors: a module that is missing does."""
    with chromium.new_context(locale="en", reduced_motion="reduce") as context:
        context.add_init_script(FAST)
        context.add_init_script(NOTE_BLAME)
        yield context


@pytest.fixture
def page(device):
    return device.new_page()


def press_play_until(page, condition):
    """As a person would, who finds Home again after the page has reloaded."""

    def look():
        page.wait_for_timeout(200)
        try:
            if condition():
                return True
            page.locator("#play:enabled").click(timeout=200, delay=30)
        except Error:
            return False

    wait_for(look, 60)


def check_recovered(page):
    press_play_until(page, lambda: page.locator(CAN_MOVE).count())
    page.evaluate("location.hash = '#/'")
    wait_until_saved(page)
    assert not page.evaluate("localStorage.blamed")


def survive(site, page, path):
    """Open Home and a table while a file fails, and see each whole once it no longer does."""
    site.refused.clear()
    site.refuses = lambda asked: asked in (path, "service-worker.js")
    page.goto(site.url, wait_until="commit")
    # More failures than a worker is allowed starts.
    press_play_until(page, lambda: site.refused.count(path) >= (4 if path.endswith("/worker.js") else 1))
    if path in PAGE_FILES:
        page.evaluate("window.broken = true")  # until it has reloaded
    site.refuses = lambda asked: asked == "service-worker.js"
    press_play_until(
        page, lambda: not page.evaluate("window.broken") and page.locator(TABLE_IS_WHOLE).count()
    )
    if path in STARTING_PYTHON:
        cards = page.locator(HAND).count()
        play_move(page, "draw")
        expect(page.locator(HAND)).to_have_count(cards + 1)
    page.click(".brand")
    page.locator(".offline-state").wait_for(state="attached")


@full
@pytest.mark.parametrize(
    ("paths", "how"),
    [
        pytest.param([*PAGE_FILES, *STARTING_PYTHON], "hang up", id="all"),
        *(
            pytest.param(["static/main.js", "static/table/page.js", "words/en/table.json"], how, id=how)
            for how in ODD_FAILURES
        ),
    ],
)
def test_each_file_of_the_page_fails_in_turn(site, device, paths, how):
    """With no service worker and no cache, each new tab asks for them all as a first visit does."""
    site.failure, site.headers["Cache-Control"] = how, "no-store"
    for path in paths:
        with device.new_page() as page:
            survive(site, page, path_of(site, path))
    site.refuses = lambda asked: False
    page = device.new_page()
    page.goto(site.url)
    check_recovered(page)


@full
@pytest.mark.parametrize(
    ("kinds", "how"),
    [
        pytest.param(DOWNLOADS, "hang up", id="all"),
        *(pytest.param(["python's code"], how, id=how) for how in [*ODD_FAILURES, "silence"]),
    ],
)
def test_each_download_of_a_first_visit_fails_in_turn(site, page, kinds, how):
    paths = {path_of(site, kind) for kind in kinds}
    site.failure, site.refuses = how, lambda asked: asked in paths and asked not in site.refused
    page.goto(site.url, wait_until="commit")
    check_recovered(page)
    assert set(site.refused) == paths


@full
@pytest.mark.parametrize("after", [3, 30, 70, 200])
def test_a_first_visit_resumes_after_the_whole_line_drops(site, page, after):
    site.refuses = lambda asked: len(site.sent) >= after
    page.goto(site.url, wait_until="commit")
    press_play_until(page, lambda: site.refused)
    page.wait_for_timeout(6000)
    site.refuses = lambda asked: False
    check_recovered(page)


@full
@pytest.mark.parametrize("kind", ["files.json", "words/en/home.json", "the game", "service-worker.js"])
def test_an_update_resumes(site, open_page, kind):
    page = open_page(site.url, allow=NO_NETWORK)
    wait_until_saved(page)
    publish(site)
    path = path_of(site, kind)
    site.refuses = lambda asked: asked == path
    page.reload()
    wait_for(lambda: page.wait_for_timeout(200) or len(site.refused) >= 3)
    expect(page.get_by_role("button", name="Ready to play offline")).to_be_visible()
    site.refuses = lambda asked: False
    page.get_by_role("button", name="Update").click()
    site.stop()
    page.get_by_role("dialog").get_by_role("button", name="Update").click()
    expect(page.get_by_text("New!")).to_be_visible()
    page.click("#play")
    play_move(page, "draw")


@full
def test_a_first_visit_finishes_on_a_build_that_is_published_meanwhile(site, open_page):
    site.headers["Cache-Control"] = "max-age=600"
    old = path_of(site, "the game")
    site.refuses = lambda asked: asked == old
    page = open_page(site.url, allow=NO_NETWORK)
    page.click("#play")
    expect(page.locator(".python-wait")).to_contain_text("The download has stopped at")
    publish(site)
    site.refuses = lambda asked: False
    expect(page.get_by_text("New!")).to_be_visible()
    page.click("#play")
    play_move(page, "draw")


@full
def test_a_withdrawn_site_lets_go_of_its_address_and_keeps_its_games(built_site, start_server, open_page):
    server = start_server("--site", built_site)
    page = open_page(server.url, allow=NO_NETWORK)
    wait_until_saved(page)
    page.click("#play")
    play_move(page, "draw")
    expect(page.locator(".hand button")).to_have_count(8)
    table = page.url

    def serve(*flags):
        page.goto("about:blank")
        server.kill()
        server.flags = flags
        server.start()
        page.goto(server.url)

    serve()
    expect(page.locator("[data-space-dominoes]")).to_have_count(0)
    assert page.evaluate("navigator.serviceWorker.getRegistrations().then(({ length }) => length)") == 0
    page.goto(table)
    expect(page.get_by_text(say("error.site_withdrawn"))).to_be_visible()
    serve("--site", built_site)
    page.locator(f'a[href$="{table.rpartition("/")[2]}"]').first.click()
    expect(page.locator(".hand button")).to_have_count(8)


@full
def test_only_a_host_that_works_and_has_something_else_takes_the_app_away(site, open_page):
    page = open_page(site.url, allow=NO_NETWORK)
    wait_until_saved(page)
    site.failure, site.refuses = "503", lambda asked: True
    page.reload()
    wait_for(lambda: page.wait_for_timeout(200) or site.refused.count("files.json") >= 2)
    wait_until_saved(page)
    shutil.rmtree(site.folder)
    site.folder.mkdir()
    (site.folder / "index.html").write_text("<h1>Another project</h1>")
    site.refuses = lambda asked: False
    page.reload(wait_until="commit")
    expect(page.get_by_role("heading", name="Another project")).to_be_visible()


@full
def test_a_copy_that_a_neighbour_deletes_is_not_called_ready_and_is_mended(site, open_page):
    page = open_page(site.url, allow=NO_NETWORK)
    wait_until_saved(page)
    page.get_by_role("link", name="Rules").click()
    page.locator(".rules-page h1").wait_for()
    site.refuses = lambda asked: True
    page.evaluate("caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))")
    page.go_back()
    expect(page.get_by_role("button", name="Saving paused")).to_be_visible()
    site.refuses = lambda asked: False
    wait_until_saved(page)
    site.stop()
    page.reload()
    choose_match(page, "master", target=1)
    page.locator(CAN_MOVE).wait_for()


@full
def test_a_host_that_adds_to_html_does_no_harm_and_one_that_rewrites_scripts_is_named(site, open_page):
    for name in ("index.html", "static/main.js"):
        with (site.folder / name).open("a") as file:
            file.write("\n<!-- served by Example -->\n" if name.endswith("html") else "\n// minified\n")
    page = open_page(site.url, allow=NO_NETWORK)
    page.get_by_role("button", name="Not saved for offline play").click()
    expect(page.get_by_role("dialog")).to_contain_text("This site changes the game's files")
    script = site.folder / "static/main.js"
    script.write_text(script.read_text().removesuffix("\n// minified\n"))
    page.keyboard.press("Escape")
    wait_until_saved(page)
    site.stop()
    page.reload()
    wait_until_saved(page)


@full
@pytest.mark.parametrize(
    ("browser", "advice"),
    [
        ("(iPhone; CPU iPhone OS 17_5 like Mac OS X) Mobile/15E148 Instagram 330.0", "Open in Safari"),
        ("(Linux; Android 14; Pixel 8; wv) Chrome/125.0 Mobile Safari/537.36", "Open in browser"),
        ("(iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Mobile/15E148 Safari/604.1", None),
    ],
)
def test_another_app_s_browser_is_told_to_open_a_real_one(site, open_page, browser, advice):
    page = open_page(site.url, user_agent=f"Mozilla/5.0 {browser}")
    page.locator(".offline-offer").wait_for(state="attached")
    assert page.locator(".in-another-app").count() == bool(advice)
    if advice:
        expect(page.locator(".in-another-app")).to_contain_text(advice)
        check_accessible(page)
