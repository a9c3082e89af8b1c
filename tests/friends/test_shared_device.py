"""People who pass one device round."""

from playwright.sync_api import expect

from tests.support.browser import play_move
from tests.support.friends import press
from tests.support.rounds import laid_out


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
