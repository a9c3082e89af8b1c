"""The value net: sparse features, a wide hidden layer, a narrow one, and the round's expected outcome.

A net is one flat float32 array. The wide layer comes in blocks of 128 units, so that a block's sum stays
in registers; a larger net has more blocks.
"""

import numpy as np
from numpy.typing import NDArray

from space_dominoes.bots._features import FEATURES, Rows
from space_dominoes.engine._compiler import compiled, inlined
from space_dominoes.engine._lanes import Lanes, filled, gate, load, store

Floats = NDArray[np.float32]
Net = Floats

BLOCK, NARROW, OUTPUTS = 128, 32, 8
MAX_BLOCKS = 4

OUTPUT_WEIGHTS = 0
OUTPUT_BIAS = OUTPUT_WEIGHTS + NARROW * OUTPUTS
NARROW_BIAS = OUTPUT_BIAS + BLOCK - NARROW  # the gap keeps the blocks on whole cache lines
FIRST_BLOCK = NARROW_BIAS + NARROW
FEATURE_WEIGHTS = BLOCK * NARROW  # within a block, after its weights to the narrow layer
BLOCK_SIZE = FEATURE_WEIGHTS + FEATURES * BLOCK

# Output 0 is the points. Output 1 is +1 for a gain and -1 for a loss. The rest are the points cut off at
# these marks; with them, any smooth worth of points, such as the chance to win a match, is a weighted sum.
POINTS_SCALE = 20.0
_MARKS = np.array([6, 14, 30, -6, -14, -30])
MIRROR_OUTPUTS, MIRROR_SIGNS = np.array([0, 1, 5, 6, 7, 2, 3, 4]), np.array([1, 1, -1, -1, -1, -1, -1, -1])

NARROW_UNITS = 32
WIDE_UNITS = NARROW_UNITS + NARROW
UNITS = WIDE_UNITS + MAX_BLOCKS * BLOCK

_CACHE_LINE = 16


def aligned_floats(size: int) -> Floats:
    """Zeros that start on a cache line, which makes wide loads twice as fast."""
    spare = np.zeros(size + _CACHE_LINE, np.float32)
    start = -spare.ctypes.data // spare.itemsize % _CACHE_LINE
    return spare[start : start + size]


def blank_net(blocks: int) -> Net:
    return aligned_floats(FIRST_BLOCK + blocks * BLOCK_SIZE)


@inlined
def count_blocks(net: Net) -> int:
    return (len(net) - FIRST_BLOCK) // BLOCK_SIZE


@compiled
def write_outcome(points: float, outputs: Floats) -> None:
    """The outputs that a round ending with these points should have had."""
    outputs[0] = points / POINTS_SCALE
    outputs[1] = np.sign(points) / 2
    for index, mark in enumerate(_MARKS):
        outputs[2 + index] = min(max(points / mark, 0.0), 1.0) / 2


@inlined
def add_features(net: Net, block: int, sums: Lanes, rows: Rows, start: int, stop: int) -> Lanes:
    weights = FIRST_BLOCK + block * BLOCK_SIZE + FEATURE_WEIGHTS
    for index in range(start, stop):
        sums = sums + load(net, weights + BLOCK * rows[np.uint64(index)], BLOCK)
    return sums


@compiled
def sum_features(net: Net, rows: Rows, stop: int, sums: Floats) -> None:
    """The wide layer's input from the first features, to be shared by positions that all have them."""
    for block in range(count_blocks(net)):
        store(sums, block * BLOCK, add_features(net, block, filled(0.0, BLOCK), rows, 0, stop))


@compiled
def forward(net: Net, sums: Floats, rows: Rows, start: int, stop: int, units: Floats) -> None:
    """Add more features to `sums` and run the net. `units` gets the outputs, then each layer's activity."""
    first = load(net, NARROW_BIAS, NARROW)
    second = third = fourth = filled(0.0, NARROW)  # four sums, so that no addition waits for the last
    for block in range(count_blocks(net)):
        wide = add_features(net, block, load(sums, block * BLOCK, BLOCK), rows, start, stop)
        active = units[WIDE_UNITS + block * BLOCK :]
        store(active, 0, gate(wide, wide))
        weights = FIRST_BLOCK + block * BLOCK_SIZE
        for unit in range(0, BLOCK, 4):
            first = first + active[unit] * load(net, weights + unit * NARROW, NARROW)
            second = second + active[unit + 1] * load(net, weights + (unit + 1) * NARROW, NARROW)
            third = third + active[unit + 2] * load(net, weights + (unit + 2) * NARROW, NARROW)
            fourth = fourth + active[unit + 3] * load(net, weights + (unit + 3) * NARROW, NARROW)
    narrow = (first + second) + (third + fourth)
    store(units, NARROW_UNITS, gate(narrow, narrow))
    even, odd = load(net, OUTPUT_BIAS, OUTPUTS), filled(0.0, OUTPUTS)
    for unit in range(0, NARROW, 2):
        even = even + units[NARROW_UNITS + unit] * load(net, OUTPUT_WEIGHTS + unit * OUTPUTS, OUTPUTS)
        odd = odd + units[NARROW_UNITS + unit + 1] * load(net, OUTPUT_WEIGHTS + (unit + 1) * OUTPUTS, OUTPUTS)
    store(units, 0, even + odd)
