"""The results of a contest so far."""

from math import isfinite
from typing import Any

from space_dominoes import SpaceDominoesError
from space_dominoes.arena._statistics import LLR_BOUND, Controlled, Sample, Sprt, Verdict
from space_dominoes.arena.contest import Contest, Outcome


class Scorecard:
    """With a `gain`, it also tests whether A is stronger: in points a round, or in percent of matches."""

    def __init__(self, contest: Contest, gain: float | None = None) -> None:
        if gain is not None and not (isfinite(gain) and gain > 0):
            raise SpaceDominoesError("not_positive", setting="gain", value=gain)
        self.contest, self.gain = contest, gain
        self._points, self._wins = Controlled(), Sample()
        self._sprt = (
            None
            if gain is None
            else Sprt(1 / contest.players, gain / 100)
            if contest.match
            else Sprt(0.0, gain)
        )

    def add(self, outcome: Outcome) -> None:
        self._points.add(outcome.points, outcome.luck)
        self._wins.add(outcome.wins)

    @property
    def deals(self) -> int:
        return self._wins.size

    @property
    def verdict(self) -> Verdict:
        return self._sprt.verdict(self._tested) if self._sprt else "undecided"

    @property
    def _tested(self) -> Sample:
        return self._wins if self.contest.match else self._points.corrected()

    def report(self) -> dict[str, Any]:
        """In plain JSON types."""
        points, corrected = self._points.values, self._points.corrected()
        report = self.contest.settings() | {
            "deals": self.deals,
            "matches" if self.contest.match else "rounds": self.deals * self.contest.players,
            "points": points.interval()._asdict(),
            "win_rate": self._wins.rate_interval()._asdict(),
        }
        if self.contest.luck:
            share = corrected.variance / points.variance if points.variance else 1.0
            report["corrected"] = corrected.interval()._asdict() | {"deals_needed": share}
        if self._sprt:
            llr = self._sprt.llr(self._tested)
            report["sprt"] = {"verdict": self.verdict, "gain": self.gain, "llr": llr, "bound": LLR_BOUND}
        return report
