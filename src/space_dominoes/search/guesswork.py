"""Looking one lap of the table ahead, over guesses at the hidden cards.

The net's few best turns are each played in the same guessed worlds. The other seats answer as the net
would, knowing only their own cards, and the net values the seat's next choice.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from space_dominoes.engine.beliefs import CERTAIN, PATIENCE, Position, advance, new_position
from space_dominoes.engine.compiler import compiled, inlined, plain_int
from space_dominoes.engine.random import Stream
from space_dominoes.engine.sampling import GUESS_MEMORY, first_guess, next_guess
from space_dominoes.engine.state import OVER, PLAYERS, STATE_SIZE, TURN, copy_state, points
from space_dominoes.search.judge import (
    Judge,
    first_action,
    list_choices,
    play_turn,
    rate_turns,
    survey,
    take_favourite,
    take_side,
    worth_of_points,
)
from space_dominoes.search.plain_play import tips_action

_CANDIDATES = 6
_WORLDS_A_LOOK = 8
_SURVEY_COST = 3  # in rated turns
_NET_ERROR = 1.2  # points: the standard error of a turn's value, against the other turns
_FIRST_VARIANCE = 60.0  # assumed of one world's verdict, until enough have been seen
_ERRORS_BEHIND = 1.8  # a candidate that trails by this many standard errors is dropped
_SEEMS_PLAIN = int(0.3 * CERTAIN)

_CANDIDATE = np.dtype([("turn", "i8"), ("prior", "f8"), ("sum", "f8"), ("squares", "f8"), ("value", "f8")])


class Guesswork(NamedTuple):
    world: Position
    future: Position
    hidden: Position
    candidates: NDArray[np.void]


def new_guesswork() -> Guesswork:
    hidden, candidates = np.zeros(GUESS_MEMORY, np.int64), np.zeros(_CANDIDATES, _CANDIDATE)
    return Guesswork(new_position(), new_position(), hidden, candidates)


@inlined
def _seems_plain(position: Position) -> bool:
    return bool(position[PLAYERS] == 2 and position[PATIENCE + position[TURN]] < _SEEMS_PLAIN)


@compiled
def play_lap(judge: Judge, deep: Judge, future: Position, seat: int, laps: int) -> tuple[float, int]:
    """Play on to the seat's next choice, or a later one. Returns its value, and the work that it took.

    A lone opponent who has played plainly so far is expected to go on so.
    """
    work = 1
    while not future[OVER]:
        work += 1
        if future[TURN] != seat and _seems_plain(future):
            advance(future, tips_action(future))
            continue
        start, stop = list_choices(deep, future)
        turn = start
        if stop - start > 1:
            take_side(deep, judge, future[TURN] == seat)
            turn = rate_turns(deep, future, survey(deep, future, future[TURN]), start, stop)
            work += stop - start + _SURVEY_COST
            laps -= future[TURN] == seat
            if laps == 0:
                return float(deep.values[turn]), work
        play_turn(deep, future, turn)
    return worth_of_points(judge, float(points(future, seat))), work


@inlined
def _try_world(
    judge: Judge, deep: Judge, guesswork: Guesswork, position: Position, candidates: NDArray[np.void]
) -> int:
    """Play each candidate in the present guess, and add up how far it beats their mean. Returns the work."""
    work, mean, world, future = 0, 0.0, guesswork.world, guesswork.future
    for candidate in candidates:
        copy_state(position, future)
        copy_state(world[:STATE_SIZE], future)
        play_turn(judge, future, candidate["turn"])
        candidate["value"], more = play_lap(judge, deep, future, world[TURN], plain_int(1))
        mean += candidate["value"] / len(candidates)
        work += more
    for candidate in candidates:
        candidate["sum"] += candidate["value"] - mean
        candidate["squares"] += (candidate["value"] - mean) ** 2
    return work


@inlined
def _trust(candidates: NDArray[np.void], worlds: int) -> float:
    """How much the worlds' verdict counts against the net's own, from 0 to 1: each by its precision."""
    if worlds == 0:
        return 0.0
    variance = 0.0
    for candidate in candidates:
        variance += (candidate["squares"] / worlds - (candidate["sum"] / worlds) ** 2) / (len(candidates) - 1)
    return _NET_ERROR**2 / (_NET_ERROR**2 + (variance + _FIRST_VARIANCE / worlds) / worlds)


@inlined
def _narrow(candidates: NDArray[np.void], worlds: int) -> tuple[int, int]:
    """Keep, at the front, those that may still be the best. Returns how many, and the leader's turn."""
    trust, highest, leader = _trust(candidates, worlds), -np.inf, 0
    for candidate in candidates:
        candidate["value"] = (1 - trust) * candidate["prior"] + trust * candidate["sum"] / max(worlds, 1)
        if candidate["value"] > highest:
            highest, leader = candidate["value"], candidate["turn"]
    staying = 0
    for candidate in candidates:
        if candidate["value"] >= highest - _ERRORS_BEHIND * _NET_ERROR * np.sqrt(2 * (1 - trust)):
            candidates[staying] = candidate
            staying += 1
    return staying, leader


@inlined
def _all_begin_alike(judge: Judge, position: Position, candidates: NDArray[np.void]) -> bool:
    firsts = 0
    for candidate in candidates:
        firsts |= 1 << first_action(judge, position, candidate["turn"])
    return firsts & firsts - 1 == 0


@compiled
def guessed_turn(
    judge: Judge,
    deep: Judge,
    guesswork: Guesswork,
    position: Position,
    stream: Stream,
    start: int,
    stop: int,
    budget: int,
) -> int:
    """A turn that begins with the best move, after rating about `budget` more in guessed worlds.

    The cards are guessed by the clues in `guesswork.world`, a copy of the position that may have better ones.
    The net is still shown the position's own, as it was in training.
    """
    candidates, seat, worlds = guesswork.candidates[: stop - start], position[TURN], plain_int(0)
    for candidate in candidates:
        candidate["turn"], candidate["prior"] = take_favourite(judge, start, stop)
        candidate["sum"] = candidate["squares"] = 0.0
    hidden = guesswork.hidden[: first_guess(guesswork.world, seat, stream, guesswork.hidden)]
    while True:
        if worlds % _WORLDS_A_LOOK == 0 or budget <= 0:
            staying, leader = _narrow(candidates, worlds)
            candidates = candidates[:staying]
            if budget <= 0 or _all_begin_alike(judge, position, candidates):
                return leader
        next_guess(guesswork.world, seat, stream, hidden)
        budget -= _try_world(judge, deep, guesswork, position, candidates)
        worlds += 1
