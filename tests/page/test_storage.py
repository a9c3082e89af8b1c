"""Browser storage: what the first release wrote, two tabs at once, and a browser that will not keep it."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import stored_data
from tests.support.friends import plain_url, press
from tests.support.server import wait_for

RELEASED = Path(__file__).parents[1] / "fixtures/browser-1"
DEVICES = json.loads((RELEASED / "localStorage.json").read_text(encoding="utf-8"))
OPEN_LIST = "import('./static/device/store.js').then(({ store }) => { window.list = store('list', []) })"
REFUSE = "IDBObjectStore.prototype.put = () => { throw new DOMException('full', 'QuotaExceededError') }"


@pytest.fixture
def released(server, open_page):
    def released(device, route):
        entries = [{"name": name, "value": value} for name, value in DEVICES[device].items()]
        state = {"origins": [{"origin": server.url, "localStorage": entries}]}
        return open_page(f"{server.url}/#/{route}", storage_state=state, allow="status of 404")

    return released


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_bytes()


def test_a_players_phone_opens_whole(server, released):
    was = {name.partition(".")[2]: json.loads(text)["data"] for name, text in DEVICES["player_phone"].items()}
    page = released("player_phone", "games")
    expect(page.locator(".past-match")).to_have_count(len(was["games"]))
    exported = json.loads(downloaded(page, "Export"))
    assert (exported["matches"], exported["puzzles"]) == (was["games"], was["puzzles"])

    page.goto(server.url)
    expect(page.locator(".unfinished b")).to_have_text(["master, Luna, and Comet"])
    assert stored_data(page, "tables") == was["tables"]
    page.click("#custom")
    expect(page.get_by_role("radio", name="3")).to_be_checked()
    expect(page.get_by_label("Your name")).to_have_value("master")
    expect(page.get_by_label("Rounds")).to_have_value("5")
    expect(page.get_by_label("Seat 2").first).to_have_value("tips")


def test_a_familys_scores_open_and_export_as_they_did(released):
    page = released("family_scorekeeper_phone", "score")
    expect(page.locator(".score-totals b")).to_have_text(["0", "−1", "+1"])
    expected = (RELEASED / "scorekeeper.csv").read_bytes()
    assert downloaded(page, "Export CSV") == expected
    assert downloaded(page, "CSV with semicolons") == expected.replace(b",", b";")


def test_a_released_export_and_released_links_open(server, released):
    page = released("family_scorekeeper_phone", "games")
    page.locator("[type=file]").set_input_files(RELEASED / "my-games.json")
    expect(page.locator(".past-match")).to_have_count(2)
    was, now = json.loads((RELEASED / "my-games.json").read_bytes()), json.loads(downloaded(page, "Export"))
    assert (now["matches"], now["puzzles"]) == (was["matches"], was["puzzles"])

    _, review, deal = (RELEASED / "links.txt").read_text().splitlines()
    page.goto(f"{server.url}/{review}")
    expect(page.get_by_role("heading", level=1)).to_contain_text("17")
    expect(page.get_by_role("slider")).to_have_value("34")
    page.goto(f"{server.url}/{deal}")
    hand = page.locator(".invitation .shown-hand").get_by_role("img")
    expect(hand).to_have_count(7)
    cards = sorted(card.get_attribute("aria-label").replace(" ", "") for card in hand.all())
    assert " ".join(cards) == "003 011 103 111 121 123 133"


def test_two_tabs_that_write_at_once_with_no_lock_lose_nothing(server, open_page):
    first = open_page(f"{plain_url(server)}/#/score")
    second = first.context.new_page()
    second.goto(first.url)
    assert first.evaluate("typeof navigator.locks") == "undefined"
    tabs, start = {"a": first, "b": second}, first.evaluate("Date.now() + 1500")
    for name, tab in tabs.items():
        tab.evaluate(OPEN_LIST)
        # Neither tab hears of the other's writes while its own loop runs.
        script = """([name, start]) => void setTimeout(() => {
          for (let n = 0; n < 100; n++) list.update((items) => [...items, name + n]);
        }, start - Date.now())"""
        tab.evaluate(script, [name, start])
    expected = sorted(f"{name}{n}" for name in tabs for n in range(100))
    wait_for(lambda: all(sorted(stored_data(tab, "list") or []) == expected for tab in tabs.values()))


def test_a_write_from_a_tab_that_had_not_seen_ours_is_merged(server, open_page):
    first = open_page(f"{server.url}/#/score")
    second = first.context.new_page()
    second.goto(first.url)
    first.evaluate(OPEN_LIST)
    first.clock.install()
    first.clock.pause_at(first.evaluate("Date.now() / 1000 + 60"))
    first.evaluate("list.update((items) => [...items, 'ours'])")
    theirs = json.dumps({"version": 1, "data": ["theirs"], "by": {"other": 1}})
    second.evaluate("(text) => localStorage['space-dominoes.list'] = text", theirs)
    wait_for(lambda: stored_data(second, "list") == ["theirs", "ours"])


def test_a_refusal_is_told_and_nothing_unreadable_is_written_over(server, open_page):
    page = open_page(f"{server.url}/#/score")
    page.evaluate(OPEN_LIST)
    add = "list.update((items) => [...items, 1])"
    page.evaluate("localStorage['space-dominoes.list'] = '{\"version\": 1, \"data\": [7'")
    assert page.evaluate(add) is True
    assert page.evaluate("localStorage['space-dominoes.list.damaged']").endswith("[7")

    page.evaluate("localStorage['space-dominoes.list'] = JSON.stringify({ version: 9, data: [9] })")
    assert (page.evaluate(add), stored_data(page, "list")) == (False, [9])
    expect(page.locator(".toast.bad")).to_contain_text("not saving")

    page.reload()
    page.evaluate(f"() => {{ {REFUSE} }}")
    press(page, "Start scoring")
    expect(page.locator(".toast.bad")).to_contain_text("not saving")
    expect(page.locator(".score-totals b")).to_have_text(["0", "0"])


@pytest.mark.parametrize("granted", [True, False])
def test_it_asks_to_be_kept_and_says_when_that_is_not_granted(released, granted):
    page = released("player_phone", "rules")
    page.evaluate(
        "(yes) => void (navigator.storage.persist = async () => (window.asked = true) && yes)", granted
    )
    page.evaluate("location.hash = '#/games'")
    page.wait_for_function("() => window.asked")
    expect(page.locator(".keeping")).to_be_visible(visible=not granted)
