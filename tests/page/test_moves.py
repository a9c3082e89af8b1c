"""Choosing, cancelling and taking back a move."""

import pytest
from playwright.sync_api import expect

from space_dominoes import Round
from tests.support.browser import CAN_MOVE, check_accessible, play_move, stop_time
from tests.support.browser_table import stored
from tests.support.rounds import laid_out, played, random_play
from tests.support.server import wait_for

OPENING = laid_out("132 102 233 000 011 010 333", "001 002 003 012 013 020 021", starter="223", stock="101")
ONE_DOUBLE = laid_out("132 000 003 010 020 030 303", "", starter="223")
WITH_A_FRIEND = ["me", "me"]


def card(page, name):
    return page.locator(f'[data-card="{name}"]')


def hand(page):
    return page.locator(".hand button").evaluate_all("(cards) => cards.map((card) => card.value)")


def moves(server, page):
    return [move for _, move in stored(server, page)["history"]]


def drag(page, source, target):
    source.hover()
    page.mouse.down()
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=4)


def test_a_tap_shows_every_place_or_says_why_not_and_plays_nothing(server, sit):
    page = sit(OPENING)
    expect(page).to_have_title("● Your turn · Space Dominoes")
    assert hand(page) == sorted(OPENING.hands[0])
    expect(page.locator(".hand .fits")).to_have_count(4)

    card(page, "011").tap()
    expect(page.locator(".prompt")).to_contain_text("011 does not fit")

    card(page, "233").tap()
    expect(page.locator(".place")).to_have_text(["Single", "Single", "Double"])
    assert {place.get_attribute("data-move") for place in page.locator(".place").all()} == {
        "L-233",
        "R=233",
        "R-332",
    }
    for place in page.locator(".place").all():
        place.click(trial=True)
    check_accessible(page)

    card(page, "233").tap()
    expect(page.locator(".ghost")).to_have_count(0)
    assert moves(server, page) == []


def test_dragging_rearranges_the_hand_and_plays_a_card(server, sit):
    page = sit(OPENING, size="desktop")
    drag(page, card(page, "333"), card(page, "000"))
    page.mouse.up()
    card(page, "000").press("Shift+ArrowRight")
    assert hand(page) == ["333", "010", "000", "011", "102", "132", "233"]
    expect(page.locator(".ghost")).to_have_count(0)

    drag(page, card(page, "132"), page.locator(".chain"))
    box = page.locator('[data-move="R=231"]').bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 20)
    page.mouse.up()
    wait_for(lambda: moves(server, page) == ["R=231"])
    assert hand(page) == ["333", "010", "000", "011", "102", "233"]


def test_a_rearranged_hand_survives_a_reload_and_belongs_to_its_table(sit):
    page = sit(OPENING)
    card(page, "000").press("Shift+ArrowLeft")
    page.reload()
    card(page, "000").wait_for()
    assert hand(page) == ["010", "011", "102", "132", "233", "333", "000"]

    same_deal = sit(OPENING)
    stored_order = page.evaluate("localStorage['space-dominoes.hands']")
    same_deal.evaluate("(order) => localStorage['space-dominoes.hands'] = order", stored_order)
    same_deal.reload()
    card(same_deal, "000").wait_for()
    assert hand(same_deal) == sorted(hand(page))


def test_a_double_link_can_be_taken_back_but_a_draw_cannot(server, sit):
    page = sit(OPENING)
    play_move(page, "R=231")
    page.get_by_role("button", name="Take back").click()
    expect(card(page, "132")).to_be_visible()
    assert moves(server, page) == []

    play_move(page, "draw")
    expect(card(page, "101")).to_be_visible()
    expect(page.locator(".undo")).to_be_hidden()


