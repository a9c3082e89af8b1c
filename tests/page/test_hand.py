"""The hand helps a player think."""

from playwright.sync_api import expect

from space_dominoes import Round
from tests.support.browser import check_accessible
from tests.support.browser_table import card, hand, moves
from tests.support.friends import press
from tests.support.rounds import laid_out, random_play

RUN = laid_out("132 113 112 102 000 333 233", "001 002 003 012 013 020 021", starter="223", stock="101")


def values(page, selector, name="data-card"):
    return set(
        page.locator(selector).evaluate_all("(all, name) => all.map((e) => e.getAttribute(name))", name)
    )


def drag(page, source, target):
    source.hover()
    page.mouse.down()
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=4)


def test_a_card_picked_up_shows_its_places_and_what_could_follow_and_plays_nothing(server, sit):
    page = sit(RUN)
    legal = RUN.legal_moves()
    expect(page.locator(".hand .fits")).to_have_count(len({move.card for move in legal if move.card}))
    assert values(page, ".fits.double") == {move.card for move in legal if move.kind == "double"}

    card(page, "233").tap()
    assert values(page, ".place", "data-move") == {"L-233", "R=233", "R-332"}
    for place in page.locator(".place").all():
        place.click(trial=True)
    check_accessible(page)

    card(page, "132").tap()
    after = [move for move in RUN.play("R=231").legal_moves() if move.end == "R"]
    assert values(page, "[data-follows]") == {move.card for move in after}
    assert values(page, '[data-follows="double"]') == {"113"}
    assert moves(server, page) == []


def test_cards_are_turned_moved_and_dragged_to_an_end_and_a_reload_keeps_them_so(sit):
    page = sit(RUN, size="desktop")
    for name in ("132", "132", "113", "113"):
        card(page, name).click()
    drag(page, card(page, "132"), page.locator(".hand-slot").nth(8))
    page.mouse.up()
    drag(page, card(page, "113"), page.locator(".hand-slot").nth(9))
    page.mouse.up()
    card(page, "000").press("Shift+ArrowRight")
    arranged = ["102", "000", "112", None, None, "233", "333", None, "231", "311", *[None] * 4]
    assert hand(page) == arranged
    expect(page.locator("[data-joins]")).to_have_count(2)
    page.reload()
    card(page, "000").wait_for()
    assert hand(page) == arranged

    drag(page, card(page, "132"), page.locator('[data-end="R"]'))
    page.mouse.up()
    expect(page.locator('[data-end="R"]')).to_have_attribute("aria-label", "The right end: 3 1")

    same_deal = sit(RUN)
    key = "Object.keys(localStorage).find((key) => key.endsWith('.hands'))"
    same_deal.evaluate(f"(kept) => localStorage[{key}] = kept", page.evaluate(f"localStorage[{key}]"))
    same_deal.reload()
    card(same_deal, "000").wait_for()
    assert hand(same_deal)[:7] == sorted(RUN.hands[0])


def test_the_unseen_cards_are_the_other_hand_once_the_stock_is_empty_and_one_setting_ends_the_aids(sit):
    rounds = random_play(Round.deal(players=2, seed=1, dealer=1))
    round = next(each for each in rounds if not each.stock and each.turn == 0 and each.legal_moves()[0].card)
    page = sit(round)
    press(page, "Cards not yet seen")
    expect(page.get_by_role("dialog")).to_contain_text("this is your opponent's hand")
    assert values(page, ".unseen-cards .card", "aria-label") == {" ".join(each) for each in round.hands[1]}
    press(page, "Close")

    marked = page.locator(".hand").screenshot()
    press(page, "Settings")
    page.get_by_label("Bare deck").check()
    press(page, "Close")
    expect(page.locator(".unseen")).to_be_hidden()
    assert page.locator(".hand").screenshot() != marked
    page.reload()
    card(page, round.hands[0][0]).wait_for()
    assert not any("fits" in label for label in values(page, ".hand button", "aria-label"))
