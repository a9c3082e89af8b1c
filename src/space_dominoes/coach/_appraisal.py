"""The best turn from a view, and what another turn gives up against it."""

from math import hypot
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from space_dominoes.bots.baselines import view_seed
from space_dominoes.coach._choices import Choices, Turn, outcome
from space_dominoes.engine.beliefs import Position, advance
from space_dominoes.engine.compiler import compiled, plain_int
from space_dominoes.engine.conversion import action_of
from space_dominoes.engine.endgame import (
    cards_left,
    endgame_of,
    is_open,
    new_solver,
    solve,
)
from space_dominoes.engine.random import Stream, new_stream
from space_dominoes.engine.sampling import first_guess, next_guess
from space_dominoes.engine.state import OVER, TURN, copy_state, points
from space_dominoes.rules.move import DRAW
from space_dominoes.rules.round import View
from space_dominoes.search.endplay import solved_turn
from space_dominoes.search.guesswork import Guesswork, new_guesswork, play_lap
from space_dominoes.search.judge import Judge, new_judge
from space_dominoes.search.open_hands import judge_of_hands
from space_dominoes.search.tree import searched_turn
from space_dominoes.search.weights import open_net

Points = NDArray[np.float64]

SOLVED_CARDS = 18
SOLVER_NODES = 1_500_000
SOLVER_TABLE_BITS = 19
_TREE_BUDGET = 45_000
_CANDIDATES, _CANDIDATE_MARGIN = 3, 2.0
_WORLDS = 96

# Standard errors, in points, of the difference between two turns that no sample shows.
_NET_ERROR, _LOOK_ERROR, _TREE_ERROR = 1.0, 0.4, 1.5
_ERRORS_OF_NOISE = 2

# Between two players the look ahead overrates a draw while the stock is large, as it could still be made
# next turn. `python -m benchmarks.verdicts --fit --deals 600 --seed 21` gives the scales.
DRAW_STOCKS, DRAW_POWER = (17, 20), 0.85
_DRAW_SCALES = (1.55, 0.44)


class Estimate(NamedTuple):
    value: float
    error: float


class Appraisal(NamedTuple):
    best: Turn
    expected: float
    """The seat's points in this round, after `best`."""
    given_up: float
    noise: float
    """A difference as large as this could be the estimate's own error."""
    exact: bool


def appraise(choices: Choices, played: Turn | None = None) -> Appraisal:
    if not is_open(choices.position):
        return _scaled(choices.view, guessed(choices, played))
    return _solved(choices, played) or _searched(choices, played)


def _rival(choices: Choices, best: Turn, played: Turn | None) -> list[Turn]:
    """The played turn, if it needs a value of its own."""
    return [played] if played and outcome(choices.view, played) != outcome(choices.view, best) else []


def _verdict(best: Turn, played: Turn | None, values: list[float], error: float) -> Appraisal:
    """`values` are those of `best` and of its `_rival`. A played turn that is as good is the best."""
    given_up = max(values[0] - values[-1], 0.0)
    chosen = played if played and not given_up else best
    return Appraisal(chosen, max(values), given_up, _ERRORS_OF_NOISE * error, exact=not error)


def _solved(choices: Choices, played: Turn | None) -> Appraisal | None:
    if cards_left(choices.position) > SOLVED_CARDS:
        return None
    solver = new_solver(SOLVER_TABLE_BITS, SOLVER_NODES)
    index, won = solved_turn(choices.judge, solver, choices.position, choices.start, choices.stop)
    choices.restore_ratings()
    best, values = choices.turn(index), [float(won)]
    for after in map(choices.position_after, _rival(choices, best, played)):
        values.append(won if after[OVER] else -solve(solver, after, solver.nodes_left[0]))
    return _verdict(best, played, values, 0.0) if solver.nodes_left[0] >= 0 else None


def _searched(choices: Choices, played: Turn | None) -> Appraisal:
    """Two open hands that are too large to solve. Both turns get a search of the same size."""
    judge = judge_of_hands(open_net(), endgame_of(choices.position))

    def search(position: Position) -> tuple[list[int], float]:
        return searched_turn(judge, choices.judge.worth, endgame_of(position), _TREE_BUDGET)

    def value_of(turn: Turn) -> float:
        after = choices.position_after(turn)
        return points(after, choices.view.turn) if after[OVER] else -search(after)[1]

    is_forced = choices.stop - choices.start == 1
    best = choices.turn(choices.start) if is_forced else choices.moves(search(choices.position)[0])
    return _verdict(best, played, [*map(value_of, [best, *_rival(choices, best, played)])], _TREE_ERROR)


def guessed(choices: Choices, played: Turn | None) -> Appraisal:
    """With cards hidden, the net's favourites and the played turn are tried in the same guessed worlds."""
    favourites = choices.favourites(_CANDIDATES, _CANDIDATE_MARGIN)
    first, impression = favourites[0], choices.impression(favourites[0]) or 0.0
    if len(favourites) == 1 and not _rival(choices, first, played):
        return _verdict(first, played, [impression], _NET_ERROR)
    baseline = _look_ahead(choices, first)

    def lead(turn: Turn) -> Estimate:
        """Over the first favourite: the look ahead and the net's impression, weighed by precision."""
        leads = _look_ahead(choices, turn) - baseline
        seen, variance = float(leads.mean()), float(leads.var(ddof=1)) / _WORLDS
        own = choices.impression(turn)
        trust = 1.0 if own is None else _NET_ERROR**2 / (_NET_ERROR**2 + variance)
        prior = 0.0 if own is None else own - impression
        return Estimate(prior + trust * (seen - prior), (trust * variance) ** 0.5)

    leads = {first: Estimate(0.0, 0.0)} | {turn: lead(turn) for turn in favourites[1:]}
    best = max(leads, key=leads.__getitem__)
    compared = [leads[best], *(leads.get(turn) or lead(turn) for turn in _rival(choices, best, played))]
    error = hypot(_LOOK_ERROR, *(estimate.error for estimate in compared))
    return _verdict(best, played, [impression + estimate.value for estimate in compared], error)


def _scaled(view: View, found: Appraisal) -> Appraisal:
    """From the look ahead's estimate to what a turn costs when strong players play out both."""
    if found.best != (DRAW,) or view.players > 2:
        return found
    scale = np.interp(view.stock_size, DRAW_STOCKS, _DRAW_SCALES)
    return found._replace(given_up=float(scale * found.given_up**DRAW_POWER))


def _look_ahead(choices: Choices, turn: Turn) -> Points:
    stream, actions = new_stream(view_seed(0, choices.view)), np.array([*map(action_of, turn)], np.int64)
    guesswork, values = new_guesswork(), np.empty(_WORLDS)
    guesswork.world[:] = choices.position
    _laps(choices.judge, new_judge(choices.judge.net), guesswork, actions, stream, values)
    return values


@compiled
def _laps(
    judge: Judge, deep: Judge, guesswork: Guesswork, actions: Position, stream: Stream, values: Points
) -> None:
    """In each guessed world, the seat's value when it next has a choice after these actions."""
    world, future, seat = guesswork.world, guesswork.future, guesswork.world[TURN]
    hidden = guesswork.hidden[: first_guess(world, seat, stream, guesswork.hidden)]
    for number in range(len(values)):
        next_guess(world, seat, stream, hidden)
        copy_state(world, future)
        for action in actions:
            advance(future, action)
        values[number], _ = play_lap(judge, deep, future, seat, plain_int(1))
