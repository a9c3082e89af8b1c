"""Fitting the net to samples: backpropagation of the squared error, and Adam."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from space_dominoes.engine.compiler import compiled, plain_int
from space_dominoes.engine.lanes import filled, gate, load, square_root, store, total
from space_dominoes.search.features import FEATURES, Rows
from space_dominoes.search.net import (
    FEATURE_WEIGHTS,
    HALF_WIDE,
    NARROW,
    NARROW_BIAS,
    NARROW_UNITS,
    NARROW_WEIGHTS,
    OUTPUT_BIAS,
    OUTPUT_WEIGHTS,
    OUTPUTS,
    UNITS,
    WIDE,
    WIDE_UNITS,
    Floats,
    Net,
    aligned_floats,
    forward,
)
from space_dominoes.training._samples import Samples

BATCH = 1024
_OUTPUT_IMPORTANCE = np.array([1.0, 0.4, 0.2, 0.2, 0.2, 0.2, 0.2, 0.2], np.float32)
_MOMENTUM, _VARIANCE_MOMENTUM = 0.9, 0.998
_STEADYING = 1e-2  # a gradient is a batch's sum; features that are hardly ever seen take smaller steps
_NOT_DENORMAL = 1e-12
_WEIGHT_DECAY = 0.01


class Learner(NamedTuple):
    net: Net
    gradient: Floats
    mean: Floats  # Adam's running averages of the gradient and of its square
    variance: Floats
    zeros: Floats
    units: Floats
    blame: Floats  # the error's slope at each unit of one layer


def new_learner(seed: int, features: int = FEATURES, wide: int = WIDE) -> Learner:
    size = FEATURE_WEIGHTS + features * wide
    sizes = (size, size, size, size, wide, UNITS, WIDE)
    learner, random = Learner(*map(aligned_floats, sizes)), np.random.default_rng(seed)
    learner.net[OUTPUT_WEIGHTS:OUTPUT_BIAS] = random.normal(0, 0.05, NARROW * OUTPUTS)
    learner.net[NARROW_BIAS:NARROW_WEIGHTS] = 0.1
    learner.net[NARROW_WEIGHTS:][: wide * NARROW] = random.normal(0, wide**-0.5, wide * NARROW)
    learner.net[FEATURE_WEIGHTS:] = random.normal(0, 0.004, features * wide)
    return learner


@compiled
def backward(learner: Learner, rows: Rows, length: int, target: Floats) -> float:
    """Add one sample's gradient, and return its squared error in the first output."""
    net, gradient, units, blame = learner.net, learner.gradient, learner.units, learner.blame
    forward(net, learner.zeros, rows, plain_int(0), length, units)
    error = (load(units, 0, OUTPUTS) - load(target, 0, OUTPUTS)) * load(_OUTPUT_IMPORTANCE, 0, OUTPUTS)
    store(gradient, OUTPUT_BIAS, load(gradient, OUTPUT_BIAS, OUTPUTS) + error)
    for unit in range(NARROW):
        at = OUTPUT_WEIGHTS + unit * OUTPUTS
        store(gradient, at, load(gradient, at, OUTPUTS) + units[NARROW_UNITS + unit] * error)
        blame[unit] = total(load(net, at, OUTPUTS) * error)
    narrow = gate(load(units, NARROW_UNITS, NARROW), load(blame, 0, NARROW))
    store(gradient, NARROW_BIAS, load(gradient, NARROW_BIAS, NARROW) + narrow)
    for unit in range(len(learner.zeros)):
        at = NARROW_WEIGHTS + unit * NARROW
        store(gradient, at, load(gradient, at, NARROW) + units[WIDE_UNITS + unit] * narrow)
        blame[unit] = total(load(net, at, NARROW) * narrow)
    for half in range(0, len(learner.zeros), HALF_WIDE):
        wide = gate(load(units, WIDE_UNITS + half, HALF_WIDE), load(blame, half, HALF_WIDE))
        for index in range(length):
            at = FEATURE_WEIGHTS + half + len(learner.zeros) * rows[index]
            store(gradient, at, load(gradient, at, HALF_WIDE) + wide)
    return float(units[0] - target[0]) ** 2


@compiled
def _step(learner: Learner, rate: float) -> None:
    for at in range(0, len(learner.net), NARROW):
        slope = load(learner.gradient, at, NARROW) + _NOT_DENORMAL
        mean = load(learner.mean, at, NARROW) * _MOMENTUM + slope * (1 - _MOMENTUM)
        variance = load(learner.variance, at, NARROW) * _VARIANCE_MOMENTUM
        variance = variance + slope * slope * (1 - _VARIANCE_MOMENTUM)
        weights = load(learner.net, at, NARROW) * (1 - rate * _WEIGHT_DECAY)
        store(learner.net, at, weights - rate * mean / (square_root(variance) + _STEADYING))
        store(learner.mean, at, mean)
        store(learner.variance, at, variance)
        store(learner.gradient, at, filled(0.0, NARROW))


@compiled
def fit(learner: Learner, samples: Samples, order: NDArray[np.int64], rate: float) -> float:
    """One pass through the samples in this order. Returns the mean squared error of the first output."""
    error = 0.0
    for done, index in enumerate(order):
        error += backward(learner, samples.rows[index], samples.lengths[index], samples.targets[index])
        if (done + 1) % BATCH == 0:
            _step(learner, rate)
    return error / len(order)
