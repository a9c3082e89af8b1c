"""Whole matches, from the home page to the rematch, played as a person plays them."""

import pytest
from playwright.sync_api import expect

from space_dominoes import Record
from tests.support.browser import (
    ROUND_OVER,
    check_accessible,
    next_step,
    play_any_move,
    play_move,
    wait_for_rest_of_table,
)
from tests.support.browser_table import stored
from tests.support.friends import hurry

WORDS = {
    "en": {
        "target": "Points to win",
        "rounds": "Rounds",
        "deal": "Deal",
        "rematch": "Rematch",
        "menu": "Moves",
    },
    "es": {
        "target": "Puntaje para ganar",
        "rounds": "Rondas",
        "deal": "Repartir",
        "rematch": "Revancha",
        "menu": "Jugadas",
    },
}


def set_up(page, language, players, length):
    words = WORDS[language]
    page.click("#custom")
    page.get_by_role("radio", name=str(players)).check()
    if players == 2:
        page.get_by_label(words["target"]).fill(str(length))
    else:
        page.get_by_label(words["rounds"]).select_option(str(length))
    page.get_by_role("button", name=words["deal"], exact=True).click()


def play_match(page, play=play_any_move, onward=lambda page: page.click("#onward")):
    while True:
        while play(page):
            pass
        if page.locator(".result .final").count():
            return
        onward(page)
        page.locator(ROUND_OVER).wait_for(state="detached")


def check_final_score(server, page):
    view = stored(server, page)
    assert view["phase"] == "match_over"
    shown = page.locator(".result td b").all_inner_texts()
    assert [int(score.replace("−", "-")) for score in shown] == view["scores"]
    assert page.locator(".result .card").count() == sum(view["hand_sizes"])
    check_accessible(page)
    return view


@pytest.mark.parametrize(
    ("players", "size", "language", "length"),
    [
        (2, "phone", "es", 1),
        pytest.param(2, "desktop", "en", 50, marks=pytest.mark.full),
        pytest.param(5, "phone", "en", 2, marks=pytest.mark.full),
    ],
)
def test_a_match_by_clicking(server, open_page, players, size, language, length):
    page = open_page(server.url, size, language)
    set_up(page, language, players, length)
    play_match(page)
    view = check_final_score(server, page)

    page.get_by_role("button", name=WORDS[language]["menu"]).click()
    with page.expect_download() as download:
        page.locator(".table-menu > button").first.click()
    page.keyboard.press("Escape")
    assert len(Record.parse(download.value.path().read_text()).rounds) == view["round"]

    page.get_by_role("button", name=WORDS[language]["rematch"]).click()
    expect(page.locator(".seat .score")).to_have_text(["0"] * players)
    assert stored(server, page)["match"] == 2


def tab_to(page, selector, key="Tab"):
    for _ in range(30):
        if page.locator(f"{selector}:focus").count():
            return
        page.keyboard.press(key)
    pytest.fail(f"Tab never reaches {selector}")


def enter(page):
    page.wait_for_function("() => !document.querySelector('.settling')")
    page.keyboard.press("Enter")


def play_by_keyboard(page):
    step = next_step(page)
    if step == "link":
        tab_to(page, ".hand button", "Shift+Tab")
        while not page.locator(".fits:focus").count():
            page.keyboard.press("ArrowRight")
        enter(page)
        page.keyboard.press("ArrowLeft")
        expect(page.locator(".place:focus")).to_be_visible()
        enter(page)
    elif step in ("draw", "stop"):
        press(page, f'.actions [data-move="{step}"]')
    return step != "over"


def press(page, selector):
    page.locator(selector).wait_for()
    tab_to(page, selector)
    enter(page)


def test_a_match_by_keyboard_alone(server, open_page):
    page = open_page(server.url, "desktop")
    press(page, "#custom")
    page.locator("dialog").wait_for()
    tab_to(page, "[type=number]")
    page.keyboard.type("1")
    enter(page)
    play_match(page, play_by_keyboard, lambda page: press(page, "#onward"))
    assert check_final_score(server, page)["target"] == 1
    expect(page.locator("#outcome")).to_be_focused()


def test_a_match_outlasts_a_server_restart_and_play_on_home_resumes_it(start_server, open_page):
    server = start_server()
    page = open_page(server.url, allow=r"ERR_CONNECTION|ERR_EMPTY_RESPONSE|WebSocket")
    set_up(page, "en", players=2, length=1)
    play_move(page, "draw")
    expect(page.locator(".hand button")).to_have_count(8)
    wait_for_rest_of_table(page)
    server.kill()
    play_move(page, "draw")
    server.start()
    expect(page.locator(".hand button")).to_have_count(9)

    table = stored(server, page)["id"]
    page.goto(server.url)
    page.click("#play")
    expect(page.locator(".hand button")).to_have_count(9)
    assert stored(server, page)["id"] == table

    def finish_round(page):
        hurry(server, table, [page])
        page.locator(ROUND_OVER).wait_for()

    play_match(page, finish_round)
    check_final_score(server, page)

    page.goto(server.url)
    page.click("#play")
    expect(page.locator(".hand button")).to_have_count(7)
    assert stored(server, page)["id"] != table
