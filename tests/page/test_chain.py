"""The chain's layout, and how it and the hand fit a screen."""

import itertools
import random

import pytest
from playwright.sync_api import expect

from space_dominoes import Round
from tests.support.browser import SIZES, check_accessible
from tests.support.browser_table import longest_round
from tests.support.rounds import played

LAY_OUT = """async (cases) => {
    const { layOut, placeChoices, cellsOf } = await import("/static/board/layout.js");
    return cases.map(([links, reach]) => {
        const layout = layOut("000", links, reach);
        const choices = placeChoices(layout, ["L-000", "L=000", "R-000", "R=000"]);
        return [layout.cards, choices].map((cards) => cards.map(cellsOf));
    });
}"""


def test_a_card_covers_the_sections_that_it_matches_and_nothing_else(server, open_page):
    rng = random.Random(1)
    mixes = [["L-"], ["R="], ["L=", "R="], ["L-", "L=", "R-", "R="], ["R-", "R=", "R=", "R="]]
    cases = [
        ([f"{kind}000" for kind in rng.choices(mix, k=length)], reach)
        for mix, reach, length in itertools.product(mixes, range(3, 13), [1, 2, 3, 5, 8, 13, 21, 38])
    ]
    for (links, reach), (cards, choices) in zip(
        cases, open_page(server.url).evaluate(LAY_OUT, cases), strict=True
    ):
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

        gained = [tuple(cell) for cells in choices for cell in cells if cell not in chain]
        assert len(set(gained)) == len(gained) == 2 + 1 + 2 + 1, "each ghost has cells of its own"


def inside(box, outer):
    return all(
        outer[start] - 1 <= box[start] and box[start] + box[size] <= outer[start] + outer[size] + 1
        for start, size in [("x", "width"), ("y", "height")]
    )


def screen(size):
    return dict(zip(["x", "y", "width", "height"], [0, 0, *SIZES[size]], strict=True))


@pytest.mark.parametrize("size", ["phone", "sideways", "desktop"])
def test_both_ends_of_the_longest_chain_are_in_sight(sit, size):
    deal, links = longest_round()
    assert played(deal, links).result.how == "out"
    page = sit(played(deal, links[:36]), size=size)
    expect(page.locator(".laid > g")).to_have_count(37)
    chain = page.locator(".chain").bounding_box()
    assert inside(chain, screen(size))
    for part in [".laid", ".chain .end-L path", ".chain .end-R path"]:
        assert inside(page.locator(part).bounding_box(), chain)


def test_fourteen_cards_are_each_big_enough_to_read_and_tap_on_a_phone(sit):
    deal = Round.from_deck(Round.deal(players=2, seed=1).deck, players=2, dealer=1)
    page = sit(played(deal, ["draw"] * 7), language="es")
    expect(page.locator(".hand button")).to_have_count(14)
    for card in page.locator(".hand button").all():
        box = card.bounding_box()
        assert box["width"] >= 40
        assert inside(box, screen("phone"))
    check_accessible(page)
