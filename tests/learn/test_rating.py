"""The page's rating, run without a browser."""

from itertools import pairwise
from random import Random
from statistics import fmean

import pytest

from benchmarks.rating import career, histories
from space_dominoes import bots
from space_dominoes.bots.ratings import ratings


def test_every_step_of_the_ladder_is_won_58_to_75_times_in_100():
    assert tuple(ratings()) == bots.LADDER
    shares = [1 / (1 + 10 ** ((lower - upper) / 400)) for lower, upper in pairwise(ratings().values())]
    assert 0.58 <= min(shares) <= max(shares) <= 0.75


@pytest.mark.parametrize("truth", [600, 1200, 1800])
def test_twenty_matches_find_a_known_rating_within_the_doubt_that_is_shown(truth):
    random = Random(truth)

    def wins(opponent, _):
        return random.random() < 1 / (1 + 10 ** ((ratings()[opponent] - truth) / 400))

    found = [history[-1] for history in histories([career(wins) for _ in range(200)])]
    assert fmean(each["rating"] for each in found) == pytest.approx(truth, abs=70)
    assert fmean(abs(each["rating"] - truth) <= 2 * each["doubt"] for each in found) > 0.88
    assert fmean(each["doubt"] for each in found) < 120


def test_a_rating_is_young_at_first_and_ignores_matches_with_help():
    duels = [{"level": "tips", "won": number % 2 == 0, "rated": True} for number in range(40)]
    helped = [{"level": "master", "won": True, "rated": False}] * 5
    plain, with_help = histories([duels, helped + duels])
    assert plain == with_help
    assert [plain[0]["young"], plain[-1]["young"]] == [True, False]
    assert plain[-1]["rating"] == pytest.approx(ratings()["tips"], abs=25)
