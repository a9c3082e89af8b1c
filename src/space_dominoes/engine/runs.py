"""How a set of cards falls into *runs*, which are series of double links, by Euler's count of trails.

A card has two *tips*: the pair of sections with which each of its readings begins. A run passes from a tip
`ab` of one card to a tip `ba` of the next. Tips that find no partner are *loose*, and each run has two of
those, unless it closes on itself. A mask has four bits for each pair, so all 16 are counted at once.
"""

from typing import NamedTuple

from space_dominoes.engine.bits import bits_from, lowest_bit, popcount
from space_dominoes.engine.compiler import inlined
from space_dominoes.engine.masks import card_mask, readings_where

_ONES = 0x1111_1111_1111_1111
_TWINS = readings_where(lambda a, b, c: a == b and c == 0)
_SYMMETRIC = readings_where(lambda a, _, c: a == c)
_C_OVER_A_1 = readings_where(lambda a, _, c: c & ~a & 1)
_C_OVER_A_2 = readings_where(lambda a, _, c: c & ~a & 2)
_B_OVER_A_1 = readings_where(lambda a, b, _: b & ~a & 1)
_B_OVER_A_2 = readings_where(lambda a, b, _: b & ~a & 2)


class Runs(NamedTuple):
    fewest: int  # runs that hold all the cards, if each could start anywhere
    tips: int  # how many there are of each pair, in four bits
    loose: int  # likewise
    starts: int  # every reading that begins with a loose tip
    spare: int  # the cards without which there would be a run fewer
    joining: int  # the cards with which there would be a run fewer
    fitting: int  # those with which there would be no more


@inlined
def _exchange(word: int, lower: int, distance: int) -> int:
    differing = (word ^ bits_from(word, distance)) & lower
    return word ^ differing ^ differing << distance


@inlined
def _turned(readings: int) -> int:
    """`cba` for each `abc`."""
    return _exchange(_exchange(readings, _C_OVER_A_1, 15), _C_OVER_A_2, 30)


@inlined
def _partners(by_pair: int) -> int:
    """The four bits of `ba` in the place of those of `ab`."""
    return _exchange(_exchange(by_pair, _B_OVER_A_1, 12), _B_OVER_A_2, 24)


@inlined
def _count_by_pair(readings: int) -> int:
    halves = readings - (readings >> 1 & 5 * _ONES)
    return (halves & 3 * _ONES) + (halves >> 2 & 3 * _ONES)


@inlined
def _any_by_pair(word: int) -> int:
    word |= bits_from(word, 1)
    return ((word | bits_from(word, 2)) & _ONES) * 15


@inlined
def _with_both_tips(counts: int) -> int:
    """The cards whose two tips are both among these. A symmetric card has the same one twice."""
    once, twice = _any_by_pair(counts), _any_by_pair(counts & 6 * _ONES)
    return once & _turned(once) & (twice | ~_SYMMETRIC)


@inlined
def _connected(cards: int, some: int) -> int:
    before = 0
    while some != before:
        pairs = _any_by_pair(some)
        touching = cards & (pairs | _partners(pairs))
        before, some = some, touching | _turned(touching)
    return some


@inlined
def at_pair(counts: int, pair: int) -> int:
    return bits_from(counts, 4 * pair) & 7


@inlined
def runs_of(cards: int) -> Runs:
    tips = _count_by_pair(cards) + _count_by_pair(cards & _SYMMETRIC)
    excess = (tips | _ONES << 3) - _partners(tips)
    loose = excess & (bits_from(excess, 3) & _ONES) * 7 | tips & _TWINS
    starts = _any_by_pair(loose)
    fewest = (popcount(loose & _ONES) >> 1) + popcount(loose & 2 * _ONES) + 2 * popcount(loose & 4 * _ONES)
    rings = cards ^ _connected(cards, cards & starts)
    while rings:
        rings ^= _connected(rings, card_mask(lowest_bit(rings)))
        fewest += 1
    wanted = _partners(starts)
    spare, joining = cards & _with_both_tips(loose), _with_both_tips(_partners(loose))
    return Runs(fewest, tips, loose, starts, spare, joining, wanted | _turned(wanted))
