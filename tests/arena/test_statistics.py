import random
from collections import Counter

import pytest
from scipy import stats

from space_dominoes.arena.statistics import Controlled, Sample, Sprt


def sample_of(values):
    sample = Sample()
    for value in values:
        sample.add(value)
    return sample


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, 7, 30, 1000])
def test_the_interval_is_students(size):
    rng = random.Random(size)
    values = [rng.gauss(3, 10) for _ in range(size)]
    mean, low, high = sample_of(values).interval()
    exact = stats.ttest_1samp(values, 0).confidence_interval()
    assert mean == pytest.approx((exact.low + exact.high) / 2)
    assert high - low == pytest.approx(exact.high - exact.low, rel=0.01)


@pytest.mark.parametrize("wins", [0, 90, 195, 200])
def test_the_interval_of_independent_wins_is_wilsons(wins):
    exact = stats.binomtest(wins, 200).proportion_ci(method="wilson")
    _, *interval = sample_of([1] * wins + [0] * (200 - wins)).rate_interval()
    assert interval == pytest.approx([exact.low, exact.high], abs=0.001)


@pytest.mark.parametrize(("true_gain", "wrong"), [(0, "stronger"), (1, "not_stronger")])
def test_the_sequential_test_is_wrong_one_time_in_twenty(true_gain, wrong):
    rng, test = random.Random(0), Sprt(even=0, gain=1)

    def verdict():
        sample = Sample()
        while test.verdict(sample) == "undecided":
            for _ in range(10):
                sample.add(rng.gauss(true_gain, 8))
        return test.verdict(sample)

    assert 10 <= Counter(verdict() for _ in range(600))[wrong] <= 40


def test_a_controlled_mean_is_the_intercept_of_a_regression():
    rng, controlled = random.Random(0), Controlled()
    lucks = [rng.gauss(0, 5) for _ in range(40)]
    points = [3 + 0.6 * luck + rng.gauss(0, 2) for luck in lucks]
    for pair in zip(points, lucks, strict=True):
        controlled.add(*pair)
    line, corrected = stats.linregress(lucks, points), controlled.corrected()
    assert corrected.mean == pytest.approx(line.intercept)
    assert corrected.variance / 40 == pytest.approx(line.intercept_stderr**2)
