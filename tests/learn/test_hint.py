"""Hints at the table."""

from playwright.sync_api import expect

from space_dominoes.words import say
from tests.support.browser import CAN_MOVE, check_accessible, play_move
from tests.support.rounds import laid_out

SEVEN_IN_A_ROW = laid_out("231 310 102 023 233 330 303", "", starter="223")


def test_a_hint_lays_the_whole_turn_as_ghosts_until_it_is_left(sit):
    page = sit(SEVEN_IN_A_ROW, language="es", allow="ERR_TIMED_OUT")
    page.route("**/hint", lambda route: route.abort("timedout"), times=1)
    page.locator(CAN_MOVE).wait_for()
    with page.expect_response("**/hint") as answer:
        page.get_by_role("button", name="Pista").click()
    hint = answer.value.json()
    ghosts = page.locator(".chain .ghost")
    expect(ghosts).to_have_count(7)
    reasons = " ".join(say(reason["code"], "es", **reason["params"]) for reason in hint["reasons"])
    expect(page.locator(".prompt")).to_have_text(reasons)
    expect(page.locator("#announcer")).to_contain_text("El mejor turno: Conexión doble")
    check_accessible(page)

    play_move(page, hint["moves"][0])
    expect(ghosts).to_have_count(6)
    play_move(page, "stop")
    page.locator(".board:has(.finish[hidden]) .hand.active").wait_for()
    expect(ghosts).to_have_count(0)


def test_there_is_no_hint_when_another_person_plays(sit):
    page = sit(SEVEN_IN_A_ROW, seats=["me", "me"])
    page.get_by_role("button", name="Show my cards").click()
    play_move(page, "R=231")
    page.locator(CAN_MOVE).wait_for()
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)
