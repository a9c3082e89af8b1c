"""A player is present, and is told what the table wants, on every screen."""

from playwright.sync_api import expect

from tests.support.browser import CAN_MOVE, SIZES, check_accessible, stored_data
from tests.support.friends import (
    NETWORK_ERRORS,
    host_table,
    hurry,
    plain_url,
    press,
    public_view,
    seat_two,
    sit_down,
    sit_with_ana,
    start,
    start_until_luiss_turn,
    token_of,
)
from tests.support.reach import NEXT_FRAMES, SMALL
from tests.support.server import wait_for

LUIS = 1
UNDER_THE_CALL = """(parts) => parts.map((part) => {
  const [a, b] = [part, document.querySelector(".summons")].map((each) => each.getBoundingClientRect());
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
})"""


def go(page, route):
    page.evaluate("(route) => location.hash = route", route)


def command(server, table, page, name, **body):
    headers = {"Authorization": f"Bearer {token_of(page)}"}
    server.client.post(f"/api/tables/{table}/{name}", json=body, headers=headers).raise_for_status()


def test_a_player_on_another_screen_is_called_back_and_loses_no_match(server, open_page):
    ana, luis, table = seat_two(server, open_page, Rounds="2", **{"Points to win": "1000"})
    start(ana)
    go(luis, "#/rules")
    hurry(server, table, [ana], lambda view: view["turn"] == LUIS)
    expect(luis.locator(".summons")).to_contain_text("It is your turn")
    check_accessible(luis)
    hurry(server, table, [ana, luis])
    press(ana, "Next round")
    expect(luis.locator(".summons")).to_contain_text("They are ready for the next round")

    # He is dealt in without having pressed anything, and his browser still checks the deal.
    wait_for(lambda: any(deal["round"] == 2 and deal.get("received") for deal in stored_data(luis, "deals")))
    command(server, table, luis, "next", version=public_view(server, table)["version"])
    wait_for(lambda: public_view(server, table)["round"] == 2)
    hurry(server, table, [ana, luis])
    go(luis, "#/games")
    expect(luis.locator(".past-match .round-links a")).to_have_count(2)

    go(luis, "#/")
    expect(luis.locator("#play")).to_be_visible()
    expect(luis.locator(".unfinished small")).to_have_text("Play again")
    press(ana, "Rematch")
    luis.locator(".unfinished a", has_text="They would like a rematch").click()
    expect(luis.locator(".deal-tick")).to_have_text("Deal checked")
    expect(luis.locator(".summons")).to_be_hidden()

    go(luis, "#/games")
    press(luis, "Remove this match")
    press(luis, "Remove")
    luis.locator(".summons a").click()
    press(luis, "Rematch")
    expect(luis.locator(".hand button").first).to_be_visible()
    assert stored_data(luis, "games") == []


def test_no_ghost_is_left_by_a_lost_answer_or_by_removing_the_table(server, open_page):
    ana = open_page(f"{plain_url(server)}/#/friends")
    table = host_table(ana, "Ana")
    luis = open_page(f"{plain_url(server)}/#/t/{table}", allow=NETWORK_ERRORS)
    luis.route(
        "**/join",
        lambda route: (route.fetch(url=f"{server.url}/api/tables/{table}/join", headers={}), route.abort()),
    )
    luis.get_by_label("Your name").fill("Luis")
    press(luis, "Sit down")
    expect(luis.locator(".line-warning")).to_contain_text("Trying again")
    luis.goto("about:blank")
    luis.unroute_all(behavior="ignoreErrors")
    luis.goto(f"{plain_url(server)}/#/t/{table}")
    expect(luis.get_by_text("You're in!")).to_be_visible()
    assert public_view(server, table)["names"] == ["Ana", "Luis", None, None, None]

    go(luis, "#/")
    luis.locator(".unfinished button").click()
    press(luis, "Remove")
    expect(luis.locator(".unfinished")).to_be_hidden()
    assert public_view(server, table)["names"] == ["Ana", None, None, None, None]


