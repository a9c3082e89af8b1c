"""Inviting, the lobby, and moving a seat to another device."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import check_accessible, stored_data
from tests.support.friends import (
    NETWORK_ERRORS,
    cards_in_hand,
    confirm,
    host_table,
    hurry,
    plain_url,
    play_seats,
    press,
    public_view,
    seat_two,
    sit_down,
    sit_with_ana,
    start,
    token_of,
)
from tests.support.server import wait_for


def players(page):
    return page.locator(".lobby .friend-name bdi")


def test_the_host_arranges_the_table_and_latecomers_watch(server, open_page):
    ana, luis, table = seat_two(server, open_page, Rounds="3")
    link = ana.get_by_role("textbox", name="Link").input_value()
    assert link == f"{plain_url(server)}/#/t/{table}"
    assert ana.evaluate("[isSecureContext, typeof navigator.clipboard]") == [False, "undefined"]
    assert ana.get_by_alt_text("QR code").evaluate("(image) => image.decode().then(() => image.naturalWidth)")
    press(ana, "Copy")
    bo = open_page(link, allow=NETWORK_ERRORS)
    bo.get_by_label("Your name").press("ControlOrMeta+v")
    expect(bo.get_by_label("Your name")).to_have_value(link[:40])

    name = "<script>#'🚀"
    sit_down(bo, name)
    expect(players(ana)).to_have_text(["Ana", "Luis", name])
    press(ana, "Move Luis up")
    expect(players(luis)).to_have_text(["Luis", "Ana", name])
    press(ana, f"Remove {name}")
    press(ana, "Remove")
    expect(bo.get_by_text("Your seat was moved or removed")).to_be_visible()
    press(ana, "Add a bot")
    ana.get_by_label("Level of the bot in seat 3").select_option("random")
    expect(players(luis)).to_have_text(["Luis", "Ana", "Stardust"])
    expect(luis.get_by_role("button", name="Remove")).to_have_count(0)
    for page in (ana, luis, bo):
        check_accessible(page)

    sit_down(bo, "Bo")
    press(bo, "Leave")
    expect(ana.get_by_text("Bo left")).to_be_visible()
    start(ana)
    view = public_view(server, table)
    assert (view["names"], view["rounds"]) == (["Luis", "Ana", "random"], 3)
    assert len(cards_in_hand(luis)) == 7

    bo.goto(link)
    expect(bo.locator(".seat")).to_have_count(3)
    expect(bo.locator(".hand [data-card]")).to_have_count(0)
    press(luis, "React")
    check_accessible(luis)
    press(luis, "Wow!")
    expect(bo.locator("#announcer")).to_contain_text("Luis: Wow!")


def test_on_the_servers_computer_there_is_no_link_until_the_host_confirms(server, open_page):
    page = open_page(f"{server.url}/#/friends", "desktop")
    asked = []

    # The real route would listen on this computer's network address, which no test may use.
    def open_lan(route):
        asked.append(route.request.post_data_json["route"])
        route.fulfill(json={"url": f"http://table.test/{asked[-1]}", "qr": None, "can_open_lan": False})

    page.route("**/api/_page/lan", open_lan)
    table = host_table(page, "Ana")
    press(page, "Invite on this network")
    press(page, "Cancel")
    expect(page.get_by_role("textbox", name="Link")).to_have_count(0)
    press(page, "Invite on this network")
    assert asked == []
    press(page, "Open")
    expect(page.get_by_role("textbox", name="Link")).to_have_value(f"http://table.test/#/t/{table}")


@pytest.mark.full
def test_a_seat_moves_by_its_own_code_and_by_the_hosts_when_its_phone_is_dead(impatient_server, open_page):
    server = impatient_server
    ana, luis, table = seat_two(server, open_page, **{"Points to win": "1000"})
    start(ana)
    hand, first_token = cards_in_hand(luis), token_of(luis)
    press(luis, "At the table")
    press(luis, "Move to another device")
    link = luis.get_by_role("dialog").get_by_role("textbox", name="Link").input_value()
    check_accessible(luis)
    tablet = open_page(link)
    press(tablet, "Take my seat")
    expect(ana.get_by_text("Luis's seat moved to another device")).to_be_visible()
    expect(luis.locator(".hand [data-card]")).to_have_count(0)
    assert cards_in_hand(tablet) == hand
    old = server.client.get(f"/api/tables/{table}", headers={"Authorization": f"Bearer {first_token}"})
    assert old.status_code == 401

    tablet.close()
    press(ana, "At the table")
    press(ana, "Give a seat code")
    code = ana.locator(".seat-code").inner_text()
    spare = open_page(f"{plain_url(server)}/#/t/{table}", allow="status of 403")
    press(spare, "At the table")
    press(spare, "I have a seat code")
    spare.get_by_role("textbox", name="Seat code").fill(link.split("/")[6])
    press(spare, "Take my seat")
    expect(spare.locator(".toast.bad")).to_be_visible()
    spare.get_by_role("textbox", name="Seat code").fill(code.lower().replace("-", " "))
    press(spare, "Take my seat")
    expect(spare.locator(".seat-note")).to_contain_text("The seat is yours from the next deal")
    expect(spare.locator(".hand [data-card]")).to_have_count(0)
    expect(ana.locator(".seat-code")).to_have_count(0)
    press(ana, "Close")
    hurry(server, table, [ana], lambda view: view["result"] or view["turn"] == 1)
    if not public_view(server, table)["result"]:
        confirm(ana, "Let a bot play")
        hurry(server, table, [ana])
    press(spare, "Next round")
    press(ana, "Next round")
    assert len(cards_in_hand(spare)) == 7

    ana.goto(link)
    expect(ana.get_by_text("This device already has a seat")).to_be_visible()


def test_a_seat_that_moves_in_mid_round_takes_the_deals_check_with_it(server, open_page):
    ana, luis = sit_with_ana(server, open_page)
    wait_for(lambda: any(deal.get("received") for deal in stored_data(luis, "deals") or []))
    ana.must("start", 0)
    cards_in_hand(luis)
    press(luis, "At the table")
    press(luis, "Move to another device")
    tablet = open_page(luis.get_by_role("dialog").get_by_role("textbox", name="Link").input_value())
    press(tablet, "Take my seat")
    cards_in_hand(tablet)
    play_seats(server, ana.id, [ana.tokens[0], token_of(tablet)], lambda view: view["result"])
    expect(tablet.locator(".deal-tick")).to_have_text("Deal checked")
