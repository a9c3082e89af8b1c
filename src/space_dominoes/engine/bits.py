"""Counting and finding the bits of a signed 64-bit word. LLVM picks each CPU's best instructions."""

from typing import Any

from numba import types

from space_dominoes.engine.compiler import inlined, intrinsic


@intrinsic
def popcount(_typing: Any, word: Any) -> Any:
    """`popcount(word)`: how many bits are set. For compiled code only."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), emit


@intrinsic
def lowest_bit(_typing: Any, word: Any) -> Any:
    """`lowest_bit(word)`: the index of the lowest set bit, or 64. For compiled code only."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


@intrinsic
def bits_from(_typing: Any, word: Any, place: Any) -> Any:
    """`bits_from(word, place)`: `>>` that fills with zeros, the only kind in AVX2. For compiled code only."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.lshr(*arguments)

    return types.int64(types.int64, types.int64), emit


@inlined
def nth_bit(word: int, n: int) -> int:
    """The index of the set bit that has `n` set bits below it."""
    for _ in range(n):
        word &= word - 1
    return lowest_bit(word)


def signed(word: int) -> int:
    """The low 64 bits of a Python integer, as the signed word that compiled code takes."""
    return (word + 2**63) % 2**64 - 2**63
