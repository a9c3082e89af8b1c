"""The results of a contest so far."""

from dataclasses import asdict
from math import isfinite
from typing import Any

from space_dominoes import SpaceDominoesError
from space_dominoes.arena._contest import Contest, Outcome
from space_dominoes.arena._statistics import LLR_BOUND, Sample, Sprt, Verdict


class Standing:
    """With a `gain`, it also tests whether A is stronger: in points a round, or in percent of matches."""

    def __init__(self, contest: Contest, gain: float | None = None) -> None:
        if gain is not None and not (isfinite(gain) and gain > 0):
            raise SpaceDominoesError("not_positive", setting="gain", value=gain)
        self.contest, self.gain = contest, gain
        self.points, self.wins = Sample(), Sample()
        self.corrected = Sample()
        """Points less luck."""
        self._sprt = None if gain is None else Sprt(0.5, gain / 100) if contest.match else Sprt(0.0, gain)
        self._tested = self.wins if contest.match else self.corrected

    def add(self, outcome: Outcome) -> None:
        self.points.add(outcome.points)
        self.wins.add(outcome.wins)
        self.corrected.add(outcome.points - outcome.luck)

    @property
    def deals(self) -> int:
        return self.points.size

    @property
    def verdict(self) -> Verdict:
        return self._sprt.verdict(self._tested) if self._sprt else "undecided"

    def report(self) -> dict[str, Any]:
        """In plain JSON types."""
        report = asdict(self.contest) | {
            "deals": self.deals,
            "matches" if self.contest.match else "rounds": self.deals * self.contest.players,
            "points": self.points.interval()._asdict(),
            "win_rate": self.wins.rate_interval()._asdict(),
        }
        if self.contest.luck:
            share = self.corrected.variance / self.points.variance if self.points.variance else 1.0
            report["corrected"] = self.corrected.interval()._asdict() | {"deals_needed": share}
        if self._sprt:
            llr = self._sprt.llr(self._tested)
            report["sprt"] = {"verdict": self.verdict, "gain": self.gain, "llr": llr, "bound": LLR_BOUND}
        return report
