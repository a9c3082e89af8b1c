"""What each part of two open hands could do by itself.

Once the stock is empty a hand only shrinks, and 14 cards have just 16,384 *subhands*. So each is worked out
exactly, from those that are one card smaller. A *run* is a series of double links at one end.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from space_dominoes.engine.bits import lowest_bit, popcount
from space_dominoes.engine.compiler import compiled, inlined, plain_int
from space_dominoes.engine.masks import NAMES, READINGS, turned
from space_dominoes.engine.state import MAX_HAND

_ALL_ENDS = 0xFFFF
_EACH_OUTER = 0x0001_0001_0001_0001  # `right_exits` has 16 right ends for each outer section on the left
ENDS_WITH_OUTER_0 = 0x1111

Subhand = np.void
_SUBHAND = np.dtype(
    [
        ("exits", "u2", 16),  # by left end, a bit for each right end at which it goes out in one turn
        ("right_exits", "i8"),  # those that need no double link on the left
        ("longest", "i8"),  # the longest run from each end, in four bits
        ("runs", "i4"),  # the fewest runs that hold all the cards, if each could start anywhere
        ("starts", "i4"),  # a bit for each end from which one of those runs may start
        ("doubles", "i8"),  # a bit for each end at which it has a double link
    ]
)


class Subhands(NamedTuple):
    table: NDArray[np.void]
    places: NDArray[np.int64]  # by card: its bit in the table's index, and above those its seat's
    names: NDArray[np.int64]  # of the cards of one hand


def new_subhands() -> Subhands:
    places, names = np.zeros(READINGS, np.int64), np.zeros(MAX_HAND, np.int64)
    return Subhands(np.empty(2 << MAX_HAND, _SUBHAND), places, names)


@inlined
def subhand(subhands: Subhands, cards: int) -> Subhand:
    """What is known of one or more cards, all from one of the hands."""
    index, names = 0, cards & NAMES
    while names:
        index |= subhands.places[lowest_bit(names)]
        names &= names - 1
    found: Subhand = subhands.table[index]
    return found


@inlined
def exits_beside(hand: Subhand, end: int) -> int:
    """A bit for each end that, together with this one, lets the hand go out in one turn."""
    return plain_int(hand["exits"][end & 15])


@inlined
def longest_run(hand: Subhand, end: int) -> int:
    return int(hand["longest"] >> 4 * end & 15)


@inlined
def _last_singles(name: int) -> int:
    """The `right_exits` of a lone card by a single link, at either end."""
    exits = 0
    for first in (name >> 4, name & 3):
        exits |= _ALL_ENDS << 16 * first | _EACH_OUTER * (ENDS_WITH_OUTER_0 << first)
    return exits


@inlined
def _work_out(table: NDArray[np.void], names: NDArray[np.int64], index: int) -> None:
    """Try each card as a first double link, both ways round, and look up what the rest can do."""
    hand, places = table[np.uint64(index)], index
    exits = hand["exits"]
    for left in range(16):
        exits[left] = 0
    longest, fewest, starts, doubles = 0, MAX_HAND, 0, 0
    right_exits = _last_singles(names[lowest_bit(index)]) if popcount(index) == 1 else 0
    while places:
        name, rest = names[np.uint64(lowest_bit(places))], table[np.uint64(index ^ places & -places)]
        for reading in (name & 63, turned(name)):
            before, after = reading >> 2 & 15, reading & 15
            doubles |= 1 << before
            longest += max(1 + longest_run(rest, after) - (longest >> 4 * before & 15), 0) << 4 * before
            runs = rest["runs"] + 1 - (rest["starts"] >> after & 1)
            starts, fewest = starts * (runs >= fewest) | (runs <= fewest) << before, min(fewest, runs)
            right_exits |= (rest["right_exits"] >> after & _EACH_OUTER) << before
            exits[before] |= rest["exits"][after]
        places &= places - 1
    for left in range(16):
        exits[left] |= right_exits >> 16 * (left & 3)
    hand["longest"], hand["runs"], hand["starts"], hand["doubles"] = longest, fewest, starts, doubles
    hand["right_exits"] = right_exits


@compiled
def study_hands(subhands: Subhands, one: int, other: int) -> None:
    """Work out every subhand of two hands."""
    for seat, cards in enumerate((one, other)):
        names, size = cards & NAMES, 0
        while names:
            subhands.names[size] = lowest_bit(names)
            subhands.places[lowest_bit(names)] = seat << MAX_HAND | 1 << size
            names &= names - 1
            size += 1
        table = subhands.table[seat << MAX_HAND :]
        empty = table[0]
        empty["exits"][:] = _ALL_ENDS
        empty["right_exits"] = -1
        empty["longest"] = empty["runs"] = empty["starts"] = 0
        for index in range(1, 1 << size):
            _work_out(table, subhands.names, index)
