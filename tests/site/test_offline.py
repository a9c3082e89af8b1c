"""After one visit the whole game works with no network, and a new version arrives whole or not at all."""

import datetime
import json
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from space_dominoes import Rules
from space_dominoes.records.code import round_from_code
from space_dominoes.words import say
from tests.support.browser import CAN_MOVE, ROUND_OVER, check_accessible, play_move
from tests.support.browser_host import BrowserHost
from tests.support.static_site import NO_NETWORK, choose_match, finish_round, publish, wait_until_saved
from tests.support.tutorial import solve

HAND = ".hand button"


def solve_a_puzzle(page):
    client = BrowserHost(page).client
    id = client.get(f"/api/_page/puzzles?date={datetime.date.today()}").json()["daily"]
    page.evaluate("(id) => (location.hash = `#/puzzles/${id}`)", id)
    solve(client, page, id)
    expect(page.get_by_role("link", name="Next puzzle")).to_be_visible()


def test_a_match_against_master_its_review_and_a_puzzle_with_the_file_server_stopped(site, open_page):
    page = open_page(site.url, allow=NO_NETWORK)
    wait_until_saved(page)
    check_accessible(page)
    site.stop()
    page = page.context.new_page()
    page.context.pages[0].close()
    page.goto(site.url)

    choose_match(page, "master", target=1)
    finish_round(page)
    while not page.locator(".result .final").count():
        page.click("#onward")
        page.locator(ROUND_OVER).wait_for(state="detached")
        finish_round(page)
    page.locator('.result a[href^="#/review"]').first.click()
    expect(page.locator(".review-grade")).to_be_visible(timeout=300_000)
    solve_a_puzzle(page)


@pytest.mark.full
def test_every_screen_opens_offline_in_both_languages(site, open_page):
    page = open_page(site.url, allow=NO_NETWORK)
    wait_until_saved(page)
    site.stop()
    page.get_by_role("button", name="Español").click()
    expect(page.locator("html")).to_have_attribute("lang", "es")
    for route in (
        "rules",
        "tutorial",
        "drawing",
        "puzzles",
        "games",
        "guide",
        "open",
        "friends",
        "ladder",
        "daily",
        "score",
    ):
        page.goto("about:blank")
        page.goto(f"{site.url}#/{route}")
        heading = page.locator("main h1:not(.connecting), .tools h1").first
        expect(heading).not_to_have_text(say("app.failed", "es"))
        expect(page.locator(".home-page")).to_have_count(0)
    expect(page.get_by_role("heading", level=1)).to_have_text("Anotador")


@pytest.mark.full
def test_a_download_that_breaks_off_resumes_even_after_a_reload(site, open_page):
    parts = [path.name for path in site.folder.glob("python/*.bin")]

    def sent_parts():
        return [path for path in site.sent if path.endswith(".bin")]

    site.refuses = lambda path: path.endswith(".bin") and len(sent_parts()) >= 5
    page = open_page(site.url, allow=NO_NETWORK)
    page.click("#play")
    expect(page.locator(".python-wait")).to_contain_text("The download has stopped at")
    check_accessible(page)
    page.reload()
    site.refuses = lambda path: path.endswith(".bin") and len(sent_parts()) >= len(parts) - 5
    expect(page.get_by_role("button", name="Saving paused at")).to_be_visible()
    page.click("#play")
    play_move(page, "draw")
    site.refuses = lambda path: False
    page.goto(f"{site.url}#/")
    wait_until_saved(page)
    assert Counter(sent_parts()) == {f"python/{name}": 1 for name in parts}


@pytest.mark.full
def test_an_update_is_whole_waits_for_the_player_and_keeps_the_game(site, open_page):
    page = open_page(site.url, allow=NO_NETWORK)
    wait_until_saved(page)
    page.click("#play")
    play_move(page, "draw")
    expect(page.locator(HAND)).to_have_count(8)
    table = page.url

    publish(site)
    site.sent.clear()
    site.refuses = lambda path: path.endswith("scorekeeper.json")
    with page.context.expect_event("requestfailed", lambda request: "scorekeeper.json" in request.url):
        page.reload()
    page.goto("about:blank")
    page.goto(site.url)
    expect(page.get_by_text(say("home.unofficial"))).to_be_visible()

    page.goto(table)
    page.evaluate("window.undisturbed = true")
    site.refuses = lambda path: False
    other = page.context.new_page()
    other.goto(site.url)
    other.get_by_role("button", name="Update").click()
    other.get_by_role("dialog").get_by_role("button", name="Update").click()
    expect(other.get_by_text("Close the game's other tabs first.")).to_be_visible()
    play_move(page, "draw")
    expect(page.locator(HAND)).to_have_count(9)
    assert page.evaluate("window.undisturbed")
    game = json.loads((site.folder / "data/bundles.json").read_bytes())["core"][0]
    assert {path for path in site.sent if path.startswith("python/")} <= {part["path"] for part in game}

    page.goto(f"{site.url}licences.txt")
    site.stop()
    other.get_by_role("dialog").get_by_role("button", name="Update").click()
    expect(other.get_by_text("New!")).to_be_visible()
    other.goto(f"{site.url}#/score")
    expect(other.get_by_role("heading", name="New!")).to_be_visible()
    other.goto(table)
    expect(other.locator(f"{CAN_MOVE} button")).to_have_count(9)


@pytest.mark.full
def test_three_play_to_100_without_drawing_by_choice_and_review_it(site, open_page):
    page = open_page(site.url, allow=NO_NETWORK)
    wait_until_saved(page)
    site.stop()
    page.click("#custom")
    page.get_by_role("radio", name="3").check()
    page.get_by_label("Seat 2").first.select_option("master")
    page.get_by_label("Points to win").fill("100")
    expect(page.get_by_label("Rounds")).to_have_value("null")
    page.click("dialog summary")
    page.get_by_label("Drawing from the stock").select_option("false")
    page.get_by_role("button", name="Deal", exact=True).click()
    expect(page.get_by_text("First to 100")).to_be_visible()
    finish_round(page)
    while not page.locator(".result .final").count():
        page.click("#onward")
        page.locator(ROUND_OVER).wait_for(state="detached")
        finish_round(page)
    assert (
        max(int(score.replace("−", "-")) for score in page.locator(".result td b").all_inner_texts()) >= 100
    )
    page.locator('.result a[href^="#/review"]').first.click()
    expect(page.locator(".review-grade")).to_be_visible(timeout=300_000)
    code = max(re.findall(r"\w+", page.url), key=len)
    assert round_from_code(code).rules == Rules(draw_by_choice=False)
