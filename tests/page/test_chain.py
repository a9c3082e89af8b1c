"""The chain's layout, and how it and the hand fit a screen."""

import itertools
import random

import pytest
from playwright.sync_api import expect

from space_dominoes import Round
from tests.support.browser import check_accessible, play_move
from tests.support.browser_table import card, longest_round
from tests.support.friends import press
from tests.support.rounds import played

LAY_OUT = """async (cases) => {
    const { layOut, cellsOf } = await import("/static/board/chain.js");
    return cases.map(([links, reach]) => layOut("000", links, reach).cards.map(cellsOf));
}"""
# Each end's box, if every corner of it is on the screen and under nothing.
ENDS = """() => [...document.querySelectorAll("[data-end]")].map((end) => {
  const { x, y, width, height } = end.getBoundingClientRect();
  const points = [4, width - 4].flatMap((dx) => [4, height - 4].map((dy) => [x + dx, y + dy]));
  return points.every((point) => end.contains(document.elementFromPoint(...point))) && [x, y, width, height];
})"""


def test_a_card_covers_the_sections_that_it_matches_and_nothing_else(server, open_page):
    rng = random.Random(1)
    mixes = [["L-"], ["R="], ["L=", "R="], ["L-", "L=", "R-", "R="], ["R-", "R=", "R=", "R="]]
    cases = [
        ([f"{kind}000" for kind in rng.choices(mix, k=length)], reach)
        for mix, reach, length in itertools.product(mixes, range(3, 13), [1, 2, 3, 5, 8, 13, 21, 38])
    ]
    for (links, reach), cards in zip(cases, open_page(server.url).evaluate(LAY_OUT, cases), strict=True):
        arms = {"L": cards[0][::-1], "R": cards[0][:]}
        for link, cells in zip(links, cards[1:], strict=True):
            covered = 2 if link[1] == "=" else 1
            assert cells[:covered] == arms[link[0]][-covered:]
            arms[link[0]] += cells[covered:]
        chain = arms["L"][:2:-1] + arms["R"]
        for (i, (x, y)), (j, (u, v)) in itertools.combinations(enumerate(chain), 2):
            assert (abs(x - u) + abs(y - v) == 1) == (j == i + 1), "only neighbours in the chain may touch"
            assert (x, y) != (u, v)
        assert all(abs(x) <= reach for x, _ in chain)


@pytest.mark.parametrize(
    ("width", "height"),
    [
        (360, 512),
        (640, 360),
        *(pytest.param(*size, marks=pytest.mark.full) for size in [(390, 844), (1280, 800)]),
    ],
)
def test_the_ends_are_as_large_as_the_hand_and_nothing_moves_or_covers_them(sit, width, height):
    round = played(Round.deal(players=5, seed=1, dealer=4), ["draw"] * 8)
    page = sit(round, language="es")
    page.set_viewport_size({"width": width, "height": height})
    expect(page.locator(".board:not(.settling) .hand button")).to_have_count(14)
    left, right = ends = page.evaluate(ENDS)
    assert left[0] < right[0]
    assert min(left[2], left[3] / 2) >= 34
    for each in page.locator(".hand button").all():
        expect(each).to_be_in_viewport(ratio=1)
        assert each.bounding_box()["width"] == pytest.approx(left[2], abs=0.1)
    expect(page.locator(".actions")).to_be_in_viewport(ratio=0.99)

    double = next(move for move in round.legal_moves() if move.kind == "double")
    card(page, double.card).click()
    expect(page.locator(".place").last).to_be_in_viewport(ratio=1)
    assert page.evaluate(ENDS) == ends
    page.locator(f'[data-move="{double}"]').click()
    assert page.evaluate(ENDS) == ends
    check_accessible(page)
    play_move(page, "stop")
    expect(page.locator(".board:not(.settling) .recap .seat-1")).to_be_visible()
    assert page.evaluate(ENDS) == ends


def test_the_longest_chain_fits_between_the_ends_and_a_tap_shows_it_whole(sit):
    deal, links = longest_round()
    assert played(deal, links).result.how == "out"
    page = sit(played(deal, links[:36]))
    expect(page.locator(".laid > g")).to_have_count(3 + 2 * 36)
    expect(page.locator(".laid")).to_be_in_viewport(ratio=1)
    press(page, "The whole chain")
    expect(page.locator(".chain-picture > g")).to_have_count(37)
    expect(page.locator(".chain-picture")).to_be_in_viewport(ratio=1)
