"""Comparing bots and reviewing rounds: all that `arena`, `league` and `review` print, as typed values."""

from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path

from space_dominoes import Round, Rules, SpaceDominoesError
from space_dominoes.arena.contest import Contest
from space_dominoes.arena.faults import ContestantError
from space_dominoes.arena.league import League
from space_dominoes.arena.results import Comparison, Ranking, SeatResult, SequentialTest, Standing
from space_dominoes.arena.run import run
from space_dominoes.arena.statistics import Interval
from space_dominoes.arena.workers import Workers
from space_dominoes.bots import Bot
from space_dominoes.coach.results import (
    Account,
    Chance,
    Decision,
    GoodMove,
    Lesson,
    Reason,
    Review,
    Summary,
    TurningPoint,
    typed_review,
)
from space_dominoes.rules.options import STANDARD

__all__ = [
    "Account",
    "Chance",
    "Comparison",
    "ContestantError",
    "Decision",
    "GoodMove",
    "Interval",
    "Lesson",
    "Ranking",
    "Reason",
    "Review",
    "SeatResult",
    "SequentialTest",
    "Standing",
    "Summary",
    "TurningPoint",
    "compare",
    "rank",
    "review",
]


def compare(
    a: str | Bot,
    b: str | Bot,
    *,
    players: int = 2,
    deals: int = 1000,
    seed: int = 0,
    rules: Rules = STANDARD,
    match: bool = False,
    luck: bool = False,
    gain: float | None = None,
    resume: str | PathLike[str] | None = None,
    save: str | PathLike[str] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float = 10,
    watch: Callable[[Comparison], object] | None = None,
) -> Comparison:
    """Measure `a`, in each seat in turn, against `b` in the rest. `watch` is shown the result so far.

    With a `gain`, it stops once a sequential test tells whether `a` is stronger by that much.
    A bot that is given as an object plays in this process, with no time limit.
    """
    contest = Contest(a, b, players, seed, rules, match, luck)
    by_name = isinstance(a, str) and isinstance(b, str)
    scorecard = run(
        contest,
        deals,
        gain=gain,
        workers=Workers(jobs, scheduler, timeout) if by_name else Workers(1, None, timeout),
        resume=_path(resume),
        save=_path(save),
        watch=lambda scorecard: watch and watch(scorecard.result()),
    )
    return scorecard.result()


def rank(
    bots: Sequence[str],
    *,
    players: int = 2,
    deals: int = 100,
    seed: int = 0,
    rules: Rules = STANDARD,
    save: str | PathLike[str] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float = 10,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Ranking:
    """Play every pair of bots on the same deals. A lone bot meets the levels."""
    league = League([bots] if isinstance(bots, str) else bots, players, seed, rules)
    league.play(deals, Workers(jobs, scheduler, timeout), progress, _path(save))
    return league.ranking()


def review(round: Round) -> Review:
    """Judge each decision of a finished round, and split its points into luck and skill."""
    if not isinstance(round, Round):
        raise SpaceDominoesError("not_a_finished_round", text=type(round).__name__)
    from space_dominoes.coach.review import review as plain_review  # comparing bots needs no compiled code

    return typed_review(plain_review(round))


def _path(given: str | PathLike[str] | None) -> Path | None:
    return None if given is None else Path(given)
