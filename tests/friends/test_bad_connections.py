"""Lines that drop, two tabs on one seat, and the turn clock."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import check_accessible, play_move, wait_for_rest_of_table
from tests.support.friends import (
    NETWORK_ERRORS,
    cards_in_hand,
    clock_only_if,
    plain_url,
    play_seats,
    press,
    public_view,
    sit_with_ana,
    start,
    start_until_luiss_turn,
)
from tests.support.server import wait_for

LUIS = 1
# A seat code raises the version and leaves the position, so the draw stands, once. The pass comes too late.
MOVES_FROM_ONE_VIEW = """async (id) => {
  const live = new (await import("/static/table/live/table.js")).LiveTable(id);
  const seen = await new Promise((resolve) => live.on("view", resolve));
  const { sendTurn } = await import("/static/table/live/turns.js");
  await live.post("codes", { seat: seen.seat });
  await Promise.all([sendTurn(live, ["draw"], seen), sendTurn(live, ["draw"], seen)]);
  return sendTurn(live, ["pass"], seen).catch((error) => error.code);
}"""


@pytest.fixture
def on_luiss_turn(server, open_page, line_to):
    line = line_to(server)
    ana, luis = sit_with_ana(server, open_page, line.url)
    start_until_luiss_turn(ana)
    expect(luis.locator(".hand.active")).to_be_visible()
    return luis, ana.id, line


def luiss_moves(server, table):
    return [move for seat, move in public_view(server, table)["history"] if seat == LUIS]


def test_a_move_sent_as_the_line_drops_is_played_exactly_once(server, on_luiss_turn):
    luis, table, line = on_luiss_turn
    # A second draw would be legal, so only the version keeps a retry from playing it.
    line.lose_answers()
    play_move(luis, "draw")
    wait_for(lambda: luiss_moves(server, table))
    line.mend()
    expect(luis.locator(".hand [data-card]")).to_have_count(8)
    wait_for_rest_of_table(luis)

    line.cut()
    play_move(luis, "draw")
    expect(luis.locator(".line-warning")).not_to_be_empty()
    assert luiss_moves(server, table) == ["draw"]
    line.mend()
    expect(luis.locator(".hand [data-card]")).to_have_count(9)
    expect(luis.locator(".line-warning")).to_be_empty()
    expect(luis.locator(".toast.bad")).to_have_count(0)
    assert luiss_moves(server, table) == ["draw", "draw"]


def test_a_dead_socket_is_noticed_within_ten_seconds_and_waking_reconnects(server, open_page, line_to):
    line = line_to(server)
    ana, luis = sit_with_ana(server, open_page, line.url)
    luis.clock.install(time=0)
    luis.reload()
    expect(luis.locator(".lobby")).to_be_visible()
    expect(luis.locator(".line-warning")).to_be_empty()
    luis.clock.pause_at(luis.evaluate("Date.now() / 1000 + 2"))
    line.cut()
    luis.clock.run_for(10_000)
    expect(luis.locator(".line-warning")).to_contain_text("Connection lost")

    ana.must("seats", 0, version=ana.view()["version"], seats=[0, 1, "bot:tips"])
    line.mend()
    luis.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(luis.locator(".line-warning")).to_be_empty()
    luis.clock.resume()
    expect(luis.locator(".lobby .friend-name bdi")).to_have_text(["Ana", "Luis", "Luna"])


def test_two_tabs_on_one_seat_agree_even_when_both_move(server, on_luiss_turn):
    luis, table, _ = on_luiss_turn
    tab = luis.context.new_page()
    tab.goto(luis.url)
    play_move(tab, "draw")
    expect(luis.locator(".hand [data-card]")).to_have_count(8)
    assert luis.evaluate(MOVES_FROM_ONE_VIEW, table) == "stale_version"
    assert luiss_moves(server, table) == ["draw", "draw"]
    for page in (luis, tab):
        expect(page.locator(".hand [data-card]")).to_have_count(9)
    assert cards_in_hand(tab) == cards_in_hand(luis)


@pytest.mark.full
def test_the_turn_clock_hands_a_seat_to_a_bot_until_its_player_is_back(start_server, open_page):
    # Two bots would end the round before Ana is back.
    server = start_server(patch=clock_only_if(f"turn != {LUIS}"))
    page = open_page(f"{plain_url(server)}/#/score", allow=NETWORK_ERRORS)
    script = """async () => {
      const { openTable } = await import("/static/table/live/create.js");
      return (await openTable({ name: "Ana", seats: ["me", "open"], turn_seconds: 5 })).id;
    }"""
    table = page.evaluate(script)
    luis = server.client.post(f"/api/tables/{table}/join", json={"name": "Luis"}).json()["token"]
    page.goto(f"{plain_url(server)}/#/t/{table}")
    start(page)
    play_seats(server, table, [luis], lambda view: view["turn"] != LUIS)
    expect(page.get_by_text("A bot is playing for you")).to_be_visible()
    check_accessible(page)
    press(page, "I'm back")
    wait_for(lambda: "returned" in [notice["code"] for notice in public_view(server, table)["notices"]])


def test_a_part_of_the_page_that_was_lost_with_the_line_arrives_when_it_is_back(server, open_page):
    body = {"name": "Ana", "seats": ["me", "open"]}
    table = server.client.post("/api/tables", json=body).json()["id"]
    page = open_page(f"{plain_url(server)}/#/score", allow=f"{NETWORK_ERRORS}|dynamically imported")
    page.route("**/friends/mount.js", lambda route: route.abort(), times=1)
    page.goto(f"{plain_url(server)}/#/t/{table}")
    expect(page.locator(".toast.bad")).to_be_visible()
    page.evaluate("dispatchEvent(new Event('offline'))")
    expect(page.get_by_role("heading", name="Ana's table")).to_be_visible()


def test_no_socket_is_tried_until_a_plain_request_gets_through(server, open_page):
    """Firefox punishes each failed handshake with a longer delay before the next."""
    table = server.client.post("/api/tables", json={"name": "Ana", "seats": ["me", "open"]}).json()["id"]
    page = open_page(f"{plain_url(server)}/#/t/{table}", allow=NETWORK_ERRORS)
    expect(page.get_by_role("button", name="Sit down")).to_be_visible()
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    page.route("**/api/health", lambda route: route.abort(), times=3)
    with page.expect_response("**/api/health"):
        page.evaluate("dispatchEvent(new Event('offline'))")
        page.wait_for_event("requestfailed")
        assert sockets == []
    expect(page.locator(".line-warning")).to_be_empty()
    assert len(sockets) == 1


def test_the_clock_keeps_running_while_the_line_is_down(server, open_page, line_to):
    line = line_to(server)
    ana, luis = sit_with_ana(server, open_page, line.url, turn_seconds=180)
    luis.clock.install()
    luis.reload()
    ana.must("start", 0)
    clock = luis.locator('.seat-mark[data-mark="clock"]')
    expect(clock).to_contain_text(re.compile(r"1[5-8]\d"))
    line.cut()
    luis.clock.fast_forward(10_000)
    luis.clock.run_for(10_000)
    expect(luis.locator(".line-warning")).to_contain_text("Connection lost")
    luis.clock.fast_forward(100_000)
    expect(clock).to_contain_text(re.compile(r"^\D*[3-6]\d\D*$"))
