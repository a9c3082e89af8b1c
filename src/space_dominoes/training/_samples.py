"""The net's inputs to learn from, and their TD(λ) targets."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from space_dominoes.engine.compiler import compiled
from space_dominoes.engine.lanes import load, store
from space_dominoes.search.features import MAX_ROWS
from space_dominoes.search.judge import Judge
from space_dominoes.search.net import OUTPUTS, Floats

ROUND_ROOM = 512  # more samples than one round can give


class Samples(NamedTuple):
    rows: NDArray[np.uint16]  # each sample's features
    lengths: NDArray[np.int64]
    seats: NDArray[np.int64]
    is_choice: NDArray[np.bool_]  # False for a seat that was waiting
    best: Floats  # the net's outputs for the best choice that there was
    targets: Floats  # its outputs for the choice made, until the round ends and they become the target


def new_samples(size: int) -> Samples:
    size += ROUND_ROOM
    lengths, seats = np.zeros(size, np.int64), np.zeros(size, np.int64)
    best, targets = np.zeros((size, OUTPUTS), np.float32), np.zeros((size, OUTPUTS), np.float32)
    return Samples(
        np.zeros((size, MAX_ROWS), np.uint16), lengths, seats, np.zeros(size, np.bool_), best, targets
    )


@compiled
def keep_sample(samples: Samples, index: int, judge: Judge, length: int, seat: int, is_choice: bool) -> None:
    """Keep the prospect that the judge ran last."""
    for place in range(length):
        samples.rows[index, place] = judge.rows[place]
    samples.lengths[index], samples.seats[index], samples.is_choice[index] = length, seat, is_choice
    store(samples.targets[index], 0, load(judge.units, 0, OUTPUTS))


@compiled
def set_targets(samples: Samples, start: int, stop: int, seat: int, outcome: Floats, decay: float) -> None:
    """Work back from a round's outcome through one seat's samples.

    A target is the value of the seat's next best choice, plus `decay` times the surprise that followed the
    choice it made. So a choice made only to explore does not lower the targets before it.
    """
    target = load(outcome, 0, OUTPUTS)
    for index in range(stop - 1, start - 1, -1):
        if samples.seats[index] == seat:
            surprise = target - load(samples.targets[index], 0, OUTPUTS)
            store(samples.targets[index], 0, target)
            if samples.is_choice[index]:
                target = load(samples.best[index], 0, OUTPUTS) + decay * surprise
