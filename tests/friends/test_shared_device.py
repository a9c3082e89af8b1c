"""People who pass one device round."""

from playwright.sync_api import expect

from tests.support.browser import CAN_MOVE, check_accessible, play_move
from tests.support.browser_table import hand, moves
from tests.support.friends import press
from tests.support.rounds import laid_out, played


def test_a_hand_is_put_away_when_its_turn_ends_though_bots_move_next(sit):
    page = sit(laid_out("102 333", "", "", starter="223"), ["me", "bot:tips", "me"])
    press(page, "Show my cards")
    page.evaluate("""new MutationObserver(() => {
      const others = document.querySelector(".seat[aria-current=true]:not([data-seat='0'])");
      window.exposed ||= Boolean(others && document.querySelector(".hand [data-card]"));
    }).observe(document.body, { subtree: true, childList: true, attributes: true })""")
    play_move(page, "L-201")
    expect(page.locator(".handover")).to_contain_text("Pass the device")
    assert page.evaluate("window.exposed") is False


def test_each_hand_and_its_draft_are_hidden_until_their_owner_asks(sit):
    opening = laid_out("132 102 233 000 011 010 333", "001 002 003 012 013 020 021", starter="223")
    page = sit(opening, ["me", "me"])
    expect(page.locator(".handover")).to_contain_text("Pass the device to Ana")
    assert not any(hand(page))
    check_accessible(page)
    press(page, "Show my cards")
    play_move(page, "R=231")
    press(page, "Hide")
    expect(page.locator('[data-end="R"]')).to_have_attribute("aria-label", "The right end: 2 3")
    press(page, "Show my cards")
    expect(page.locator('[data-end="R"]')).to_have_attribute("aria-label", "The right end: 3 1")
    play_move(page, "L-201")

    expect(page.locator(".handover")).to_contain_text("Pass the device to Luis")
    assert not any(hand(page))
    press(page, "Show my cards")
    page.locator(CAN_MOVE).wait_for()
    assert hand(page)[:7] == sorted(opening.hands[1])


def test_a_player_who_can_only_pass_is_not_handed_the_device(server, sit):
    stuck = laid_out("000 002 003 010 020 030 022", "001", starter="111", stock="023", hand_limit=8)
    page = sit(played(stuck, "draw"), ["me", "me"])
    expect(page.locator(".handover")).to_contain_text("Pass the device to Luis")
    assert moves(server, page) == ["draw", "pass"]
