"""What a lone opponent's moves tell about its hand, as judged by a net that has watched many rounds.

The net gives the chance that one seat holds one card, from how that card relates to each of the seat's last
moves. It is told only what is public. At larger tables such a net gains nothing.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from space_dominoes.engine.beliefs import (
    Position,
    double_fits,
    likelihood,
    reweigh,
    single_fits,
    unseen_cards,
)
from space_dominoes.engine.bits import lowest_bit, popcount
from space_dominoes.engine.compiler import compiled, inlined, plain_int
from space_dominoes.engine.conversion import action_of, ends_of
from space_dominoes.engine.masks import (
    DRAW,
    NAMES,
    READINGS,
    card_dots,
    card_mask,
    count_cards,
    doubles_at,
    is_double,
    link_reading,
    turned,
)
from space_dominoes.engine.state import HANDS
from space_dominoes.rules.round import View
from space_dominoes.search.features import CARD_INDEX, MAX_ROWS, Groups, Rows, put
from space_dominoes.search.net import HALF_WIDE, UNITS, Floats, Net, aligned_floats, forward

Trail = NDArray[np.int64]
"""A row for each move so far: its seat, its action, the two ends before it, and 1 if it took a card."""
TRAIL_COLUMNS = 5

_RECALLED_MOVES = 16
_AGES = np.searchsorted([1, 2, 3, 4, 6], np.arange(_RECALLED_MOVES + 1), side="right")  # by cards taken since
_SIZES = np.searchsorted([3, 5, 8, 12], np.arange(16), side="right")
_LEAST_CHANCE = 0.01

_groups = Groups()
_CARD = _groups.add(40)
_HELD = _groups.add(15)
_UNPLAYED = _groups.add(40)
_PARTNERS = _groups.add(8)
_BY_RULE = _groups.add(13)
_KIND = _groups.add(6, 5, 3, 5)
_FOLLOWS = _groups.add(6, 2, 3, 3, 2)
_DOTS = _groups.add(6, 2, 3, 7)
_SAFETY = _groups.add(6, 2, 2, 4, 4)
TELLS = _groups.size


class Watcher(NamedTuple):
    """The net for tells, and working memory for one thread."""

    net: Net
    rows: Rows
    zeros: Floats
    units: Floats
    odds: Floats  # by card


def new_watcher(net: Net) -> Watcher:
    return Watcher(net, np.zeros(MAX_ROWS, np.uint16), *map(aligned_floats, (HALF_WIDE, UNITS, READINGS)))


def trail_of(view: View) -> Trail:
    rows = [
        (step.seat, action_of(step.move), *ends_of(step._before.ends), step.took) for step in view.steps()
    ]
    return np.array(rows, np.int64).reshape(-1, TRAIL_COLUMNS)


@inlined
def unplayed_cards(position: Position) -> int:
    cards: int = unseen_cards(position, plain_int(0)) | position[HANDS]
    return cards


@inlined
def _fit(name: int, left: int, right: int) -> int:
    """2 if the card makes a double link, 1 if only a single, else 0."""
    return 2 if double_fits(left, right) >> name & 1 else single_fits(left, right) >> name & 1


@inlined
def _partners(reading: int) -> int:
    """The cards that make a double link with this one."""
    return double_fits(reading & 15, turned(reading) & 15)


@inlined
def _risk(name: int, left: int, right: int, cards: int) -> int:
    """The fewest of the cards that make a double where a link of this one ends, counting up to 3."""
    fewest = 3
    for reading in (name, turned(name)):
        if reading >> 4 in (left & 3, right & 3) or reading >> 2 in (left, right):
            fewest = min(fewest, popcount(doubles_at(cards, reading & 15)))
    return fewest


@inlined
def _describe_link(rows: Rows, filled: int, name: int, when: int, move: Trail, cards: int) -> int:
    """How a card compares with the one that was laid instead, and whether it could have followed that."""
    action, left, right = move[1], move[2], move[3]
    laid, fit, link = link_reading(action, left, right), _fit(name, left, right), when * 2 + is_double(action)
    follows = ((link * 3 + fit) * 3 + _fit(name, laid & 15, laid & 15)) * 2 + (_partners(laid) >> name & 1)
    filled = put(rows, filled, _FOLLOWS + follows)
    heavier = min(max(card_dots(name) - card_dots(laid), -3), 3) + 3
    filled = put(rows, filled, _DOTS + (link * 3 + fit) * 7 + heavier)
    if fit:
        risks = _risk(name, left, right, cards) * 4 + min(popcount(doubles_at(cards, laid & 15)), 3)
        filled = put(rows, filled, _SAFETY + (link * 2 + fit - 1) * 16 + risks)
    return filled


@compiled
def run_card(watcher: Watcher, position: Position, trail: Trail, seat: int, cards: int, name: int) -> int:
    """Leave in `watcher.units[0]` the chance that a seat holds one of the unplayed `cards`.

    The features are left in `watcher.rows`. Returns how many they are.
    """
    rows, held = watcher.rows, count_cards(position[HANDS + seat])
    filled = put(rows, 0, _CARD + CARD_INDEX[name])
    filled = put(rows, filled, _HELD + held)
    filled = put(rows, filled, _UNPLAYED + count_cards(cards))
    filled = put(rows, filled, _PARTNERS + min(count_cards(_partners(name) & cards), 7))
    filled = put(rows, filled, _BY_RULE + int(12 * likelihood(position, seat, name)))
    taken = recalled = 0
    for index in range(len(trail) - 1, -1, -1):
        move = trail[index]
        action = move[1]
        if move[0] == seat and recalled < _RECALLED_MOVES:
            recalled, taken, held = recalled + 1, taken + move[4], held - move[4] + (action < DRAW)
            when = _AGES[taken]
            kind = is_double(action) if action < DRAW else 2 + action - DRAW
            fit = _fit(name, move[2], move[3])
            filled = put(rows, filled, _KIND + ((when * 5 + kind) * 3 + fit) * 5 + _SIZES[held])
            if action < DRAW:
                filled = _describe_link(rows, filled, name, when, move, cards)
        if action < DRAW:
            cards |= card_mask(link_reading(action, move[2], move[3]))
    forward(watcher.net, watcher.zeros, rows, plain_int(0), filled, watcher.units)
    return filled


@compiled
def read_tells(watcher: Watcher, position: Position, trail: Trail, reader: int) -> None:
    """Replace the likelihoods of the other seat's cards with the net's."""
    cards, seat = unplayed_cards(position), 1 - reader
    names = cards & NAMES
    while names:
        run_card(watcher, position, trail, seat, cards, lowest_bit(names))
        chance = min(max(watcher.units[0], _LEAST_CHANCE), 1 - _LEAST_CHANCE)
        watcher.odds[lowest_bit(names)] = chance / (1 - chance)
        names &= names - 1
    reweigh(position, seat, cards, watcher.odds)
