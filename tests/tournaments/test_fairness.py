"""Seeded evenings. `python -m benchmarks.tournaments` runs more of them, for every size of field."""

import pytest
from scipy.stats import chisquare

from benchmarks._evenings import TRICKS, play_evening, win_shares

EVENINGS = range(60)


@pytest.mark.parametrize("entrants", [3, 5])
def test_equal_players_win_equal_shares_whatever_their_order_of_joining(entrants):
    evenings = [win_shares(play_evening(number, entrants, "hasty")) for number in EVENINGS]
    assert chisquare([sum(own) for own in zip(*evenings, strict=True)]).pvalue > 0.01


@pytest.mark.full
@pytest.mark.parametrize("trick", TRICKS)
def test_no_trick_pays(trick):
    honest, tricky = (
        sum(play_evening(number, 4, "novice", way)[0] for number in EVENINGS) for way in (None, trick)
    )
    assert tricky < honest
