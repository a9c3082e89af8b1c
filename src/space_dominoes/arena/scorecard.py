"""The results of a contest so far."""

from math import isfinite

from space_dominoes import SpaceDominoesError
from space_dominoes.arena.contest import Contest, Outcome
from space_dominoes.arena.results import Comparison, SeatResult, SequentialTest
from space_dominoes.arena.statistics import LLR_BOUND, Controlled, Sample, Sprt, Verdict


class Scorecard:
    """With a `gain`, it also tests whether A is stronger: in points a round, or in percent of matches."""

    def __init__(self, contest: Contest, gain: float | None = None) -> None:
        if gain is not None and not (isfinite(gain) and gain > 0):
            raise SpaceDominoesError("not_positive", setting="gain", value=gain)
        self.contest, self.gain = contest, gain
        self._points, self._wins = Controlled(), Sample()
        self._seats = [(Sample(), Sample()) for _ in range(contest.players)]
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
        for (points, wins), from_seat in zip(self._seats, outcome.seats, strict=False):
            points.add(from_seat.points)
            wins.add(from_seat.wins)

    @property
    def deals(self) -> int:
        return self._wins.size

    @property
    def verdict(self) -> Verdict:
        return self._sprt.verdict(self._tested) if self._sprt else "undecided"

    @property
    def _tested(self) -> Sample:
        return self._wins if self.contest.match else self._points.corrected()

    def result(self) -> Comparison:
        contest, settings = self.contest, self.contest.settings()
        points, corrected = self._points.values, self._points.corrected()
        share = corrected.variance / points.variance if points.variance else 1.0
        return Comparison(
            a=settings["a"],
            b=settings["b"],
            players=contest.players,
            seed=contest.seed,
            rules=contest.rules,
            match=contest.match,
            deals=self.deals,
            points=points.interval(),
            win_rate=self._wins.rate_interval(),
            seats=tuple(
                SeatResult(seat, own.size, own.interval(), wins.rate_interval())
                for seat, (own, wins) in enumerate(self._seats)
                if own.size
            ),
            corrected=corrected.interval() if contest.luck else None,
            deals_needed=share if contest.luck else None,
            sprt=self._test(),
        )

    def _test(self) -> SequentialTest | None:
        if self._sprt is None or self.gain is None:
            return None
        return SequentialTest(self.verdict, self.gain, self._sprt.llr(self._tested), LLR_BOUND)
