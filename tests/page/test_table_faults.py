"""An ended turn stands, a hand can be put away, and only a press that was meant counts."""

import pytest
from playwright.sync_api import expect

from space_dominoes import Round, View, bots
from tests.support.browser import CAN_MOVE, play_move, stop_time, stored_data
from tests.support.browser_table import card, moves, stored
from tests.support.friends import press
from tests.support.rounds import laid_out, played
from tests.support.server import wait_for

OPENING = laid_out("132 102 233 000 011 010 333", "001 002 003 012 013 020 021", starter="223", stock="101")
SHARED = ["me", "me"]
TURN = ["R=231", "L-201"]
# The next turn that goes down a socket is lost on the way, or else has its last card replaced.
SPOIL_NEXT_TURN = """(replacement) => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    if (!text.includes('"moves"')) return send.call(this, text);
    WebSocket.prototype.send = send;
    window.spoiled = true;
    if (replacement) send.call(this, text.replace("L-201", replacement));
  };
}"""


def first_turn(server, table):
    return [move for _, move in server.client.get(f"/api/tables/{table}").json()["history"][:2]]


def end_a_turn_with_no_network(server, page):
    """Gives the table's id. The turn is lost on its way, and the page's timers cannot send it again."""
    page.locator(".hint").wait_for()
    stop_time(page)
    page.evaluate(SPOIL_NEXT_TURN)
    for move in TURN:
        play_move(page, move)
    wait_for(lambda: page.evaluate("window.spoiled"))
    assert moves(server, page) == []
    return stored(server, page)["id"]


@pytest.mark.parametrize("then", ["reload", "home"])
def test_an_ended_turn_stands_whatever_happens_to_the_page(server, sit, then):
    page = sit(OPENING)
    table = end_a_turn_with_no_network(server, page)
    if then == "reload":
        page.reload()
    else:
        page.click(".brand")
    page.clock.resume()
    assert wait_for(lambda: first_turn(server, table)) == TURN


def test_a_turn_ended_with_no_network_is_sent_by_the_next_visit(server, sit, open_page):
    page = sit(OPENING)
    table = end_a_turn_with_no_network(server, page)
    storage = page.context.storage_state()
    page.close()
    assert first_turn(server, table) == []
    open_page(f"{server.url}/#/rules", storage_state=storage)
    assert wait_for(lambda: first_turn(server, table)) == TURN


def test_an_ended_turn_is_sent_at_once_and_cannot_be_undone(server, sit):
    """No timer stands before it, so a phone that is locked straight afterwards has sent it."""
    page = sit(OPENING, SHARED)
    press(page, "Show my cards")
    page.locator(CAN_MOVE).wait_for()
    stop_time(page)
    for move in TURN:
        play_move(page, move)
    page.keyboard.press("Backspace")
    assert wait_for(lambda: moves(server, page)) == TURN
    page.clock.resume()
    expect(page.locator(".handover")).to_contain_text("Luis")
    press(page, "Show my cards")
    page.locator(CAN_MOVE).wait_for()
    expect(page.locator(".undo")).to_be_disabled()


def test_a_refused_turn_goes_back_to_being_a_draft(server, sit):
    page = sit(OPENING)
    page.evaluate(SPOIL_NEXT_TURN, "L-333")
    for move in TURN:
        play_move(page, move)
    expect(page.locator(".toast.bad")).to_be_visible()
    expect(card(page, "102")).to_be_visible()
    expect(page.locator('[data-end="R"]')).to_have_attribute("aria-label", "The right end: 3 1")
    assert moves(server, page) == []
    assert not stored_data(page, "tables")[0].get("laid")
    play_move(page, "L-201")
    assert wait_for(lambda: moves(server, page))[:2] == TURN


def test_escape_from_a_dialog_leaves_the_draft_alone(sit):
    page = sit(OPENING)
    play_move(page, "R=231")
    press(page, "Settings")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator('[data-end="R"]')).to_have_attribute("aria-label", "The right end: 3 1")


def test_going_out_is_seen_on_the_table_before_the_sheet(server, sit):
    start = laid_out("231 310 102 023 233 330 303", "", starter="223")
    page = sit(played(start, "R=231 R=310 R=102 R=023 R=233 R=330"), fast=False)
    page.locator(CAN_MOVE).wait_for()
    stop_time(page)
    play_move(page, "R=303")
    expect(page.locator(".fireworks")).to_have_count(1)
    assert stored(server, page)["result"]
    page.clock.run_for(1000)
    expect(page.locator('[data-end="R"]')).to_be_visible()
    expect(page.locator('[data-end="R"]')).to_have_attribute("aria-label", "The right end: 0 3")
    expect(page.locator(".result")).to_have_count(0)
    page.clock.resume()
    expect(page.locator(".result")).to_be_visible()


def test_a_shared_hand_is_hidden_at_once_and_leaves_nothing(sit):
    page = sit(OPENING, SHARED)
    press(page, "Show my cards")
    play_move(page, "draw")
    expect(page.locator("#announcer")).to_contain_text("You take 1 0 1")
    stop_time(page)
    press(page, "Hide")
    expect(page.locator(".hand button")).to_have_count(0)
    assert "You take" not in page.locator("body").text_content()
    page.clock.resume()
    press(page, "Show my cards")
    play_move(page, "L-201")
    expect(page.locator(".handover")).to_contain_text("Luis")
    assert "You take" not in page.locator("body").text_content()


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
                # Going out against a lone 000 scores nothing, and is a tie.
                if move.card and view["hand_sizes"][0] == 1 < view["hand_sizes"][1]:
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
    page.evaluate(SPOIL_NEXT_TURN)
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
    play_move(page, "R=231")
    wait_for(lambda: page.evaluate("audio.state") == "running")
    page.clock.run_for(5000)
    wait_for(lambda: page.evaluate("audio.state") == "suspended")
    page.locator(".prompt").tap()
    wait_for(lambda: page.evaluate("audio.state") == "running")
