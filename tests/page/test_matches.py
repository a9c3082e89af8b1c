"""Whole matches, from the home page to the rematch, played as a person plays them."""

import re

import pytest
from playwright.sync_api import expect

from space_dominoes import Record
from tests.support.browser import CAN_MOVE, ROUND_OVER, check_accessible, play_any_move, play_move
from tests.support.browser_table import stored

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


def case(players, size, language, length, *marks):
    return pytest.param(players, size, language, length, marks=marks)


@pytest.mark.parametrize(
    ("players", "size", "language", "length"),
    [
        case(2, "phone", "es", 1),
        case(5, "desktop", "en", 1),
        case(2, "desktop", "en", 50, pytest.mark.full),
        case(5, "phone", "es", 3, pytest.mark.full),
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
    expect(page.locator(".settling")).to_have_count(0)
    page.keyboard.press("Enter")


def play_by_keyboard(page):
    page.locator(f"{CAN_MOVE}, {ROUND_OVER}").first.wait_for()
    if page.locator(ROUND_OVER).count():
        return False
    if page.locator(".hand .fits").count():
        tab_to(page, ".hand button", "Shift+Tab")
        while not page.locator(".fits:focus").count():
            page.keyboard.press("ArrowRight")
        enter(page)
        page.keyboard.press("ArrowLeft")
        expect(page.locator(".place:focus")).to_be_visible()
    else:
        tab_to(page, ".stock")
    enter(page)
    return True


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


def test_a_match_across_a_server_restart_and_a_reload(start_server, open_page):
    server = start_server()
    page = open_page(server.url, allow=r"ERR_CONNECTION|ERR_EMPTY_RESPONSE|WebSocket")
    set_up(page, "en", players=2, length=1)
    play_move(page, "draw")
    expect(page.locator(".hand button")).to_have_count(8)
    server.kill()
    play_move(page, "draw")
    server.start()
    expect(page.locator(".hand button")).to_have_count(9)

    page.goto(server.url)
    page.get_by_role("link", name=re.compile("Astronaut and Comet")).click()
    expect(page.locator(".hand button")).to_have_count(9)
    play_match(page)
    check_final_score(server, page)
