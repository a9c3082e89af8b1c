"""What `print` and a notebook show."""

from xml.etree import ElementTree

import pytest

from space_dominoes import Match, Round
from tests.support.rounds import VECTORS, dealt, played, with_hidden_cards_shuffled

SVG = "{http://www.w3.org/2000/svg}"
ROUND = Round.deal(seed=7).play("R=032")


def test_a_view_in_text():
    assert str(ROUND.view(1, Match.start())).splitlines() == [
        "Seat 1 to link again or stop",
        "Chain   [3 0] [3 2]",
        "Seat 0  7 hidden",
        "Seat 1  000 010 021 101 102 123",
        "Stock   25 hidden",
        "Moves   1: R=032",
        "Scores  0 0, playing to 50",
        "Legal   L-321 R-201 R=321 stop",
    ]


def test_a_round_in_text_shows_every_card():
    assert f"Seat 0  {' '.join(ROUND.hands[0])}\n" in str(ROUND)
    assert f"Stock   {' '.join(ROUND.stock)}\n" in str(ROUND)


@pytest.mark.parametrize("how", ["out", "blocked"])
def test_a_finished_round_says_how_it_ended(how):
    vector = next(vector for vector in VECTORS if vector["result"]["how"] == how)
    round = played(dealt(vector), vector["moves"])
    ending = f"Seat {round.result.winners[0]} went out" if how == "out" else "Blocked"
    assert str(round.view(None)).startswith(f"{ending}. Points: {round.result.points[0]:+} ")
    assert faces(round.view(None)) == [card for hand in round.hands for card in hand]


def faces(shown):
    return [title.text for title in ElementTree.fromstring(shown._repr_svg_()).iter(f"{SVG}title")][1:]


def test_a_picture_has_the_cards_and_all_their_dots():
    assert faces(ROUND) == [*ROUND.hands[0], *ROUND.hands[1], *ROUND.stock]
    dots = list(ElementTree.fromstring(ROUND.view(1)._repr_svg_()).iter(f"{SVG}circle"))
    assert len(dots) == (3 + 0 + 3 + 2) + sum(card.dots for card in ROUND.hands[1])


def test_a_view_shows_no_hidden_card():
    view, lookalike = ROUND.view(1), with_hidden_cards_shuffled(ROUND, 1).view(1)
    assert (str(view), view._repr_svg_()) == (str(lookalike), lookalike._repr_svg_())
    assert faces(view) == list(view.hand)


def test_a_repr_is_one_line_that_shows_no_card():
    round = Round.deal(seed=1).play("draw")
    assert repr(round) == "<Round: 2 players, 1 move. Seat 1 to move>"
    assert repr(round.view(None)) == "<View of a spectator: 2 players, 1 move. Seat 1 to move>"
