"""Friends at one table, each in a browser with its own storage, over plain HTTP."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import CAN_MOVE, ROUND_OVER, play_any_move, stored_data
from tests.support.seated import Seated
from tests.support.server import wait_for

NETWORK_ERRORS = r"net::ERR_|WebSocket connection to|status of (409|401)"


def clock_only_if(condition):
    """A server's `patch`: a turn clock runs out only if this holds of `turn` and `absences`."""
    return f"""
from space_dominoes.tables import commands
due = commands.due
is_timed = lambda turn, absences: turn is None or {condition}
commands.due = lambda now: due(now) if is_timed(now.table.turn, now.absences) else []
"""


@pytest.fixture
def impatient_server(start_server):
    """A real server at which a player is gone after 8 seconds' absence, not two minutes'."""
    return start_server(patch="from space_dominoes.tables import moment\nmoment.GONE_SECONDS = 8")


def plain_url(server):
    """An address that is not loopback to a browser, and so not a secure context."""
    return f"http://table.test:{server.port}"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def confirm(page, name):
    """Press a button that asks first, and say yes."""
    press(page, name)
    page.locator("dialog form").get_by_role("button", name=name).click()


def host_table(page, name, **terms):
    """From `#/friends`: open a table, with the options whose labels are given, and return its id."""
    page.get_by_label("Your name").fill(name)
    for label, option in terms.items():
        page.locator("details").evaluate("(details) => details.open = true")
        control = page.get_by_label(label)
        (control.fill if control.get_attribute("type") else control.select_option)(option)
    press(page, "Open a table")
    expect(page.locator(".lobby")).to_be_visible()
    return page.url.rpartition("/")[2]


def sit_down(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Sit down")
    expect(page.get_by_text("You're in!")).to_be_visible()
    return page


def start(page):
    page.get_by_role("button", name="Start with").click()
    expect(page.locator(".seats")).to_be_visible()


def public_view(server, table):
    return server.client.get(f"/api/tables/{table}").json()


def play_until(pages, done):
    """Whoever is on turn links or draws, by clicking, until `done()`."""

    def step():
        for page in pages:
            if done():
                return True
            if page.locator(f"{CAN_MOVE} [data-card]").count() and not page.locator(ROUND_OVER).count():
                play_any_move(page)
        return done()

    wait_for(step, seconds=400)


def finish_round(*pages):
    play_until(pages, lambda: all(page.locator(ROUND_OVER).count() for page in pages))


def token_of(page):
    (table,) = stored_data(page, "tables")
    (token,) = table["tokens"].values()
    return token


def hurry(server, table, pages, done=lambda view: view["result"]):
    """Play these pages' seats from outside, much faster than clicks, until the view is `done`."""
    play_seats(server, table, [token_of(page) for page in pages], done)


def play_seats(server, table, tokens, done):
    headers = [{"Authorization": f"Bearer {token}"} for token in tokens]

    def step():
        for each in headers:
            view = server.client.get(f"/api/tables/{table}", headers=each).json()
            if done(view):
                return True
            if view["legal"]:
                body = {"version": view["version"], "move": view["legal"][0]}
                server.client.post(f"/api/tables/{table}/moves", json=body, headers=each)
        return False

    wait_for(step)


def seat_two(server, open_page, **terms):
    """Ana's page, Luis's and their table's id, in the lobby."""
    ana = open_page(f"{plain_url(server)}/#/friends", allow=NETWORK_ERRORS)
    table = host_table(ana, "Ana", **terms)
    luis = open_page(f"{plain_url(server)}/#/t/{table}", allow=NETWORK_ERRORS)
    return ana, sit_down(luis, "Luis"), table


def sit_with_ana(server, open_page, url=None, **terms):
    """The lobby of Ana, who needs no browser, and Luis's page in it."""
    ana = Seated(server, "me", "open", "open", lobby=True, **terms)
    luis = open_page(f"{url or plain_url(server)}/#/t/{ana.id}", allow=NETWORK_ERRORS)
    return ana, sit_down(luis, "Luis")


def start_until_luiss_turn(ana):
    ana.must("start", 0)
    play_seats(ana.server, ana.id, ana.tokens.values(), lambda view: view["turn"] == 1)


def cards_in_hand(page):
    page.locator(".hand [data-card]").first.wait_for()
    return page.locator(".hand [data-card]").evaluate_all("(all) => all.map((c) => c.dataset.card).sort()")
