"""Real Chromium for tests: pages that fail on a console error or a foreign request, and a player."""

import os
import re
import shutil
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
SIZES = {"phone": (360, 640), "sideways": (640, 360), "desktop": (1280, 800), "tv": (1920, 1080)}
PATIENCE_MS = 30_000
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
ONLY_LOOPBACK = "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
NEXT_TEST = pytest.StashKey()
FAST = """localStorage["space-dominoes.settings"] ??=
  '{"version": 1, "data": {"speed": "fast", "timeScale": 0.1, "sound": false}}'"""
CAN_MOVE = ".board:not(.settling) .hand.active"
ROUND_OVER = ".result"
# A script that gives the element which a player in a hurry would click next, if there is one.
NEXT_CLICK = f"""[".place", "{CAN_MOVE} .fits", ".board:has(.hand.active) .actions .primary[data-move]"]
  .map((selector) => document.querySelector(selector)).find(Boolean)"""
NEXT_STEP = """([canMove, roundOver]) => {
  if (document.querySelector(roundOver)) return "over";
  if (!document.querySelector(canMove)) return null;
  if (document.querySelector(".hand .fits")) return "link";
  return document.querySelector(".actions .primary[data-move]")?.dataset.move;
}"""
STORED_DATA = """async (name) => {
  const path = new URL(".", location.href).pathname;
  if (!["games", "totals", "ladder", "daily", "puzzles", "scorekeeper"].includes(name)) {
    const key = `space-dominoes.${name}`;
    return JSON.parse(localStorage[`${key} ${path}`] ?? localStorage[key] ?? "{}").data;
  }
  const answerTo = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const archive = await answerTo(indexedDB.open(`space-dominoes archive ${path}`));
  const store = (each) => archive.transaction(each).objectStore(each);
  if (name === "games") return (await answerTo(store("matches").index("date").getAll())).reverse();
  return JSON.parse((await answerTo(store("entries").get(name))) ?? "null");
}"""

expect.set_options(timeout=PATIENCE_MS)


def chromium_path():
    """$CHROMIUM, or one on the PATH, or None for Playwright's own."""
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("CHROMIUM") or next(filter(None, found), None)


class Launcher(ExitStack):
    """Chromium, started when it is asked for."""

    _browser = None

    def browser(self):
        if not self._browser:
            playwright = self.enter_context(sync_playwright())
            # The shell is Chromium without its windows, which cost more than the page does.
            path = os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell") or chromium_path()
            launched = playwright.chromium.launch(executable_path=path, args=[*FLAGS, ONLY_LOOPBACK])
            self._browser = self.enter_context(launched)
            self.callback(delattr, self, "_browser")
        return self._browser


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown(item, nextitem):
    item.config.stash[NEXT_TEST] = nextitem


@pytest.fixture(scope="session")
def launcher():
    with Launcher() as made:
        yield made


@pytest.fixture(scope="module")
def chromium(launcher, pytestconfig):
    yield launcher.browser()
    # Playwright keeps an event loop running in this thread, so it stays only for a module that wants it.
    if "chromium" not in getattr(pytestconfig.stash[NEXT_TEST], "fixturenames", ()):
        launcher.close()


@pytest.fixture
def open_page(chromium):
    """`open_page(url)` is a new device. `allow` matches the console errors that the test means to cause.

    It is silent and still, and its pauses are cut to a tenth. With `fast=False` it is as a player gets it.
    """
    contexts, faults = [], []

    def open_page(url, size="phone", language="en", *, allow=None, fast=True, **options):
        width, height = SIZES[size]
        defaults = {"has_touch": size == "phone", "reduced_motion": "reduce" if fast else "no-preference"}
        context = chromium.new_context(
            viewport={"width": width, "height": height}, locale=language, **defaults | options
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        if fast:
            context.add_init_script(f"try {{ {FAST} }} catch {{}}")

        def on_console(message):
            fault = f"{message.text} at {message.location['url']}"
            # A browser guesses at this icon when a test opens a bare file. The game's page names its own.
            guessed = urlsplit(message.location["url"]).path == "/favicon.ico"
            if message.type == "error" and not guessed and not (allow and re.search(allow, fault)):
                faults.append(fault)

        def on_failed_request(request):
            address = urlsplit(request.url)
            if address.scheme not in ("data", "blob") and address.netloc != urlsplit(url).netloc:
                faults.append(f"a request to {request.url}")

        context.on("console", on_console)
        context.on("requestfailed", on_failed_request)  # as every foreign one does
        context.on("weberror", lambda event: faults.append(event.error.stack or event.error.message))
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    seen = list(faults)
    for context in contexts:
        context.close()
    assert seen == []


def check_accessible(page):
    """Fail on anything that axe-core finds, or if the page scrolls sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    page.evaluate(
        "document.getAnimations().forEach((a) => a.effect.getTiming().iterations > 1 || a.finish())"
    )
    violations = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((all) => all.violations)")
    assert [(each["id"], node["html"]) for each in violations for node in each["nodes"]] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page scrolls sideways"


def stop_time(page):
    """From now on the page's timers fire only when the test says so."""
    expect(page.locator(".settling")).to_have_count(0)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))


def wait_for_rest_of_table(page):
    """A player's first move fetches the result's sheet. For tests that then break the line."""
    files = "performance.getEntriesByType('resource').map(({ name }) => name.split('/').at(-1))"
    page.wait_for_function(f"() => ['result.js', 'result.css'].every((name) => {files}.includes(name))")


def play_move(page, move):
    """Make one move, in the rules' notation, by clicking."""
    if move[0] in "LR":
        page.locator(f'{CAN_MOVE} [data-card="{min(move[2:], move[:1:-1])}"]').click()
    page.locator(f'.board:has(.hand.active) [data-move="{move}"]').click()


def next_step(page):
    """Wait for this page's turn. "link" if a card fits, or else the move that is urged, or "over"."""
    return page.wait_for_function(NEXT_STEP, arg=[CAN_MOVE, ROUND_OVER], polling=20).json_value()


def play_any_move(page):
    """Wait for this page's turn and link, or else draw or stop. False once the round is over."""
    step = next_step(page)
    if step == "link":
        page.locator(".hand .fits").last.click()
        page.locator(".place.double").or_(page.locator(".places:not(:has(.double)) .place")).first.click()
    elif step in ("draw", "stop"):  # the page passes by itself
        page.locator(f'.actions [data-move="{step}"]').click()
    return step != "over"


def stored_data(page, name):
    """What the page's site keeps under this name, in localStorage or its archive. "games" is its matches."""
    return page.evaluate(STORED_DATA, name)
