"""A turn is a draft until it ends."""

import pytest
from playwright.sync_api import expect

from space_dominoes import Round
from tests.support.browser import CAN_MOVE, check_accessible, play_move, stop_time
from tests.support.browser_table import card, hand, moves
from tests.support.friends import press
from tests.support.rounds import laid_out, random_play
from tests.support.server import wait_for

RUN = laid_out("132 113 112 102 000 333 233", "001 002 003 012 013 020 021", starter="223", stock="101")
ONE_DOUBLE = laid_out("132 000 003 010 020 030 303", "", starter="223")
DRAFTS = """async (cases) => {
  const { withDraft } = await import("/static/board/draft.js");
  return cases.map((each) => withDraft(...each)).map(({ legal, ends }) => [legal.sort(), ends]);
}"""


def test_the_page_offers_in_a_draft_exactly_what_the_rules_would(server, open_page):
    cases, expected = [], []
    for seed in range(30):
        began = None
        for round in random_play(Round.deal(players=2 + seed % 4, seed=seed)):
            if not round.linked:
                began = round
            elif not round.over:
                draft = [str(move) for _, move in round.history[len(began.history) :]]
                cases.append([began.view(began.turn).to_request(), draft])
                ends = dict(zip("LR", (f"{inner}{outer}" for inner, outer in round.ends), strict=True))
                expected.append([sorted(round.legal_moves()), ends])
    page = open_page(server.url)
    page.locator("#play").wait_for()
    assert len(cases) > 100
    assert page.evaluate(DRAFTS, cases) == expected


def test_doubles_stay_on_this_screen_survive_a_reload_and_go_as_one_turn(server, sit):
    page = sit(RUN)
    expect(page).to_have_title("● Your turn · Space Dominoes")
    slots = hand(page)
    for move in ("R=231", "R=311", "R=112"):
        play_move(page, move)
    expect(page.locator('[data-move="draw"]')).to_be_hidden()
    page.reload()
    expect(page.locator('[data-end="R"]')).to_have_attribute("aria-label", "The right end: 1 2")
    check_accessible(page)
    for _ in range(3):
        press(page, "Undo")
    assert (hand(page), moves(server, page)) == (slots, [])

    play_move(page, "R=231")
    play_move(page, "L-201")
    assert wait_for(lambda: moves(server, page))[:2] == ["R=231", "L-201"]
    expect(page.locator("#announcer")).to_contain_text("Ana: Single link at the left end: 2 0 1.")
    expect(page.locator("#announcer")).to_contain_text("You take 1 0 1.")
    kept = [
        (before, now) for before, now in zip(slots, hand(page), strict=True) if before not in ("132", "102")
    ]
    assert all(before == now for before, now in kept)


def test_a_run_that_can_go_no_further_waits(server, sit):
    page = sit(ONE_DOUBLE)
    stop_time(page)
    play_move(page, "R=231")
    page.clock.run_for(20_000)
    expect(page.locator(".prompt")).to_contain_text("Nothing else fits")
    assert moves(server, page) == []
    page.locator(".actions .primary[data-move]").click()
    assert wait_for(lambda: moves(server, page))[:2] == ["R=231", "stop"]


def test_a_draw_is_never_undone(server, sit):
    page = sit(RUN)
    play_move(page, "draw")
    expect(card(page, "101")).to_be_visible()
    expect(page.locator(".undo")).to_be_disabled()


def test_when_the_clock_runs_out_the_draft_is_laid_and_the_turn_goes_on(server, sit):
    page = sit(RUN, table={"turn_seconds": 600})
    page.clock.install()
    page.reload()
    play_move(page, "R=231")
    page.clock.fast_forward(601_000)
    assert wait_for(lambda: moves(server, page)) == ["R=231"]
    play_move(page, "R=311")
    play_move(page, "stop")
    wait_for(lambda: moves(server, page)[:3] == ["R=231", "R=311", "stop"])


@pytest.mark.parametrize("how", ["double click", "held key"])
def test_a_repeated_press_draws_one_card(server, sit, how):
    page = sit(RUN, size="desktop", fast=False)
    stop_time(page)
    if how == "double click":
        page.locator(".stock").dblclick(delay=100)
    else:
        page.locator(".stock").focus()
        page.keyboard.down("Enter")
    page.clock.resume()
    expect(card(page, "101")).to_be_visible()
    page.locator(CAN_MOVE).wait_for()
    if how == "held key":
        page.keyboard.down("Enter")
    page.locator(CAN_MOVE).wait_for()
    assert moves(server, page) == ["draw"]


def test_a_draft_is_made_and_undone_by_keyboard_and_told_aloud(sit):
    page = sit(RUN, size="desktop")
    page.locator(CAN_MOVE).wait_for()
    card(page, "132").press("Enter")
    expect(page.locator(".chain.settling")).to_have_count(0)
    expect(page.locator('[data-move="R=231"]')).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("the right end is 3 1")
    page.keyboard.press("Backspace")
    expect(card(page, "132")).to_be_visible()
    expect(page.locator(".hand :focus")).to_have_count(1)
