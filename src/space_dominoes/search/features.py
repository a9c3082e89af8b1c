"""What the value net is told: a list of the features that a position has.

The *outlook* is what a seat's own turn cannot change, and is described once for each decision. The
*prospect* is the hand and ends that one candidate turn leaves. Only a seat's own hand, the set of unseen
cards, the hands' sizes and the public clues are read.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from space_dominoes.engine.beliefs import (
    CERTAIN,
    DRAWS,
    PATIENCE,
    Chances,
    Position,
    double_fits,
    single_fits,
)
from space_dominoes.engine.bits import lowest_bit, popcount
from space_dominoes.engine.compiler import compiled, inlined
from space_dominoes.engine.lanes import load, product, total, where
from space_dominoes.engine.masks import (
    CARD_DOTS,
    NAME_READINGS,
    NAMES,
    READINGS,
    card_mask,
    count_cards,
    count_dots,
    doubles_at,
    singles_at,
)
from space_dominoes.engine.runs import runs_of
from space_dominoes.engine.state import HANDS, PASSES, PLAYERS, RULES, room_in_hand, stock_size

Rows = NDArray[np.uint16]
MAX_ROWS = 160

# What happens next: the turn ends after a link, the seat draws, it passes, or it waits while the seat
# 1 to 4 places after it is on turn.
LINKS, DRAWS_CARD, PASSES_TURN, WAITS = 0, 1, 2, 3
_PLANS = 7

_OPPONENTS = 10  # 1 + 2 + 3 + 4: a place after the seat, for each number of players
_FIRST_OPPONENT = np.array([0, 0, 0, 1, 3, 6])
CARD_INDEX = np.searchsorted(NAME_READINGS, np.arange(READINGS))
_CARD_DOTS = CARD_DOTS.astype(np.float32)
PAIRS = np.array([(4 * a + b, 4 * b + a) for a in range(4) for b in range(a, 4)])
_CHANCE_STEPS = np.searchsorted([0.5, 2, 5, 9, 15, 24, 36, 50, 63], np.arange(65), side="right")
_PATIENCE_STEPS = np.searchsorted([8, 18, 28, 44, 60], np.arange(64), side="right")
STOCK_STEPS = np.searchsorted([1, 2, 3, 5, 8, 13], np.arange(26), side="right")


class Groups:
    """Numbers a net's features."""

    def __init__(self, first: int = 0) -> None:
        self.size = first

    def add(self, *shape: int) -> int:
        """Reserve a feature for each combination of some small numbers, and return the first."""
        self.size += math.prod(shape)
        return self.size - math.prod(shape)


_groups = Groups()
_TABLE = _groups.add(4, 26)
_UNSEEN_CARD = _groups.add(2, 40)
_UNSEEN_PAIR = _groups.add(10, 4, 4)
_UNSEEN_SHAPE = _groups.add(15, 8)
_THEIR_SIZE = _groups.add(_OPPONENTS, 2, 15)
_THEIR_DOTS = _groups.add(_OPPONENTS, 24)
_THEIR_STYLE = _groups.add(_OPPONENTS, 6)
_THEIR_GAPS = _groups.add(_OPPONENTS, 4, 4)
_THEIR_ROOM = _groups.add(5)

_PLAN = _groups.add(_PLANS, 7, 5)
_CARD = _groups.add(2, 40)
_ENDS = _groups.add(16, 16)
_SIZE = _groups.add(3, 15, 7)
_RACE = _groups.add(15, 15)
_ROOM = _groups.add(5, 3)
_DOTS = _groups.add(40)
_SHAPE = _groups.add(15, 8)
_LONERS = _groups.add(10, 8)
_PAIR = _groups.add(4, 4, 4, 2)
_SUIT = _groups.add(3, 7, 10)
_SUIT_DOTS = _groups.add(4, 3, 7)
_END_RUNS = _groups.add(2, 4, 4, 4)
_END_REPLIES = _groups.add(2, 6, 8)
_END_ATTACKS = _groups.add(2, 5, 5)
_STUCK = _groups.add(_OPPONENTS, 3, 10)
_NO_DOUBLE = _groups.add(_OPPONENTS, 3, 10)
FEATURES = _groups.size


class Outlook(NamedTuple):
    seat: int
    unseen: int
    unseen_doubles: int  # a bit for each end at which an unseen card makes a double link
    shortest: int  # the size of the smallest other hand
    unseen_runs: int
    unseen_starts: int


class Prospect(NamedTuple):
    hand: int
    left: int
    right: int
    plan: int


@inlined
def put(rows: Rows, filled: int, feature: int) -> int:
    rows[filled] = feature
    return filled + 1


@inlined
def _put_cards(rows: Rows, filled: int, group: int, cards: int) -> int:
    names = cards & NAMES
    while names:
        filled = put(rows, filled, group + CARD_INDEX[lowest_bit(names)])
        names &= names - 1
    return filled


