"""Every control can be reached on a small phone, upright or sideways, and with text at 200%."""

from pathlib import Path

import pytest

from space_dominoes import Round
from tests.support.friends import press, seat_two, start
from tests.support.reach import SMALL, unreachable, unreachable_at_any_text_size
from tests.support.rounds import played, random_play
from tests.support.tutorial import STEPS, take_step

_, REVIEW, DEAL = (Path(__file__).parents[1] / "fixtures/browser-1/links.txt").read_text().splitlines()
# A screen is its address, what to click there if anything, and something that shows once it is drawn.
SCREENS = [
    ("#/", "#play"),
    ("#/", "#custom", "dialog [type=radio][name] >> nth=3", "dialog .setup"),
    ("#/", "#top > button >> nth=-1", "dialog .choice"),
    ("#/ladder", ".rungs"),
    ("#/daily", ".calendar"),
    ("#/drawing", ".hand.active"),
    ("#/rules", "h1"),
    ("#/friends", "summary", "select"),
    ("#/tournament", ".plan"),
    ("#/games", ".transfer"),
    ("#/open", "summary", "textarea"),
    ("#/guide", "[data-chapter]"),
    ("#/puzzles", ".shelf summary", ".shelf a"),
    ("#/puzzles", ".shelf summary", ".shelf a", ".hand.active"),
    ("#/score", "[type=radio] >> nth=3", "form"),
    ("#/score", "form .primary", ".score-totals"),
    ("#/score", ".primary.big", ".score-entry"),
    ("#/score", ".primary.big", ".score-hand button", ".score-deck"),
    (REVIEW, ".numbers summary", ".account"),
    (DEAL, ".invitation"),
    ("#/t/none", "[role=alert]"),
]


def test_the_check_notices_a_control_that_is_cut_off_or_covered(server, open_page):
    page = open_page(f"{server.url}/#/friends")
    page.locator("form").evaluate("(form) => Object.assign(form.style, { height: '60px', overflow: 'clip' })")
    assert all("Open a table" in str(faults) for faults in map(unreachable(page).get, SMALL))


@pytest.mark.parametrize("language", ["es", pytest.param("en", marks=pytest.mark.full)])
def test_every_screen(server, open_page, language):
    page = open_page(server.url, language=language)
    found = {}
    for route, *clicks, drawn in SCREENS:
        page.goto("about:blank")
        page.goto(f"{server.url}/{route}")
        for selector in clicks:
            page.locator(selector).first.click()
        page.locator(drawn).first.wait_for()
        found[route, *clicks] = unreachable_at_any_text_size(page)
    assert not (faults := {screen: each for screen, each in found.items() if each}), str(faults)


@pytest.mark.full
def test_each_lesson_of_the_tutorial(server, open_page):
    page = open_page(f"{server.url}/#/tutorial", language="es")
    for step in STEPS:
        page.locator(".board:not(.settling) :is(.hand.active, .undo[aria-disabled=false])").first.wait_for()
        assert unreachable_at_any_text_size(page) == {}, step
        take_step(page, step)
    page.locator("#first-match").wait_for()
    assert unreachable_at_any_text_size(page) == {}


def test_the_fullest_table_its_menu_and_its_result(sit):
    full_hand = played(Round.deal(players=5, seed=2, dealer=4), ["draw"] * 8)
    page = sit(full_hand, ["me"] * 5, language="es", table={"rounds": 20})
    page.locator(".handover button").wait_for()
    assert unreachable_at_any_text_size(page) == {}
    page.click(".handover button")
    page.locator(".hand .fits").first.click()
    assert unreachable_at_any_text_size(page) == {}
    page.click(".tools > button")
    page.locator("dialog[open]").wait_for()
    assert unreachable_at_any_text_size(page) == {}

    page = sit(random_play(full_hand)[-1], language="es", table={"rounds": 20})
    page.locator(".deal-tick").wait_for()
    assert unreachable_at_any_text_size(page) == {}


def test_a_lobby_and_a_table_of_friends(server, open_page):
    ana, luis, _ = seat_two(server, open_page, Rounds="20", **{"Turn clock": "180"})
    ana.get_by_text("Change the points").click()
    assert [unreachable_at_any_text_size(ana), unreachable_at_any_text_size(luis)] == [{}, {}]
    start(ana)
    press(ana, "ES: Español")
    ana.get_by_role("button", name="Reaccionar").wait_for()
    assert unreachable_at_any_text_size(ana) == {}
    press(ana, "En la mesa")
    assert unreachable_at_any_text_size(ana) == {}
