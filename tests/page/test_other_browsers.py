"""The page in the engines of Firefox and Safari."""

import pytest

from tests.support.other_browsers import open_game, play_a_round
from tests.support.server import wait_for


@pytest.mark.full
def test_a_whole_round_is_played_and_its_deal_checked(other_browser, server):
    open_game(other_browser, server.url)
    play_a_round(other_browser)
    wait_for(lambda: "Deal checked" in other_browser.page_source)
    table = other_browser.current_url.rpartition("/")[2]
    history = server.client.get(f"/api/tables/{table}").json()["history"]
    assert any(seat == 0 and move[0] in "LR" for seat, move in history)
