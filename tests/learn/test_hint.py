"""Hints at the table."""

from itertools import count

from playwright.sync_api import expect

from space_dominoes import Round
from space_dominoes.coach._choices import Choices
from space_dominoes.coach.hint import hint
from space_dominoes.service._lessons import DRAWING
from space_dominoes.words import say
from tests.support.browser import CAN_MOVE, check_accessible, play_move
from tests.support.browser_table import moves
from tests.support.rounds import laid_out
from tests.support.tutorial import step_through

SEVEN_IN_A_ROW = laid_out("231 310 102 023 233 330 303", "", starter="223")
PLANNED = ".hand [data-order]"


def take_the_lesson(page, language):
    for said, run in (("why", 3), ("bridge", 6)):
        expect(page.locator(".prompt")).to_have_text(say(f"drawing.{said}", language))
        expect(page.locator(PLANNED)).to_have_count(run)
        play_move(page, "draw")
    for left in range(9, 0, -1):
        expect(page.locator(".hand [data-card]")).to_have_count(left)
        page.locator(".board:not(.settling) .place").click()


def test_a_hint_is_a_draft_to_step_through_and_undo_until_it_is_left(server, sit):
    page = sit(SEVEN_IN_A_ROW, language="es", allow="ERR_TIMED_OUT")
    page.route("**/hint", lambda route: route.abort("timedout"), times=1)
    page.locator(CAN_MOVE).wait_for()
    with page.expect_response("**/hint") as answer:
        page.get_by_role("button", name="Pista").click()
    given = answer.value.json()
    expect(page.locator(PLANNED)).to_have_count(7)
    reasons = " ".join(say(reason["code"], "es", **reason["params"]) for reason in given["reasons"])
    expect(page.locator(".prompt")).to_have_text(reasons)
    expect(page.locator("#announcer")).to_contain_text("El mejor turno: Conexión doble")
    check_accessible(page)

    step_through(page, given["moves"][:3])
    assert moves(server, page) == []
    play_move(page, given["moves"][0])
    expect(page.locator(PLANNED)).to_have_count(6)
    play_move(page, "stop")
    page.locator(".board:has(.finish[hidden]) .hand.active").wait_for()
    expect(page.locator(PLANNED)).to_have_count(0)


def test_there_is_no_hint_when_another_person_plays(sit):
    page = sit(SEVEN_IN_A_ROW, seats=["me", "me"])
    page.get_by_role("button", name="Show my cards").click()
    play_move(page, "R=231")
    page.locator(CAN_MOVE).wait_for()
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)


def test_a_hint_to_draw_follows_the_language_and_offers_the_lesson_which_leads_back(sit):
    rounds = (Round.deal(2, seed, dealer=1) for seed in count())
    round = next(r for r in rounds if len(r.legal_moves()) > 1 and hint(r.view(0))["moves"] == ("draw",))
    page = sit(round)
    game = page.url
    page.locator(CAN_MOVE).wait_for()
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".prompt")).to_contain_text("Draw a card: ")
    page.click("#language")
    expect(page.locator(".prompt")).to_contain_text("Toma una carta: ")
    check_accessible(page)

    page.get_by_role("link", name=say("hint.lesson", "es")).click()
    take_the_lesson(page, "es")
    page.get_by_role("link", name=say("drawing.back", "es")).click()
    page.wait_for_url(game)
    page.locator(CAN_MOVE).wait_for()
    page.get_by_role("button", name="Pista").click()
    expect(page.locator(".prompt")).to_contain_text("Toma una carta: ")
    expect(page.locator(".lesson-offer")).to_have_count(0)


def test_the_lesson_on_drawing_ends_in_a_match(server, open_page):
    page = open_page(f"{server.url}/#/drawing")
    page.set_viewport_size({"width": 360, "height": 512})
    take_the_lesson(page, "en")
    check_accessible(page)
    page.get_by_role("button", name="Try it in a match").click()
    page.locator(f".felt {CAN_MOVE}").wait_for()


def test_the_lesson_on_drawing_counts_its_runs_truly():
    assert [Choices(round.view(0)).longest for round in DRAWING.rounds()[:3]] == [3, 6, 9]
