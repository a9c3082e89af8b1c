"""The other players' turns, shown one card at a time."""

from playwright.sync_api import expect

from space_dominoes import Round
from tests.support.browser import CAN_MOVE, play_move, stop_time
from tests.support.browser_table import stored
from tests.support.rounds import laid_out, played, random_play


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
    start = laid_out("102 000 010 020 030 101 111", "132 113 112 001 002 003 121", starter="223")
    page = sit(start, fast=False)
    page.evaluate("""() => {
        const recap = document.querySelector(".recap");
        window.counts = new Set();
        const count = () => counts.add(recap.querySelectorAll(".seat-1 .link").length);
        new MutationObserver(count).observe(recap, { childList: true });
    }""")
    play_move(page, "L-201")
    page.locator(CAN_MOVE).wait_for()
    counts = [count for count in page.evaluate("[...counts]") if count]
    assert len(counts) >= 3
    assert counts == list(range(1, len(counts) + 1))


def test_it_is_plain_who_laid_what_where_and_how_many_they_drew(sit):
    start = laid_out("102 000 010 020 030 101 111", "132 113 112", "011", starter="223")
    page = sit(played(start, "L-201 draw draw R=231 R=311 R=112 stop L=011 stop"))
    first, second = page.locator(".recap li").all()
    expect(first).to_contain_text("Luna 1drew 2")
    expect(first.locator(".link.at-R")).to_have_count(3)
    expect(second.locator(".link")).to_have_attribute("aria-label", "Double link at the left end: 0 1 1")


def test_the_replay_of_bots_takes_only_the_time_that_the_clock_allows_for_it(server, sit):
    rounds = random_play(Round.deal(players=5, seed=2, dealer=4))
    mine = next(round for round in rounds[8:] if round.turn == 0 and round.history[-1][0] == 4)
    page = sit(mine, table={"turn_seconds": 20}, fast=False)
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
