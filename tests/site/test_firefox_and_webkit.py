"""The static site in the engines of Firefox and Safari."""

import pytest

from tests.support.other_browsers import found, open_game, play_a_round
from tests.support.server import wait_for


@pytest.mark.full
def test_a_round_against_master_and_its_review_with_the_file_server_stopped(other_browser, site):
    other_browser.get(site.url)
    wait_for(lambda: "Ready to play offline" in other_browser.page_source, 300)
    wait_for(lambda: other_browser.execute_script("return Boolean(navigator.serviceWorker.controller)"))
    site.stop()
    open_game(other_browser, f"{site.url}#/ladder")
    play_a_round(other_browser, "//li[@data-level='master']//button")
    wait_for(lambda: "Deal checked" in other_browser.page_source)
    review = found(other_browser, '.result a[href^="#/review"]')[0].get_attribute("href")
    other_browser.get(review)
    wait_for(lambda: "Expected points over the round" in other_browser.page_source, 300)