@inlined
def double_ends(cards: int) -> int:
    """A bit for each end at which one of the cards makes a double link."""
    ends = 0
    for end in range(16):
        ends |= (doubles_at(cards, end) != 0) << end
    return ends


@inlined
def _longest_run(cards: int, end: int) -> int:
    """How many of the cards can be laid in a row as doubles from an end, counting up to 3."""
    longest, firsts = 0, doubles_at(cards, end)
    while firsts:
        first = 4 * end + lowest_bit(firsts)
        rest = cards ^ card_mask(first)
        longest, seconds = max(longest, 1), doubles_at(rest, first & 15)
        while seconds:
            second = 4 * (first & 15) + lowest_bit(seconds)
            if doubles_at(rest ^ card_mask(second), second & 15):
                return 3
            longest = 2
            seconds &= seconds - 1
        firsts &= firsts - 1
    return longest


@inlined
def _pair_counts(cards: int, pair: int) -> tuple[int, int]:
    """How many cards begin with a pair of sections, and how many end with it."""
    return popcount(doubles_at(cards, PAIRS[pair, 0])), popcount(doubles_at(cards, PAIRS[pair, 1]))


@inlined
def _count_joints(cards: int) -> int:
    """About how many cards can follow another in runs of doubles; each saves a turn."""
    joints = 0
    for pair in range(len(PAIRS)):
        begin, finish = _pair_counts(cards, pair)
        if PAIRS[pair, 0] == PAIRS[pair, 1]:
            loop = cards >> 21 * (PAIRS[pair, 0] & 3) & 1  # a card such as 222 fits into any run there
            joints += (begin - loop) // 2 + (loop & (begin > 1))
        else:
            joints += min(begin, finish)
    return joints


@inlined
def count_loners(cards: int) -> int:
    """How many cards make no double link with any of the others."""
    loners, names = 0, cards & NAMES
    while names:
        name = lowest_bit(names)
        others = cards ^ card_mask(name)
        loners += (doubles_at(others, name & 15) | doubles_at(others, name & 0b1100 | name >> 4)) == 0
        names &= names - 1
    return loners


@inlined
def _chance_of_none(chances: Chances, holder: int, cards: int) -> int:
    """The chance that a hand has none of these cards, in 10 steps."""
    chance = product(where(cards, 1.0 - load(chances, holder * READINGS, READINGS), 1.0))
    step: int = _CHANCE_STEPS[int(64 * chance + 0.5)]
    return step


@inlined
def _opponent(position: Position, seat: int, place: int) -> tuple[int, int]:
    """The seat some places on, and which of the features' opponents it is."""
    players = position[PLAYERS]
    other = seat + place
    return other - players if other >= players else other, _FIRST_OPPONENT[players] + place - 1


