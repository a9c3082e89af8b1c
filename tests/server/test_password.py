"""A server with `--password`."""

from playwright.sync_api import expect

from tests.support.browser import CAN_MOVE
from tests.support.seated import refusal


def test_a_guest_takes_the_tutorial_and_can_open_no_table(start_server, open_page):
    server = start_server("--password=sesame")
    page = open_page(f"{server.url}/#/tutorial")
    expect(page.locator(CAN_MOVE)).to_be_visible()
    table = {"name": "Ana", "seats": ["me", "bot:tips"]}
    assert refusal(server.client.post("/api/tables", json=table)) == (403, "password_needed")
