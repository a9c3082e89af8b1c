"""Cards, ends and links as small integers and bit masks.

A *reading* of a card is `16a + 4b + c`. A set of cards is a signed 64-bit mask with a bit for both
readings of each. An *end* is `4 * inner + outer`. An *action* is one of 43 numbers, so that all legal
moves fit one word:

    0-15   single link at the left end, `4b + c`      32-35  double link at the left end, `c`
    16-31  single link at the right end               36-39  double link at the right end
    40     draw         41  stop         42  pass
"""

from collections.abc import Callable

import numpy as np

from space_dominoes.engine.bits import bits_from, popcount, signed
from space_dominoes.engine.compiler import inlined

CARDS = 40
READINGS = 64

SINGLE_LEFT, SINGLE_RIGHT, DOUBLE_LEFT, DOUBLE_RIGHT, DRAW, STOP, PASS = 0, 16, 32, 36, 40, 41, 42
ACTIONS = 43
SINGLE_ACTIONS = (1 << DOUBLE_LEFT) - 1
LINK_ACTIONS = (1 << DRAW) - 1
DOUBLE_ACTIONS = LINK_ACTIONS ^ SINGLE_ACTIONS

_SECTIONS = [(reading >> 4, reading >> 2 & 3, reading & 3) for reading in range(READINGS)]


def readings_where(test: Callable[[int, int, int], object]) -> int:
    return signed(sum(1 << reading for reading, sections in enumerate(_SECTIONS) if test(*sections)))


NAMES = readings_where(lambda a, _, c: a <= c)  # the lower reading of each card
NAME_READINGS = np.array([reading for reading in range(READINGS) if NAMES >> reading & 1])
CARD_MASKS = np.array([signed(1 << 16 * a + 4 * b + c | 1 << 16 * c + 4 * b + a) for a, b, c in _SECTIONS])
CARD_DOTS = np.array([sum(sections) for sections in _SECTIONS])
_DOTS_1, _DOTS_2, _DOTS_4, _DOTS_8 = (
    NAMES & readings_where(lambda *sections, bit=bit: sum(sections) & bit) for bit in (1, 2, 4, 8)
)


@inlined
def card_mask(reading: int) -> int:
    """The set that holds just this card."""
    mask: int = CARD_MASKS[reading & 63]
    return mask


@inlined
def turned(reading: int) -> int:
    """The other reading of the same card."""
    return (reading & 3) << 4 | reading & 0b1100 | reading >> 4 & 3


@inlined
def card_dots(reading: int) -> int:
    dots: int = CARD_DOTS[reading & 63]
    return dots


@inlined
def count_cards(cards: int) -> int:
    return popcount(cards & NAMES)


@inlined
def count_dots(cards: int) -> int:
    low = popcount(cards & _DOTS_1) + 2 * popcount(cards & _DOTS_2)
    return low + 4 * popcount(cards & _DOTS_4) + 8 * popcount(cards & _DOTS_8)


@inlined
def singles_at(cards: int, end: int) -> int:
    """The single links at an end: 16 bits, each at the index of the end that it leaves."""
    return bits_from(cards, 16 * (end & 3)) & 0xFFFF


@inlined
def doubles_at(cards: int, end: int) -> int:
    """The double links at an end: 4 bits, each at the index of the section that it adds."""
    return bits_from(cards, 4 * end) & 0xF


@inlined
def link_actions(hand: int, left: int, right: int) -> int:
    singles = singles_at(hand, left) << SINGLE_LEFT | singles_at(hand, right) << SINGLE_RIGHT
    return singles | doubles_at(hand, left) << DOUBLE_LEFT | doubles_at(hand, right) << DOUBLE_RIGHT


@inlined
def turn_actions(links: int, linked: int, can_draw: int) -> int:
    """All legal actions, given the links that fit and two flags that are 0 or 1."""
    draw = can_draw & (linked ^ 1)
    actions = links | linked << STOP | draw << DRAW
    return actions | (actions == 0) << PASS


@inlined
def is_double(link: int) -> bool:
    return link >= DOUBLE_LEFT


@inlined
def is_right(link: int) -> int:
    """1 for a link at the right end, 0 for one at the left."""
    return link >> (2 if is_double(link) else 4) & 1


@inlined
def link_reading(link: int, left: int, right: int) -> int:
    """The card that a link lays, read outward."""
    end = right if is_right(link) else left
    return 4 * end + (link & 3) if is_double(link) else 16 * (end & 3) + (link & 15)


@inlined
def after_link(hand: int, left: int, right: int, link: int) -> tuple[int, int, int]:
    """The hand and the two ends once a link is laid."""
    reading = link_reading(link, left, right)
    end = reading & 15
    at_right = is_right(link)
    return hand ^ card_mask(reading), left if at_right else end, end if at_right else right


@inlined
def starter_ends(starter: int) -> tuple[int, int]:
    """The left and right ends of a chain of one card."""
    return (starter & 0b1100) | starter >> 4, starter & 15