@inlined
def _style(position: Position, seat: int) -> int:
    """How given a seat is to drawing, in 6 steps."""
    if position[PLAYERS] > 2:
        return int(min(position[DRAWS + seat], 5))
    return int(_PATIENCE_STEPS[64 * position[PATIENCE + seat] // CERTAIN])


@compiled
def outlook_of(position: Position, seat: int, unseen: int) -> Outlook:
    shortest = 14
    for place in range(1, position[PLAYERS]):
        shortest = min(shortest, count_cards(position[HANDS + _opponent(position, seat, place)[0]]))
    runs = runs_of(unseen)
    return Outlook(seat, unseen, double_ends(unseen), shortest, runs.fewest, runs.starts)


@compiled
def describe_outlook(position: Position, outlook: Outlook, chances: Chances, rows: Rows) -> int:
    """Write the outlook's features at the start of `rows`, and return how many there are."""
    unseen, stock = outlook.unseen, stock_size(position)
    filled = put(rows, 0, _TABLE + (position[PLAYERS] - 2) * 26 + stock)
    filled = _put_cards(rows, filled, _UNSEEN_CARD + 40 * (stock == 0), unseen)
    size = count_cards(unseen)
    if size < 15:
        filled = put(rows, filled, _UNSEEN_SHAPE + size * 8 + min(_count_joints(unseen), 7))
    for pair in range(len(PAIRS)):
        begin, finish = _pair_counts(unseen, pair)
        filled = put(rows, filled, _UNSEEN_PAIR + (pair * 4 + min(begin, 3)) * 4 + min(finish, 3))
    for place in range(1, position[PLAYERS]):
        other, who = _opponent(position, outlook.seat, place)
        held = count_cards(position[HANDS + other])
        dots = total(load(chances, other * READINGS, READINGS) * load(_CARD_DOTS, 0, READINGS))
        filled = put(rows, filled, _THEIR_SIZE + (who * 2 + (stock == 0)) * 15 + held)
        filled = put(rows, filled, _THEIR_DOTS + who * 24 + min(int(2.7 * np.sqrt(dots)), 23))
        filled = put(rows, filled, _THEIR_STYLE + who * 6 + _style(position, other))
        for outer in range(4):
            gap = _chance_of_none(chances, other, single_fits(outer, outer))
            if gap >= 6:
                filled = put(rows, filled, _THEIR_GAPS + (who * 4 + outer) * 4 + gap - 6)
        if place == 1 and stock > 0:
            filled = put(rows, filled, _THEIR_ROOM + min(room_in_hand(position[RULES], held), 4))
    return filled


@inlined
def _describe_hand(rows: Rows, filled: int, hand: int, unseen: int, stock: int) -> int:
    size = count_cards(hand)
    filled = _put_cards(rows, filled, _CARD + 40 * (stock == 0), hand)
    filled = put(rows, filled, _DOTS + min(count_dots(hand) // 2, 39))
    filled = put(rows, filled, _SHAPE + size * 8 + min(size - _count_joints(hand) + 1, 7))
    filled = put(rows, filled, _LONERS + min(size, 9) * 8 + min(count_loners(hand), 7))
    for pair in range(len(PAIRS)):
        begin, finish = _pair_counts(hand, pair)
        their_begin, their_finish = _pair_counts(unseen, pair)
        # A pair and its reverse are alike, so the side with more of the seat's cards comes first.
        swap = (finish, their_finish) > (begin, their_begin)
        more, fewer = min(max(begin, finish), 3), min(begin, finish, 3)
        theirs = min(their_begin if swap else their_finish, 3)
        is_twin = PAIRS[pair, 0] == PAIRS[pair, 1]
        rows[filled] = _PAIR + ((more * 4 + fewer) * 4 + theirs) * 2 + is_twin
        filled += more > 0
    return filled


@inlined
def _describe_ends(
    rows: Rows, filled: int, outlook: Outlook, hand: int, left: int, right: int, known: int
) -> int:
    unseen, own_doubles = outlook.unseen, double_ends(hand)
    filled = put(rows, filled, _ENDS + 16 * min(left, right) + max(left, right))
    for outer in range(4):
        showing = ((left & 3) == outer) + ((right & 3) == outer)
        own, theirs = min(popcount(singles_at(hand, outer)), 6), min(popcount(singles_at(unseen, outer)), 9)
        filled = put(rows, filled, _SUIT + (showing * 7 + own) * 10 + theirs)
        if showing:
            filled = put(rows, filled, _SUIT_DOTS + (outer * 3 + showing) * 7 + own)
    for end in (left, right):
        runs = (known * 4 + _longest_run(hand, end)) * 4 + _longest_run(unseen, end)
        filled = put(rows, filled, _END_RUNS + runs * 4 + min(popcount(doubles_at(unseen, end)), 3))
        replies = singles_at(unseen, end)
        gifts, safe = popcount(replies & own_doubles), popcount(replies & ~own_doubles)
        filled = put(rows, filled, _END_REPLIES + (known * 6 + min(gifts, 5)) * 8 + min(safe, 7))
        attacks = singles_at(hand, end)
        gifts, safe = popcount(attacks & outlook.unseen_doubles), popcount(attacks & ~outlook.unseen_doubles)
        filled = put(rows, filled, _END_ATTACKS + (known * 5 + min(gifts, 4)) * 5 + min(safe, 4))
    return filled


@compiled
def describe_prospect(
    position: Position, outlook: Outlook, chances: Chances, prospect: Prospect, rows: Rows, filled: int
) -> int:
    """Write the features of one prospect from `rows[filled]` on, and return where they end."""
    hand, left, right, plan = prospect
    stock, size = stock_size(position), count_cards(hand)
    passes = 0 if plan == LINKS else position[PASSES]
    filled = put(rows, filled, _PLAN + (plan * 7 + STOCK_STEPS[stock]) * 5 + passes)
    filled = put(rows, filled, _SIZE + (min(plan, PASSES_TURN) * 15 + size) * 7 + STOCK_STEPS[stock])
    filled = put(rows, filled, _RACE + size * 15 + outlook.shortest)
    if stock > 0:
        filled = put(
            rows, filled, _ROOM + min(room_in_hand(position[RULES], size), 4) * 3 + min(plan, PASSES_TURN)
        )
    filled = _describe_hand(rows, filled, hand, outlook.unseen, stock)
    filled = _describe_ends(rows, filled, outlook, hand, left, right, int(stock == 0))
    doubles = double_fits(left, right)
    fits = single_fits(left, right) | doubles
    for place in range(1, position[PLAYERS]):
        other, who = _opponent(position, outlook.seat, place)
        urgency = (who * 3 + min(count_cards(position[HANDS + other]), 3) - 1) * 10
        filled = put(rows, filled, _STUCK + urgency + _chance_of_none(chances, other, fits))
        filled = put(rows, filled, _NO_DOUBLE + urgency + _chance_of_none(chances, other, doubles))
    return filled