def test_the_host_changes_the_terms_and_what_a_guest_types_is_kept(server, open_page):
    ana = open_page(f"{plain_url(server)}/#/friends")
    table = host_table(ana, "Ana")
    luis = open_page(f"{plain_url(server)}/#/t/{table}")
    expect(luis.locator(".terms")).to_have_text("Points to win: 50 points")
    luis.get_by_label("Your name").fill("Lu")
    ana.get_by_text("Change the points").click()
    ana.get_by_label("Points to win").fill("")
    ana.get_by_label("Points to win").press_sequentially("120")
    ana.get_by_label("Turn clock").select_option("45")
    expect(luis.locator(".terms")).to_contain_text("45 seconds a move When the clock runs out, a bot plays")
    expect(luis.locator(".terms")).to_contain_text("120 points")
    press(luis, "ES: Español")
    expect(luis.get_by_label("Tu nombre")).to_have_value("Lu")
    press(luis, "EN: English")

    # Being told must not depend on which tab hears first, or on what news follows.
    sit_down(luis, "Luis")
    other_tab = luis.context.new_page()
    other_tab.goto(f"{plain_url(server)}/#/rules")
    press(ana, "Remove Luis")
    press(ana, "Remove")
    expect(luis.locator(".seat-note")).to_contain_text("Your seat was moved or removed")


def test_a_bot_that_played_is_credited_and_the_player_gets_the_usual_buttons(server, open_page):
    ana, luis, table = seat_two(server, open_page)
    press(ana, "Add a bot")
    expect(ana.get_by_label("Level of the bot")).to_be_visible()
    start(ana)
    expect(luis.locator(".seats")).to_be_visible()
    command(server, table, luis, "leave")
    hurry(server, table, [ana])
    expect(ana.locator(".result tbody")).to_contain_text("Luis (played by a bot)")
    expect(luis.locator("#onward")).to_have_text("Next round")

    press(ana, "End the match")
    expect(ana.get_by_role("dialog")).to_contain_text("The match ends now for everyone")
    assert public_view(server, table)["phase"] == "round_over"
    ana.get_by_role("dialog").get_by_role("button", name="End the match").click()
    expect(luis.locator(".toast")).to_contain_text("Ana ended the match")
    expect(luis.locator("#onward")).to_have_text("Rematch")


def test_a_second_tab_does_not_undo_leaving_but_a_tap_does(server, open_page):
    ana, luis = sit_with_ana(server, open_page)
    table = ana.must("start", 0)["id"]
    command(server, table, luis, "leave")
    second = luis.context.new_page()
    second.goto(luis.url)
    expect(second.get_by_text("A bot is playing for you")).to_be_visible()
    assert public_view(server, table)["seats"][LUIS]["left"]
    second.locator(".hand").click()
    wait_for(lambda: not public_view(server, table)["seats"][LUIS]["stand_in"])


def test_a_rematch_is_declined_and_whoever_asked_is_told(server, open_page):
    ana, luis, table = seat_two(server, open_page, Rounds="1")
    start(ana)
    hurry(server, table, [ana, luis])
    press(ana, "Rematch")
    press(luis, "No, thanks")
    expect(ana.locator(".result")).to_contain_text("Luis is not playing a rematch")
    expect(ana.locator("#onward")).to_have_count(0)
    assert public_view(server, table)["phase"] == "match_over"


def test_the_call_to_another_table_covers_no_score_no_end_and_no_card(server, open_page):
    ana, luis = sit_with_ana(server, open_page)
    start_until_luiss_turn(ana)
    go(luis, "#/")
    luis.click("#play")
    luis.locator(CAN_MOVE).wait_for()
    expect(luis.locator(".summons")).to_contain_text("It is your turn")
    for width, height in [*SMALL, SIZES["desktop"]]:
        luis.set_viewport_size({"width": width, "height": height})
        luis.evaluate(NEXT_FRAMES)
        assert (
            luis.locator(".seat .score, [data-end], .hand, .actions").evaluate_all(UNDER_THE_CALL)
            == [False] * 6
        )
