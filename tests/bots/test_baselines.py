"""`random` and `tips` play exactly as they are defined."""

from collections import Counter

import pytest

from space_dominoes import IllegalMoveError, bots
from tests.support.rounds import laid_out

BLANKS = "000 001 010 020 030"


@pytest.mark.parametrize(
    ("hand", "starter", "move"),
    [
        (f"{BLANKS} 032 333", "223", "R=230"),  # a double before any dots
        (f"{BLANKS} 102 333", "223", "R-333"),  # then the most dots
        (f"{BLANKS} 212 122", "232", "L-212"),  # then a card that reads the same both ways; L before R
        (f"{BLANKS} 112 022", "232", "L-220"),  # then the lowest last section
        (f"{BLANKS} 011 021", "323", "draw"),
    ],
)
def test_tips(hand, starter, move):
    assert bots.load("tips").choose(laid_out(hand, "", starter=starter).view(0)) == move


def test_random_is_uniform_over_links_and_never_draws_by_choice():
    view = laid_out(f"{BLANKS} 032 333", "", starter="223").view(0)
    counts = Counter(bots.load("random", seed).choose(view) for seed in range(3000))
    assert set(counts) == {"L-230", "R=230", "R-333"}
    assert all(900 < count < 1100 for count in counts.values())


def test_a_bot_that_is_not_on_turn_says_so():
    with pytest.raises(IllegalMoveError, match="not your turn"):
        bots.load("tips").choose(laid_out("", "", starter="223").view(1))
