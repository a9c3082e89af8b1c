"""A laid card stands, a hand can be put away, and only a press that was meant counts."""

import pytest
from playwright.sync_api import expect

from space_dominoes import Round, View, bots
from tests.support.browser import CAN_MOVE, play_move, stop_time
from tests.support.browser_table import stored
from tests.support.friends import NETWORK_ERRORS, press
from tests.support.rounds import laid_out, random_play
from tests.support.server import wait_for

OPENING = laid_out("132 102 233 000 011 010 333", "001 002 003 012 013 020 021", starter="223", stock="101")
ONE_DOUBLE = laid_out("132 000 003 010 020 030 303", "", starter="223")
SHARED = ["me", "me"]


def first_move(server, table):
    return next((move for _, move in server.client.get(f"/api/tables/{table}").json()["history"]), None)


@pytest.mark.parametrize("then", ["reload", "home", "close", "lock"])
def test_a_laid_card_stands_whatever_happens_to_the_page(server, sit, then):
    page = sit(OPENING)
    table = stored(server, page)["id"]
    stop_time(page)
    play_move(page, "L-201")
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    assert first_move(server, table) is None
    lock = """Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"))"""
    {
        "reload": page.reload,
        "home": lambda: page.click(".brand"),
        "close": lambda: page.goto("about:blank"),
        "lock": lambda: page.evaluate(lock),
    }[then]()
    assert wait_for(lambda: first_move(server, table)) == "L-201"


def test_a_card_laid_with_no_network_is_sent_by_the_next_visit(server, sit):
    page = sit(OPENING, allow=NETWORK_ERRORS)
    table, device = stored(server, page)["id"], page.context
    page.wait_for_load_state("networkidle")
    stop_time(page)
    play_move(page, "L-201")
    device.route("**/moves", lambda route: route.abort())
    with page.expect_event("requestfailed"):
        page.click(".brand")
    storage = device.storage_state()
    assert first_move(server, table) is None

    later = device.browser.new_context(storage_state=storage)
    later.new_page().goto(f"{server.url}/#/rules")
    assert wait_for(lambda: first_move(server, table)) == "L-201"
    later.close()


def test_escape_from_a_dialog_cancels_nothing(server, sit):
    page = sit(OPENING)
    stop_time(page)
    play_move(page, "L-201")
    press(page, "Settings")
    page.keyboard.press("Escape")
    page.clock.resume()
    assert wait_for(lambda: stored(server, page)["history"])[0] == [0, "L-201"]


def test_a_card_laid_in_the_clocks_last_second_is_sent_at_once(server, sit):
    page = sit(OPENING, table={"turn_seconds": 600})
    stop_time(page)
    page.clock.set_system_time(page.evaluate("Date.now() / 1000") + 540)
    play_move(page, "L-201")
    assert wait_for(lambda: stored(server, page)["history"])[0] == [0, "L-201"]


def test_a_forced_stop_goes_ahead_when_taking_back_fails(server, sit):
    page = sit(ONE_DOUBLE)
    stop_time(page)
    play_move(page, "R=231")
    expect(page.locator(".prompt")).to_contain_text("Nothing else fits")
    page.evaluate("""() => {
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (text) { send.call(this, text.replace('"undo"', '"lost"')) };
    }""")
    page.clock.run_for(400)
    press(page, "Take back")
    expect(page.locator(".toast.bad")).to_be_visible()
    page.clock.resume()
    wait_for(lambda: [0, "stop"] in stored(server, page)["history"])


def test_a_shared_hand_is_hidden_at_once_and_leaves_nothing(server, sit):
    page = sit(OPENING, SHARED)
    press(page, "Show my cards")
    play_move(page, "draw")
    expect(page.locator("#announcer")).to_contain_text("You take 1 0 1")
    stop_time(page)
    play_move(page, "L-201")
    page.locator(".hide").dispatch_event("click")
    expect(page.locator(".hand button")).to_have_count(0)
    wait_for(lambda: stored(server, page)["turn"] == 1)
    page.clock.resume()
    expect(page.locator(".handover")).to_contain_text("Luis")
    assert "You take" not in page.locator("body").text_content()


def test_the_next_player_cannot_take_a_move_back(sit):
    rounds = random_play(Round.deal(players=2, seed=1, dealer=1))
    round = next(r for r in rounds if not r.stock and r.turn == 0 and any("-" in m for m in r.legal_moves()))
    page = sit(round, SHARED)
    press(page, "Show my cards")
    play_move(page, next(move for move in round.legal_moves() if "-" in move))
    expect(page.locator(".handover")).to_contain_text("Luis")
    expect(page.locator(".undo")).to_be_hidden()