def test_the_last_move_of_a_turn_can_be_cancelled_for_a_moment(server, sit):
    page = sit(OPENING)
    stop_time(page)
    play_move(page, "L-201")
    expect(card(page, "102")).to_have_count(0)
    page.get_by_role("button", name="Cancel").click()
    page.clock.run_for(2000)
    expect(card(page, "102")).to_be_visible()
    assert moves(server, page) == []

    play_move(page, "L-201")
    page.clock.resume()
    expect(card(page, "101")).to_be_visible()
    expect(page.locator("#announcer")).to_contain_text("Ana: Single link at the left end: 2 0 1.")
    expect(page.locator("#announcer")).to_contain_text("You take 1 0 1.")
    expect(page.locator("#announcer")).to_contain_text(
        "Luna is playing… Reading outward, the left end is 0 1"
    )
    expect(page.locator(".undo")).to_be_hidden()


@pytest.mark.parametrize("press", ["double click", "held key"])
def test_a_repeated_press_draws_one_card(server, sit, press):
    page = sit(OPENING, size="desktop")
    stop_time(page)
    if press == "double click":
        page.locator(".stock").dblclick(delay=100)
    else:
        page.locator(".stock").focus()
        page.keyboard.down("Enter")
    page.clock.resume()
    expect(card(page, "101")).to_be_visible()
    page.locator(CAN_MOVE).wait_for()
    if press == "held key":
        page.keyboard.down("Enter")
    expect(page.locator(".board.settling")).to_have_count(0)
    page.locator(CAN_MOVE).wait_for()
    assert moves(server, page) == ["draw"]


def test_a_forced_stop_is_shown_and_needs_no_click(server, sit):
    page = sit(ONE_DOUBLE)
    play_move(page, "R=231")
    expect(page.locator("#announcer")).to_contain_text("Nothing else fits, so your turn ends.")
    wait_for(lambda: moves(server, page)[:2] == ["R=231", "stop"])


def test_other_people_cannot_tell_a_forced_stop_by_its_speed(server, sit):
    page = sit(ONE_DOUBLE, WITH_A_FRIEND)
    page.get_by_role("button", name="Show my cards").click()
    page.locator(CAN_MOVE).wait_for()
    stop_time(page)
    play_move(page, "R=231")
    expect(page.locator(".prompt")).to_have_text("Nothing else fits, so your turn ends.")
    page.clock.run_for(1100)
    expect(page.locator(".undo")).to_have_text("Take back")
    assert moves(server, page) == ["R=231"]
    page.clock.run_for(2200)
    wait_for(lambda: moves(server, page) == ["R=231", "stop"])


def test_the_pictures_between_two_views_are_the_positions_of_the_rules(server, sit):
    positions = random_play(Round.deal(players=3, seed=4))[:-1][:50]
    page = sit(positions[-1], ["me"] * 3)
    replay = """async (view) => {
        const { nextFrame } = await import("/static/table/frames.js");
        const frames = [{ ...view, history: [] }];
        while (frames.at(-1) !== view) frames.push(nextFrame(frames.at(-1), view));
        return frames.slice(1).map((frame) => [frame.hand_sizes, frame.stock_size, frame.turn]);
    }"""
    pictures = [[[*map(len, each.hands)], len(each.stock), each.turn] for each in positions[1:]]
    view = stored(server, page)
    assert page.evaluate(replay, view | {"seat": None}) == pictures
    own_last = max(nth for nth, (mover, _) in enumerate(view["history"]) if mover == 1)
    assert page.evaluate(replay, view | {"seat": 1}) == pictures[own_last:]


def test_a_run_of_doubles_is_shown_one_card_at_a_time(sit):
    page = sit(laid_out("102 000 010 020 030 101 111", "132 113 112 001 002 003 121", starter="223"))
    page.evaluate("""() => {
        const laid = document.querySelector(".laid");
        window.lengths = [];
        new MutationObserver(() => lengths.push(laid.children.length)).observe(laid, { childList: true });
    }""")
    play_move(page, "L-201")
    page.locator(CAN_MOVE).wait_for()
    lengths = page.evaluate("lengths")
    assert len(lengths) >= 4
    assert lengths == list(range(2, len(lengths) + 2))


