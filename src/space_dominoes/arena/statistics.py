"""Intervals and the sequential test. The unit is a deal, as its rounds share their cards."""

from dataclasses import dataclass, field
from math import inf, log, sqrt
from statistics import NormalDist
from typing import Literal, NamedTuple

Z = NormalDist().inv_cdf(0.975)

ERROR_RATE = 0.05
LLR_BOUND = log((1 - ERROR_RATE) / ERROR_RATE)
MIN_SPRT_DEALS = 100
"""The test trusts the sample's variance, which takes this many deals to settle."""

Verdict = Literal["stronger", "not_stronger", "undecided"]


class Interval(NamedTuple):
    """A mean and its 95% interval."""

    mean: float
    low: float
    high: float


@dataclass
class Sample:
    """A running mean and variance, by Welford's method."""

    size: int = 0
    mean: float = 0.0
    squares: float = 0.0

    def add(self, value: float) -> None:
        self.size += 1
        step = value - self.mean
        self.mean += step / self.size
        self.squares += step * (value - self.mean)

    @property
    def variance(self) -> float:
        return self.squares / max(self.size - 1, 1)

    def interval(self) -> Interval:
        """Student's interval."""
        margin = _student(max(self.size - 1, 1)) * sqrt(self.variance / self.size)
        return Interval(self.mean, self.mean - margin, self.mean + margin)

    def rate_interval(self) -> Interval:
        """Wilson's interval, at the number of independent trials that would have this variance."""
        rate = self.mean
        trials = self.size * rate * (1 - rate) / self.variance if self.variance else self.size
        weight = Z**2 / trials
        middle = (rate + weight / 2) / (1 + weight)
        margin = sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
        return Interval(rate, max(middle - margin, 0.0), min(middle + margin, 1.0))


@dataclass
class Controlled:
    """Values, each with a control whose true mean is zero, such as luck."""

    values: Sample = field(default_factory=Sample)
    controls: Sample = field(default_factory=Sample)
    products: float = 0.0

    def add(self, value: float, control: float) -> None:
        step = value - self.values.mean
        self.values.add(value)
        self.controls.add(control)
        self.products += step * (control - self.controls.mean)

    def corrected(self) -> Sample:
        """The values less as much of the control as explains them: a fitted line, read where it is zero."""
        values, controls, size = self.values, self.controls, self.values.size
        if size <= 2 or not controls.squares:
            return values
        slope = self.products / controls.squares
        unexplained = max(values.squares - slope * self.products, 0.0)
        # The slope is an estimate too, which widens the interval.
        widening = (size - 1) / (size - 2) * (1 + size * controls.mean**2 / controls.squares)
        return Sample(size, values.mean - slope * controls.mean, unexplained * widening)


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by its Cornish-Fisher series where that is within 1%."""
    series = Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
    return {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571}.get(freedom, series)


@dataclass(frozen=True)
class Sprt:
    """Wald's sequential test of a mean of `even` against one of `even + gain`, for a normal mean."""

    even: float
    gain: float

    def llr(self, sample: Sample) -> float:
        """The log of the likelihood ratio, held within twice the bounds so that it is always finite."""
        evidence = sample.size * self.gain * (sample.mean - self.even - self.gain / 2)
        ratio = evidence / sample.variance if sample.variance else inf if evidence > 0 else -inf
        return max(-2 * LLR_BOUND, min(ratio, 2 * LLR_BOUND))

    def verdict(self, sample: Sample) -> Verdict:
        llr = self.llr(sample)
        if sample.size < MIN_SPRT_DEALS or abs(llr) < LLR_BOUND:
            return "undecided"
        return "stronger" if llr > 0 else "not_stronger"
