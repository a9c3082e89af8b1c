"""Looking one lap of the table ahead, over guesses at the hidden cards.

The net's few best turns are each played in the same guessed worlds. The other seats answer as the net
would, knowing only their own cards, and the net values the seat's next choice.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from space_dominoes.bots._judge import (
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
from space_dominoes.engine._beliefs import Position, new_position
from space_dominoes.engine._compiler import compiled
from space_dominoes.engine._random import Stream
from space_dominoes.engine._sampling import GUESS_MEMORY, first_guess, next_guess
from space_dominoes.engine._state import OVER, TURN, copy_state, points

_CANDIDATES = 4
_WORLDS_A_LOOK = 16
_SURVEY_COST = 3  # in rated turns
_CANDIDATE = np.dtype([("turn", "i8"), ("prior", "f8"), ("sum", "f8"), ("squares", "f8"), ("latest", "f8")])


class Guesswork(NamedTuple):
    world: Position
    future: Position
    hidden: Position
    candidates: NDArray[np.void]
    tune: NDArray[np.float64]


def new_guesswork() -> Guesswork:
    return Guesswork(
        new_position(),
        new_position(),
        np.zeros(GUESS_MEMORY, np.int64),
        np.zeros(_CANDIDATES, _CANDIDATE),
        np.array([1.0, 1.5, 1.0]),
    )


@compiled
def play_lap(judge: Judge, deep: Judge, future: Position, seat: int, laps: int) -> tuple[float, int]:
    """Play on until the seat has a choice again. Returns that position's value, and the work it took."""
    work = 0
    while not future[OVER]:
        start, stop = list_choices(deep, future)
        turn = start
        if stop - start > 1:
            take_side(deep, judge, future[TURN] == seat)
            turn = rate_turns(deep, future, survey(deep, future, future[TURN]), start, stop)
            work += stop - start + _SURVEY_COST
            if future[TURN] == seat:
                laps -= 1
                if laps == 0:
                    return float(deep.values[turn]), work
        work += 1
        play_turn(deep, future, turn)
    return worth_of_points(judge, float(points(future, seat))), work + 1


@compiled
def _narrow(guesswork: Guesswork, count: int, worlds: int) -> int:
    """Move the leading candidate to the front and drop those that trail clearly. Returns how many stay."""
    candidates, doubt, z = guesswork.candidates, guesswork.tune[0], guesswork.tune[1]
    noise = 0.0
    for index in range(count):
        noise += candidates[index]["squares"] / worlds - (candidates[index]["sum"] / worlds) ** 2
    # The variance of a mean over the worlds, against that of the net's own error.
    noise = (noise / (count - 1) + 40.0 / worlds) / worlds if worlds else 1e9
    trust = doubt**2 / (doubt**2 + noise)
    margin = z * doubt * np.sqrt(2 * (1 - trust))
    highest = -np.inf
    for index in range(count):
        candidate = candidates[index]
        candidate["latest"] = (1 - trust) * candidate["prior"] + trust * candidate["sum"] / max(worlds, 1)
        highest = max(highest, candidate["latest"])
    staying = 0
    for index in range(count):
        if candidates[index]["latest"] >= highest - margin:
            candidates[staying] = candidates[index]
            staying += 1
    return staying


@compiled
def _try_world(judge: Judge, deep: Judge, guesswork: Guesswork, count: int) -> int:
    """Play each candidate in the present guess, and add up how far it beats their mean. Returns the work."""
    work, mean = 0, 0.0
    for index in range(count):
        candidate = guesswork.candidates[index]
        copy_state(guesswork.world, guesswork.future)
        play_turn(judge, guesswork.future, candidate["turn"])
        candidate["latest"], more = play_lap(
            judge, deep, guesswork.future, guesswork.world[TURN], int(guesswork.tune[2])
        )
        mean += candidate["latest"] / count
        work += more
    for index in range(count):
        candidate = guesswork.candidates[index]
        candidate["sum"] += candidate["latest"] - mean
        candidate["squares"] += (candidate["latest"] - mean) ** 2
    return work


@compiled
def _all_begin_alike(judge: Judge, guesswork: Guesswork, count: int) -> bool:
    first = first_action(judge, guesswork.world, guesswork.candidates[0]["turn"])
    for index in range(1, count):
        if first_action(judge, guesswork.world, guesswork.candidates[index]["turn"]) != first:
            return False
    return True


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
    """The best of the rated turns, after rating about `budget` more in guessed worlds."""
    count, seat, candidates = min(_CANDIDATES, stop - start), position[TURN], guesswork.candidates
    for index in range(count):
        candidate = candidates[index]
        candidate["turn"], candidate["prior"] = take_favourite(judge, start, stop)
        candidate["sum"] = candidate["squares"] = 0.0
    copy_state(position, guesswork.world)
    hidden = guesswork.hidden[: first_guess(guesswork.world, seat, stream, guesswork.hidden)]
    worlds = np.int64(0)
    while True:
        count = _narrow(guesswork, count, worlds)
        if budget <= 0 or _all_begin_alike(judge, guesswork, count):
            break
        for _ in range(_WORLDS_A_LOOK):
            next_guess(guesswork.world, seat, stream, hidden)
            budget -= _try_world(judge, deep, guesswork, count)
            worlds += 1
            if budget <= 0:
                break
    best = 0
    for index in range(count):
        best = index if candidates[index]["latest"] > candidates[best]["latest"] else best
    return int(candidates[best]["turn"])
