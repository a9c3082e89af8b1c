"""What can be done before Python has arrived, or started."""

import json

import pytest
from playwright.sync_api import expect

from space_dominoes.words import say
from tests.support.browser import CAN_MOVE, play_move, stored_data
from tests.support.rounds import laid_out
from tests.support.server import wait_for
from tests.support.static_site import HOLD_PYTHON, NO_NETWORK, finish_round, open_table, wait_until_saved
from tests.support.tutorial import STEPS, take_step

HAND = ".hand button"
NOTE_WAITING = """new MutationObserver(() => {
  window.waited ||= Boolean(document.querySelector(".python-wait, .connecting"));
}).observe(document, { childList: true, subtree: true })"""


def dealt_ahead(page, wish):
    """The id of the game that waits, once its request has `wish` in it."""
    return wait_for(lambda: wish in (game := stored_data(page, "dealt") or {}).get("wish", "") and game["id"])


def visit_later(page, url):
    """A new tab, whose Python starts only at `go()`."""
    later = page.context.new_page()
    page.close()
    later.add_init_script(HOLD_PYTHON)
    later.goto(url)
    return later


def test_the_tutorial_is_taken_while_python_is_still_downloading(site, open_page):
    site.refuses = lambda path: path.startswith("python/")
    page = open_page(site.url, allow=NO_NETWORK)
    page.evaluate(NOTE_WAITING)
    page.get_by_role("link", name="Teach me").click()
    for step in STEPS:
        take_step(page, step)
    page.locator("#first-match").wait_for()
    assert site.refused
    assert page.evaluate("waited") is False

    page.click("#first-match")
    expect(page.locator(".python-wait")).to_be_visible()
    site.refuses = lambda path: False
    page.locator(f".felt {CAN_MOVE}").wait_for()


@pytest.mark.full
def test_a_later_visit_shows_a_new_game_and_a_saved_one_before_python_has_started(site, open_page):
    page = open_page(site.url, allow=NO_NETWORK)
    wait_until_saved(page)
    id = dealt_ahead(page, "bot:novice")
    page = visit_later(page, site.url)
    expect(page.locator("#play")).to_contain_text(say("home.against", name="Comet"))
    expect(page.locator(".unfinished li")).to_have_count(0)
    assert not stored_data(page, "tables")

    page.click("#play")
    expect(page.locator(f"{CAN_MOVE} button")).to_have_count(7)
    assert page.url.endswith(id)
    play_move(page, "draw")
    expect(page.locator(".python-wait")).to_be_visible()
    page.evaluate("go()")
    expect(page.locator(HAND)).to_have_count(8)
    expect(page.locator(".python-wait")).to_have_count(0)

    page = visit_later(page, site.url)
    page.click("#play")
    expect(page.locator(f"{CAN_MOVE} button")).to_have_count(8)
    page.evaluate("go()")
    finish_round(page)
    expect(page.locator(".result")).to_contain_text("Deal checked")
    assert dealt_ahead(page, "bot:novice") != id
    assert [table["id"] for table in stored_data(page, "tables")] == [id]


@pytest.mark.full
def test_a_game_dealt_beforehand_follows_the_name_and_the_ladder_and_is_not_pruned(site, open_page):
    page = open_page(site.url, allow=NO_NETWORK)
    wait_until_saved(page)
    first = dealt_ahead(page, say("home.astronaut"))
    page.evaluate("""async () => {
      const { saveSettings } = await import(new URL("static/device/settings.js", location.href));
      saveSettings({ name: "Ana" });
    }""")
    page.click("#play")
    expect(page.locator(".felt")).to_contain_text("Ana")
    assert first not in page.url
    dealt_ahead(page, "Ana")

    won = {"id": "t/1", "date": 1, "level": "novice", "won": True, "rated": True}
    page.evaluate(
        "(text) => (localStorage['space-dominoes.ladder'] = text)", json.dumps({"version": 1, "data": [won]})
    )
    page.reload()
    id = dealt_ahead(page, "bot:hasty")
    assert stored_data(page, "ladder") == [won]
    assert len(stored_data(page, "tables")) == 1

    page.clock.set_system_time(page.evaluate("Date.now() / 1000") + 30 * 86_400)
    page.evaluate("import(new URL('static/device/pruning.js', location.href)).then((m) => m.pruneLogs())")
    logged = "import(new URL('static/device/log.js', location.href)).then((m) => m.loggedTables())"
    assert {table["id"] for table in page.evaluate(logged)} == {id, page.url.rpartition("/")[2]}


@pytest.mark.full
def test_a_draft_is_made_before_python_has_started_and_a_removed_table_leaves_no_view(site, open_page):
    page = open_page(site.url, allow=NO_NETWORK)
    open_table(page, laid_out("231 310 102 023 233 330 303", "", starter="223"), "me", "bot:tips")
    page.locator(CAN_MOVE).wait_for()
    id = page.url.rpartition("/")[2]
    page = visit_later(page, page.url)
    for move in ("R=231", "R=310"):
        play_move(page, move)
    page.click(".undo")
    expect(page.locator(HAND)).to_have_count(6)
    expect(page.locator(".python-wait")).to_have_count(0)

    page.click(".brand")
    forget = "(id) => import(new URL('static/device/pruning.js', location)).then((m) => m.forgetTable(id))"
    page.evaluate(forget, id)
    assert stored_data(page, "views") == []
