"""The value net: sparse features, a wide hidden layer, a narrow one, and the round's expected outcome.

A net is one flat float32 array: the output layer, the narrow layer, then a row for each feature. A row is
as long as the wide layer, which has `WIDE` units or half as many.
"""

import numpy as np
from numpy.typing import NDArray

from space_dominoes.engine.compiler import compiled, inlined, plain_int
from space_dominoes.engine.lanes import Lanes, filled, gate, load, store
from space_dominoes.search.features import Rows

Floats = NDArray[np.float32]
Net = Floats

WIDE, NARROW, OUTPUTS = 128, 32, 8
HALF_WIDE = WIDE // 2  # as many sums as AVX2 can keep in registers

OUTPUT_WEIGHTS = 0
OUTPUT_BIAS = OUTPUT_WEIGHTS + NARROW * OUTPUTS
NARROW_BIAS = OUTPUT_BIAS + WIDE - NARROW  # the gap keeps the rows on whole cache lines
NARROW_WEIGHTS = NARROW_BIAS + NARROW
FEATURE_WEIGHTS = NARROW_WEIGHTS + WIDE * NARROW

# Output 0 is the points. Output 1 is +1 for a gain and -1 for a loss. The rest are the points cut off at
# these marks; with them, any smooth worth of points, such as the chance to win a match, is a weighted sum.
POINTS_SCALE = 20.0
_MARKS = np.array([6, 14, 30, -6, -14, -30])
_MIRRORS, _MIRROR_SIGNS = np.array([0, 1, 5, 6, 7, 2, 3, 4]), np.array([-1, -1, 1, 1, 1, 1, 1, 1])

# Where `forward` leaves each layer's activity, after the outputs.
NARROW_UNITS = 32
WIDE_UNITS = NARROW_UNITS + NARROW
UNITS = WIDE_UNITS + WIDE

_CACHE_LINE = 16


def aligned_floats(size: int) -> Floats:
    """Zeros that start on a cache line, which makes wide loads twice as fast."""
    spare = np.zeros(size + _CACHE_LINE, np.float32)
    start = -spare.ctypes.data // spare.itemsize % _CACHE_LINE
    return spare[start : start + size]


@compiled
def write_outcome(points: float, outputs: Floats) -> None:
    """The outputs that a round ending with these points should have had."""
    outputs[0] = points / POINTS_SCALE
    outputs[1] = np.sign(points) / 2
    for index, mark in enumerate(_MARKS):
        outputs[2 + index] = min(max(points / mark, 0.0), 1.0) / 2


@inlined
def change_sides(outputs: Floats) -> None:
    """Make one seat's outputs those of its lone opponent."""
    for output in range(OUTPUTS):
        mirror, sign = _MIRRORS[output], _MIRROR_SIGNS[output]
        if output <= mirror:
            outputs[output], outputs[mirror] = sign * outputs[mirror], sign * outputs[output]


@inlined
def oppose(worth: Floats) -> None:
    """Make one seat's weights for the outputs those of an opponent, whose gains are its losses."""
    change_sides(worth)
    store(worth, 0, -1.0 * load(worth, 0, OUTPUTS))


@inlined
def _add_features(net: Net, sums: Floats, half: int, rows: Rows, start: int, stop: int) -> Lanes:
    added = load(sums, half, HALF_WIDE)
    for index in range(start, stop):
        added = added + load(net, FEATURE_WEIGHTS + half + len(sums) * rows[np.uint64(index)], HALF_WIDE)
    return added


@compiled
def sum_features(net: Net, rows: Rows, stop: int, sums: Floats) -> None:
    """The wide layer's input from the first features, to be shared by prospects that all have them."""
    for half in range(0, len(sums), HALF_WIDE):
        store(sums, half, filled(0.0, HALF_WIDE))
        store(sums, half, _add_features(net, sums, half, rows, plain_int(0), stop))


@compiled
def forward(net: Net, sums: Floats, rows: Rows, start: int, stop: int, units: Floats) -> None:
    """Add more features to `sums`, which is as long as the wide layer, and run the net.

    Both hidden layers are rectified.
    """
    for half in range(0, len(sums), HALF_WIDE):
        wide = _add_features(net, sums, half, rows, start, stop)
        store(units, WIDE_UNITS + half, gate(wide, wide))
    first = load(net, NARROW_BIAS, NARROW)
    second = third = fourth = filled(0.0, NARROW)  # four sums, so that no addition waits for the last
    for unit in range(0, len(sums), 4):
        active, weights = WIDE_UNITS + unit, NARROW_WEIGHTS + unit * NARROW
        first = first + units[active] * load(net, weights, NARROW)
        second = second + units[active + 1] * load(net, weights + NARROW, NARROW)
        third = third + units[active + 2] * load(net, weights + 2 * NARROW, NARROW)
        fourth = fourth + units[active + 3] * load(net, weights + 3 * NARROW, NARROW)
    narrow = (first + second) + (third + fourth)
    store(units, NARROW_UNITS, gate(narrow, narrow))
    even, odd = load(net, OUTPUT_BIAS, OUTPUTS), filled(0.0, OUTPUTS)
    for unit in range(0, NARROW, 2):
        even = even + units[NARROW_UNITS + unit] * load(net, OUTPUT_WEIGHTS + unit * OUTPUTS, OUTPUTS)
        odd = odd + units[NARROW_UNITS + unit + 1] * load(net, OUTPUT_WEIGHTS + (unit + 1) * OUTPUTS, OUTPUTS)
    store(units, 0, even + odd)
