"""The static site's storage: what the second release wrote opens whole, and a log goes with its match."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import CAN_MOVE, play_any_move, stored_data
from tests.support.friends import press
from tests.support.history import export_file
from tests.support.server import wait_for

RELEASED = Path(__file__).parents[1] / "fixtures/browser-2"
ENTRIES, LOG, EXPORT = (
    json.loads((RELEASED / f"{name}.json").read_bytes()) for name in ("localStorage", "indexedDB", "my-games")
)
TABLES = json.loads(ENTRIES["space-dominoes.tables"])["data"]
(UNFINISHED,) = (table["id"] for table in TABLES if not table["over"])
RESTORE = """([entries, log]) => new Promise((resolve) => {
  Object.assign(localStorage, entries);
  const request = indexedDB.open("space-dominoes", 1);
  request.onupgradeneeded = () => {
    for (const name in log) {
      const store = request.result.createObjectStore(name);
      for (const [key, value] of log[name]) store.add(value, key);
    }
  };
  request.onsuccess = () => resolve(request.result.close());
})"""
KEYS = """(name) => new Promise((resolve) => {
  indexedDB.open("space-dominoes").onsuccess = ({ target }) => {
    const keys = target.result.transaction(name).objectStore(name).getAllKeys();
    keys.onsuccess = () => resolve(keys.result);
  };
})"""
FORGET_VIEWS = """Object.keys(localStorage)
  .filter((key) => key.includes(".views")).forEach((key) => delete localStorage[key])"""
DAY = 86_400


def logged(page):
    return {key[0] for name in LOG for key in page.evaluate(KEYS, name)}


@pytest.fixture
def released(site, open_page):
    """`released(days)` is My games on that release's device, so many days after it was last used."""

    def released(days):
        site.refuses = lambda path: path == "files.json"  # never saved, so no game is dealt beforehand
        page = open_page(f"{site.url}server.json", "desktop", allow="ERR_EMPTY_RESPONSE")
        page.evaluate(RESTORE, [ENTRIES, LOG])
        page.clock.set_system_time(TABLES[0]["updated"] / 1000 + days * DAY)
        page.goto(f"{site.url}#/games")
        return page

    return released


def test_it_opens_whole_and_what_is_removed_leaves_no_row(site, released):
    page = released(days=0)
    assert json.loads(export_file(page)) == EXPORT
    page.goto(f"{site.url}#/score")
    expect(page.locator(".score-totals b")).to_have_text(["+25", "−20", "−5"])

    # A rematch at the oldest table, whose first match is in the log as well.
    oldest = TABLES[-1]["id"]
    page.goto(f"{site.url}#/t/{oldest}")
    page.get_by_role("button", name="Rematch").click(timeout=180_000)
    page.locator(CAN_MOVE).wait_for()
    second = "(await import(new URL('static/device/pruning.js', location.href))).forgetMatchAt(id, 1)"
    page.evaluate(f"async (id) => {second}", oldest)
    assert [key[1:] for key in page.evaluate(KEYS, "checkpoints") if key[0] == oldest] == [[2, 1]]
    assert sum(key[0] == oldest for key in page.evaluate(KEYS, "rows")) < 25
    page.evaluate(FORGET_VIEWS)
    page.reload()
    assert play_any_move(page)

    page.goto(f"{site.url}#/games")
    for left in reversed(range(len(EXPORT["matches"]))):
        press(page, "Remove this match")
        press(page, "Remove")
        expect(page.locator(".past-match")).to_have_count(left)
    removed = {match["id"].partition("/")[0] for match in EXPORT["matches"]}
    wait_for(lambda: logged(page) == {table["id"] for table in TABLES} - removed)
    assert {table["id"] for table in stored_data(page, "tables")} == logged(page)


def test_finished_logs_go_after_a_week_and_an_unfinished_match_goes_on(site, released):
    page = released(days=8)
    wait_for(lambda: logged(page) == {UNFINISHED})
    assert json.loads(export_file(page)) == EXPORT
    assert [table["id"] for table in stored_data(page, "tables")] == [UNFINISHED]
    page.click(".brand")
    page.locator(".unfinished a").click()
    page.locator(CAN_MOVE).wait_for(timeout=180_000)
    expect(page.locator("h1.round")).to_contain_text("Round 2")