def test_a_shared_device_hides_each_hand_until_its_owner_asks(sit):
    page = sit(OPENING, WITH_A_FRIEND)
    expect(page.locator(".handover")).to_contain_text("Pass the device to Ana")
    assert hand(page) == []
    check_accessible(page)
    page.get_by_role("button", name="Show my cards").click()
    play_move(page, "L-201")

    expect(page.locator(".handover")).to_contain_text("Pass the device to Luis")
    assert hand(page) == []
    page.get_by_role("button", name="Show my cards").click()
    page.locator(CAN_MOVE).wait_for()
    assert hand(page) == sorted(OPENING.hands[1])


def test_a_player_who_can_only_pass_is_not_handed_the_device(server, sit):
    stuck = laid_out("000 002 003 010 020 030 022", "001", starter="111", stock="023", hand_limit=8)
    page = sit(played(stuck, "draw"), WITH_A_FRIEND)
    expect(page.locator(".handover")).to_contain_text("Pass the device to Luis")
    assert moves(server, page) == ["draw", "pass"]


def test_doubles_stand_out_and_a_card_with_one_place_is_laid_by_a_second_tap(server, sit):
    page = sit(OPENING)
    doubles = page.locator(".hand [data-double]").evaluate_all("(cards) => cards.map((card) => card.value)")
    assert doubles == sorted({str(move.card) for move in OPENING.legal_moves() if "=" in move})
    card(page, "102").tap()
    expect(page.locator(".prompt")).to_contain_text("Tap the card again")
    card(page, "102").tap()
    assert wait_for(lambda: moves(server, page))[0] == "L-201"


def test_the_cards_laid_since_ones_last_turn_show_who_laid_them(sit):
    def since_own_turn(round):
        seats = [seat for seat, _ in round.history]
        own = max(at for at, seat in enumerate(seats) if seat == 0)
        return [seat for seat, move in round.history[own + 1 :] if move.card]

    rounds = random_play(Round.deal(players=4, seed=3, dealer=3))[8:]
    round = next(each for each in rounds if each.turn == 0 and len(set(since_own_turn(each))) == 3)
    page = sit(round)
    expect(page.locator(".laid-by")).to_have_text([f"L{seat}" for seat in since_own_turn(round)])
    expect(page.locator(".laid .recent")).to_have_count(len(since_own_turn(round)))


def test_a_long_run_is_cheered_without_motion_for_those_who_ask(sit):
    run = laid_out("132 113 112 121 000 333 003", "", starter="223")
    page = sit(played(run, "R=231 R=311 R=112"))
    expect(page.locator(".cheer")).to_be_empty()
    play_move(page, "R=121")
    expect(page.locator(".cheer")).to_have_text("4 in a row!")
    assert page.locator(".cheer").evaluate("(cheer) => cheer.getAnimations({ subtree: true }).length") == 0


def test_the_replay_of_bots_takes_only_the_time_that_the_clock_allows_for_it(server, sit):
    rounds = random_play(Round.deal(players=5, seed=2, dealer=4))
    mine = next(round for round in rounds[8:] if round.turn == 0 and round.history[-1][0] == 4)
    page = sit(mine, table={"turn_seconds": 20})
    stop_time(page)
    page.evaluate(
        """async (view) => {
            const { playBack } = await import("./static/table/playback.js");
            const live = { view: { ...view, history: [] }, on: (_, tell) => (live.tell = tell) };
            const show = (frame) => (window.shown = frame.history.length);
            playBack(live, new AbortController().signal, async () => {}, show);
            live.view = { ...view, seat: 5, legal: ["draw"], clock: { for: "move", seconds: 21 } };
            live.deadline = Date.now() + 21_000;
            live.tell();
        }""",
        stored(server, page),
    )
    page.clock.run_for(400)
    assert page.evaluate("shown") < len(mine.history)
    page.clock.run_for(610)
    assert page.evaluate("shown") == len(mine.history)
