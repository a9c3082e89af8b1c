"""A server with `--password`."""

from playwright.sync_api import expect

from tests.support.browser import CAN_MOVE
from tests.support.seated import refusal


def test_a_guest_takes_the_tutorial_and_can_open_no_other_table(start_server, open_page):
    server = start_server("--password=sesame")
    page = open_page(f"{server.url}/#/rules")
    with page.expect_request("**/api/tables") as asked:
        page.goto(f"{server.url}/#/tutorial")
    expect(page.locator(CAN_MOVE)).to_be_visible()

    tutorial = asked.value.post_data_json | {"key": None}
    for change in ({"setup": None}, {"rounds": 2}, {"seats": ["me", "bot:master"]}, {"seats": ["me", "me"]}):
        assert refusal(server.client.post("/api/tables", json=tutorial | change)) == (403, "password_needed")
