"""A training run, which can be stopped and resumed with the same result."""

import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from space_dominoes.engine.beliefs import new_position
from space_dominoes.engine.endgame import new_solver
from space_dominoes.engine.random import Stream, new_stream
from space_dominoes.rules.errors import SpaceDominoesError
from space_dominoes.rules.options import HAND_LIMIT_BITS, Rules, packed
from space_dominoes.search.features import FEATURES
from space_dominoes.search.judge import new_judge
from space_dominoes.search.net import FEATURE_WEIGHTS, HALF_WIDE, POINTS_SCALE, WIDE, Net
from space_dominoes.search.open_hands import OPEN_FEATURES, new_open_judge
from space_dominoes.search.run_features import RUN_FEATURES
from space_dominoes.search.tells import TELLS, new_watcher
from space_dominoes.search.weights import open_net, read_net, shipped_net, write_net
from space_dominoes.training._descent import BATCH, Learner, fit, new_learner
from space_dominoes.training._open_play import gather_open
from space_dominoes.training._samples import Samples, new_samples
from space_dominoes.training._selfplay import Regime, gather
from space_dominoes.training._watching import gather_tells, new_trail
from space_dominoes.training.recipes import Recipe

SAMPLES_A_CYCLE = 32 * BATCH
_CYCLES_A_CHECKPOINT = 20
_WARM_UP_CYCLES = 10
_SOLVED_CARDS = 11
_TRIMMED_STEPS, _NO_GRADIENT = 512, 1e-20

Play = Callable[[Stream, Samples], int]
"""Fills the samples, and returns how many rounds that took."""


class Cycle(NamedTuple):
    done: int
    """How many cycles are finished, this one included."""
    rounds: int
    error: float
    """The root mean square gap between values and targets, in points."""


def run(recipe: Recipe, seed: int, file: Path) -> Iterator[Cycle]:
    """Train to the end and write the net to `file`.

    A checkpoint beside that file is resumed. The net that the recipe starts from must lie there too.
    """
    learner, play = _SET_UPS[recipe.learns](recipe, seed)
    if recipe.start:
        start = read_net(file.with_stem(recipe.start))
        learner.net[:] = np.pad(start, (0, len(learner.net) - len(start)))
    checkpoint, label = file.with_suffix(".checkpoint"), f"{recipe} {seed}"
    samples = new_samples(SAMPLES_A_CYCLE)
    for cycle in range(_resume(learner, checkpoint, label), recipe.cycles):
        random = np.random.default_rng([seed, cycle])
        rounds = play(new_stream(int(random.integers(2**63))), samples)
        error = fit(learner, samples, random.permutation(SAMPLES_A_CYCLE), _rate(recipe, cycle))
        if (cycle + 1) % _CYCLES_A_CHECKPOINT == 0 or cycle + 1 == recipe.cycles:
            _save(learner, checkpoint, label, cycle + 1)
        yield Cycle(cycle + 1, rounds, POINTS_SCALE * error**0.5)
    write_net(_trimmed(learner) if recipe.start else learner.net, file)


def _trimmed(learner: Learner) -> Net:
    """The net in a quarter less space: its rows are rounded further, and the unused ones are zero."""
    net = learner.net.copy()
    rows = net[FEATURE_WEIGHTS:].reshape(-1, WIDE)
    rows[:] = np.rint(rows * _TRIMMED_STEPS) / _TRIMMED_STEPS
    rows[learner.variance[FEATURE_WEIGHTS:].reshape(-1, WIDE).max(axis=1) < _NO_GRADIENT] = 0
    return net


def _for_rounds(recipe: Recipe, seed: int) -> tuple[Learner, Play]:
    learner = new_learner(seed, RUN_FEATURES if recipe.counts_runs else FEATURES)
    tutor = new_open_judge(open_net())
    judge = rival = new_judge(learner.net)
    if recipe.rival:
        rival = new_judge(shipped_net(recipe.rival, recipe.most_players))
        learner.net[:] = rival.net

    def play(stream: Stream, samples: Samples) -> int:
        return gather(_regime(recipe), judge, rival, new_solver(), tutor, new_position(), stream, samples)

    return learner, play


def _for_open_hands(recipe: Recipe, seed: int) -> tuple[Learner, Play]:
    learner = new_learner(seed, OPEN_FEATURES, HALF_WIDE)
    return learner, partial(gather_open, recipe.decay, new_open_judge(learner.net))


def _for_tells(recipe: Recipe, seed: int) -> tuple[Learner, Play]:
    learner = new_learner(seed, TELLS, HALF_WIDE)
    judge, watcher = new_judge(shipped_net("master", 2)), new_watcher(learner.net)
    return learner, partial(gather_tells, _regime(recipe), watcher, judge, new_position(), new_trail())


_SET_UPS = {"rounds": _for_rounds, "open hands": _for_open_hands, "tells": _for_tells}


def _regime(recipe: Recipe) -> Regime:
    shares = (1.0, 0.0, 0.0) if recipe.rival else (0.0, recipe.tips_share, recipe.casual_share)
    players = recipe.fewest_players, recipe.most_players
    house_rules = packed(Rules(draw_by_choice=recipe.draw_by_choice)) & ~HAND_LIMIT_BITS
    return Regime(*players, house_rules, recipe.decay, _SOLVED_CARDS, recipe.is_tutored, *shares)


def _rate(recipe: Recipe, cycle: int) -> float:
    """A short rise, then a fall to nothing. The targets are noisy, so the fall is most of the run."""
    return recipe.rate * min((cycle + 1) / _WARM_UP_CYCLES, 1) * float((1 - cycle / recipe.cycles) ** 1.5)


def _save(learner: Learner, checkpoint: Path, label: str, done: int) -> None:
    unfinished = checkpoint.with_suffix(".partial")
    with unfinished.open("wb") as output:
        np.savez(
            output, label=label, done=done, net=learner.net, mean=learner.mean, variance=learner.variance
        )
    unfinished.replace(checkpoint)


def _resume(learner: Learner, checkpoint: Path, label: str) -> int:
    """Load the checkpoint, if any, and return how many cycles it had done."""
    if not checkpoint.exists():
        return 0
    try:
        with np.load(checkpoint, allow_pickle=False) as saved:
            same_run = str(saved["label"]) == label
            if same_run:
                learner.net[:], learner.mean[:], learner.variance[:] = (
                    saved["net"],
                    saved["mean"],
                    saved["variance"],
                )
                return int(saved["done"])
    except (ValueError, KeyError, EOFError, TypeError, zipfile.BadZipFile):
        raise SpaceDominoesError("checkpoint_damaged", file=checkpoint) from None
    raise SpaceDominoesError("checkpoint_of_other_run", file=checkpoint)