def test_a_finger_that_was_resting_where_a_button_appears_does_not_press_it(server, sit):
    page = sit(OPENING, SHARED)
    button = page.get_by_role("button", name="Show my cards")
    expect(page.locator(".handover:not(.settling) button")).to_be_visible()
    box = button.bounding_box()
    finger = {"pointerId": 2, "clientX": box["x"] + 30, "clientY": box["y"] + 20}
    # Safari gives the click to whatever is there when the finger lifts, so this makes the events as it does.
    lift = """(button, finger) => {
      button.dispatchEvent(new PointerEvent("pointerup", { ...finger, bubbles: true }));
      return button.dispatchEvent(new MouseEvent("click", { detail: 1, bubbles: true, cancelable: true }));
    }"""
    button.evaluate("(button) => (window.button = button).hidden = true")
    page.dispatch_event("body", "pointerdown", finger)
    page.evaluate("button.hidden = false")
    assert button.evaluate(lift, finger) is False

    button.dispatch_event("pointerdown", finger)
    assert button.evaluate(lift, finger) is True
    page.locator(CAN_MOVE).wait_for()


VISIBLE_LETTERS = """(tags) => tags.map((tag) => [...tag.children].map((part) => {
  const text = part.firstChild, range = document.createRange(), edge = part.getBoundingClientRect().right;
  const room = edge - (part.scrollWidth > part.clientWidth ? 8 : -1);
  const shows = (_, at) => {
    range.setStart(text, at);
    range.setEnd(text, at + 1);
    return range.getBoundingClientRect().right < room;
  };
  return [...part.textContent].filter(shows).join("");
}).join(""))"""


@pytest.mark.parametrize(
    ("names", "seats", "shown"),
    [
        (["Ana"], ["me"] + ["bot:master"] * 4, ["Ana", *(f"Quasar {n}" for n in (1, 2, 3, 4))]),
        (
            ["Alexandra", "Alexander", "Sam", "Sam", "Sam 2"],
            ["me"] * 5,
            ["Alexandra", "Alexander", "Sam 1", "Sam 3", "Sam 2"],
        ),
    ],
)
def test_five_players_can_be_told_apart_at_320_pixels(sit, names, seats, shown):
    page = sit(Round.deal(players=5, seed=2, dealer=4), seats, table={"names": names})
    page.set_viewport_size({"width": 320, "height": 568})
    tags = page.locator(".seat bdi")
    expect(tags).to_have_text(shown)
    assert len(set(tags.evaluate_all(VISIBLE_LETTERS))) == 5
    expect(page.locator('[data-seat="0"] .you')).to_have_count(int(len(names) == 1))


def test_a_made_up_name_follows_the_language(sit):
    page = sit(OPENING, table={"names": ["Astronaut"]})
    press(page, "ES: Español")
    expect(page.locator(".seat bdi")).to_have_text(["Astronauta", "Luna"])


def test_a_match_that_is_won_on_the_way_home_is_in_my_games(server, open_page):
    def about_to_go_out():
        body = {"name": "Ana", "seats": ["me", "bot:random"], "rounds": 1}
        made = server.client.post("/api/tables", json=body).json()
        path, headers = f"/api/tables/{made['id']}", {"Authorization": f"Bearer {made['token']}"}
        while not (view := server.client.get(path, headers=headers).json())["result"]:
            if view["legal"]:
                move = bots.load("tips").choose(View.from_request(view))
                if move.card and len(view["hand"]) == 1:
                    return made, move
                server.client.post(
                    f"{path}/moves", json={"version": view["version"], "move": move}, headers=headers
                )
        return None

    made, move = wait_for(about_to_go_out)
    page = open_page(f"{server.url}/#/rules")
    script = """async ({ id, token }) =>
      (await import("./static/device/tables.js")).saveTable(id, { tokens: [token] })"""
    page.evaluate(script, made)
    page.goto(f"{server.url}/#/t/{made['id']}")
    page.locator(CAN_MOVE).wait_for()
    stop_time(page)
    play_move(page, move)
    page.goto(f"{server.url}/#/games")
    expect(page.locator(".past-match")).to_have_attribute("data-outcome", "won")


def test_sound_rests_in_silence_and_comes_back_with_the_next_touch(sit):
    page = sit(OPENING, fast=False)
    page.evaluate("""() => {
      const { connect } = AudioNode.prototype;
      AudioNode.prototype.connect = function (to) {
        window.audio = this.context;
        return connect.call(this, to);
      };
    }""")
    stop_time(page)
    page.locator('[data-card="011"]').tap()
    wait_for(lambda: page.evaluate("audio.state") == "running")
    page.clock.run_for(5000)
    wait_for(lambda: page.evaluate("audio.state") == "suspended")
    page.locator(".prompt").tap()
    wait_for(lambda: page.evaluate("audio.state") == "running")
