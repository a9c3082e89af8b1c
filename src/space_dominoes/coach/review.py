"""A finished round, decision by decision, and its result split into luck and skill."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from space_dominoes import Round, SpaceDominoesError
from space_dominoes.coach._appraisal import SOLVER_NODES, SOLVER_TABLE_BITS, Appraisal, appraise
from space_dominoes.coach._choices import Choices, Turn, coach_judge, outcome
from space_dominoes.coach._lessons import topic
from space_dominoes.coach._reasons import reasons
from space_dominoes.coach._summary import Findings, summary
from space_dominoes.coach.luck import chances, luck_by_seat, order_worth, paid_by_others
from space_dominoes.engine.conversion import position_of
from space_dominoes.engine.endgame import UNSOLVED, is_open, new_solver, solve
from space_dominoes.records.code import rounds_along
from space_dominoes.search.judge import seat_value

Json = dict[str, Any]

MISTAKE, BLUNDER = 3.0, 8.0  # points given up
SLIPS = ("inaccuracy", "mistake", "blunder")
_FUTURES = 6


class Decision(NamedTuple):
    """What a seat did between learning one thing and the next: a draw, or a whole run of links."""

    step: int
    before: Round
    played: Turn


def review(finished: Round, progress: Callable[[int, int], object] = lambda done, total: None) -> Json:
    """The review as `docs/programmers/coach.md` describes it. The same round always gets the same one."""
    if (result := finished.result) is None:
        raise SpaceDominoesError("round_not_over")
    rounds = list(rounds_along(finished))
    made, judged, findings = list(decisions(rounds)), [], Findings({}, set())
    for done, decision in enumerate(made):
        progress(done, len(made) + 1)
        judged.append(_judged(decision, findings))
    progress(len(made), len(made) + 1)
    found = chances(finished, _FUTURES)
    tallies = [_tally(judged, seat) for seat in range(finished.players)]
    skills = paid_by_others(-np.array([tally["given_up"] for tally in tallies]))
    parts = zip(
        result.points, order_worth(finished), luck_by_seat(found, finished.players), skills, strict=True
    )
    figures = {
        "expected": [*_expected(rounds[:-1], judged), list(result.points)],
        "decisions": judged,
        "chances": [chance._asdict() | {"luck": _rounded(chance.luck)} for chance in found],
        "seats": [_split(*split) | tally for split, tally in zip(parts, tallies, strict=True)],
    }
    return figures | {"summaries": [summary(figures, findings, seat) for seat in range(finished.players)]}


def decisions(rounds: list[Round]) -> Iterator[Decision]:
    """Those of a finished round, step by step, that were not forced."""
    moves, step = [move for _, move in rounds[-1].history], 0
    for last, move in enumerate(moves):
        if move.kind != "double" or last == len(moves) - 1:
            decision = Decision(step, rounds[step], tuple(moves[step : last + 1]))
            if _had_choice(decision):
                yield decision
            step = last + 1


def _had_choice(decision: Decision) -> bool:
    """Whether some other move would have left something else."""
    round = decision.before
    view = round.view(round.turn)
    for move in decision.played:
        if len({outcome(view, [other]) for other in round.legal_moves()}) > 1:
            return True
        round = round.play(move)
        view = round.view(view.seat)
    return False


def _judged(decision: Decision, findings: Findings) -> Json:
    step, before, played = decision
    choices = Choices(before.view(before.turn))
    appraisal = appraise(choices, played)
    why = reasons(choices, appraisal, played)
    if verdict(appraisal) in SLIPS:
        findings.topics[step] = topic(choices.view, played, appraisal.best, why[-1])
    if choices.longest == len(choices.view.hand) or (appraisal.exact and appraisal.expected > 0):
        findings.sure_wins.add(step)
    return {
        "step": step,
        "seat": before.turn,
        "played": played,
        "best": appraisal.best,
        "given_up": _rounded(appraisal.given_up),
        "noise": _rounded(appraisal.noise),
        "exact": appraisal.exact,
        "verdict": verdict(appraisal),
        "reasons": [reason._asdict() for reason in why],
    }


def verdict(appraisal: Appraisal) -> str:
    given_up = _rounded(appraisal.given_up)
    if given_up <= _rounded(appraisal.noise):
        return "close" if appraisal.given_up else "best"
    return SLIPS[(given_up >= MISTAKE) + (given_up >= BLUNDER)]


def _expected(rounds: list[Round], judged: list[Json]) -> list[list[float]]:
    """What each seat could expect at each step, on what it knew.

    It is solved only as far back as the decisions were, so a sure win never vanishes without a mistake.
    """
    exact_from = max((each["step"] + len(each["played"]) for each in judged if not each["exact"]), default=0)
    judge = coach_judge(rounds[0].players, rounds[0].rules)
    solver = new_solver(SOLVER_TABLE_BITS, SOLVER_NODES)
    expected = []
    for round in reversed(rounds):
        position, seats, solved = position_of(round), range(round.players), UNSOLVED
        if is_open(position) and len(round.history) >= exact_from and solver.nodes_left[0] > 0:
            solved = solve(solver, position, solver.nodes_left[0])
        if solved == UNSOLVED:
            expected.append([_rounded(seat_value(judge, position, seat)) for seat in seats])
        else:
            expected.append([solved if seat == round.turn else -solved for seat in seats])
    return expected[::-1]


def _split(points: int, order: float, luck: float, skill: float) -> Json:
    parts = {"order": _rounded(order), "luck": _rounded(luck), "skill": _rounded(skill)}
    return {"points": points, **parts, "rest": _rounded(points - sum(parts.values()))}


def _tally(judged: list[Json], seat: int) -> Json:
    """Only mistakes count as giving points up: a `close` gap could be the coach's own error."""
    own = [decision for decision in judged if decision["seat"] == seat]
    costs = [decision["given_up"] for decision in own if decision["verdict"] in SLIPS]
    return {"given_up": _rounded(sum(costs)), "decisions": len(own), "mistakes": len(costs)}


def _rounded(points: float) -> float:
    return round(float(points), 2) + 0.0  # never -0.0
