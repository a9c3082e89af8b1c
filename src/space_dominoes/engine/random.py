"""SplitMix64: a seeded stream of random numbers that is the same on every platform."""

import numpy as np
from numpy.typing import NDArray

from space_dominoes.engine.bits import bits_from, signed
from space_dominoes.engine.compiler import compiled, inlined

Stream = NDArray[np.int64]

GOLDEN_GAMMA = signed(0x9E3779B97F4A7C15)
_FIRST_MULTIPLIER = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MULTIPLIER = np.uint64(0x94D049BB133111EB)


@inlined
def scramble(word: int) -> int:
    """A one-to-one hash in which every bit of the word affects every bit of the result."""
    bits = np.uint64(word)
    bits = (bits ^ bits >> np.uint64(30)) * _FIRST_MULTIPLIER
    bits = (bits ^ bits >> np.uint64(27)) * _SECOND_MULTIPLIER
    return np.int64(bits ^ bits >> np.uint64(31))  # type: ignore[return-value]


def new_stream(seed: int) -> Stream:
    return np.array([signed(seed)], np.int64)


@inlined
def _advanced(counter: int) -> int:
    # Unsigned, because LLVM may assume that a signed sum never wraps.
    return np.int64(np.uint64(counter) + np.uint64(GOLDEN_GAMMA))  # type: ignore[return-value]


@inlined
def _below(word: int, bound: int) -> int:
    return bits_from((word & 0xFFFFFFFF) * bound, 32)


@inlined
def random_word(stream: Stream) -> int:
    stream[0] = _advanced(stream[0])
    return scramble(stream[0])


@inlined
def random_below(stream: Stream, bound: int) -> int:
    """A whole number from 0 to `bound - 1`, for a bound below 2**31."""
    return _below(random_word(stream), bound)


@inlined
def random_fraction(stream: Stream) -> float:
    return (random_word(stream) & 0xFFFFFFFF) / 2**32


@compiled
def shuffle(stream: Stream, items: NDArray[np.int64]) -> None:
    counter = stream[0]  # in memory, reading it would have to wait for each swap
    for last in range(len(items) - 1, 0, -1):
        counter = _advanced(counter)
        other = _below(scramble(counter), last + 1)
        items[np.uint64(last)], items[other] = items[other], items[np.uint64(last)]
    stream[0] = counter
