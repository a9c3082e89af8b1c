"""Valuing a position in which two players know both hands, with a net of its own.

That net is told what each hand can do by itself, which is exact. It values single moves, because a full hand
has hundreds of whole turns. Its outputs are for the seat on turn.
"""

from typing import NamedTuple

import numpy as np

from space_dominoes.engine.bits import lowest_bit, popcount
from space_dominoes.engine.compiler import compiled, inlined, plain_int
from space_dominoes.engine.endgame import Endgame
from space_dominoes.engine.masks import (
    DOUBLE_ACTIONS,
    NAMES,
    SINGLE_ACTIONS,
    count_cards,
    count_dots,
    link_actions,
    singles_at,
)
from space_dominoes.engine.turns import ends_key
from space_dominoes.search.features import CARD_INDEX, MAX_ROWS, Groups, Rows, put
from space_dominoes.search.net import HALF_WIDE, UNITS, Floats, Net, aligned_floats, forward, write_outcome
from space_dominoes.search.subhands import (
    ENDS_WITH_OUTER_0,
    Subhand,
    Subhands,
    exits_beside,
    longest_run,
    new_subhands,
    study_hands,
    subhand,
)

_OWN, _THEIR = 0, 1

_groups = Groups()
_CARD = _groups.add(2, 40)
_DOTS = _groups.add(2, 36)
_SHAPE = _groups.add(2, 15, 7)
_STARTS = _groups.add(2, 7, 8)
_RACE = _groups.add(7, 7, 9)
_ENDS = _groups.add(16, 16)
_SUIT = _groups.add(3, 7, 7)
_SINGLES = _groups.add(2, 2, 4, 3, 3)
_END_RUN = _groups.add(2, 8, 2, 5)
_ESCAPES = _groups.add(2, 2, 6, 4)
_PLANS = _groups.add(2, 4, 4, 4)
_OPTIONS = _groups.add(2, 4, 8)
OPEN_FEATURES = _groups.size


class OpenJudge(NamedTuple):
    """The net for open hands, and working memory for one thread."""

    net: Net
    subhands: Subhands
    rows: Rows
    zeros: Floats
    units: Floats


def new_open_judge(net: Net) -> OpenJudge:
    rows = np.zeros(MAX_ROWS, np.uint16)
    return OpenJudge(net, new_subhands(), rows, aligned_floats(HALF_WIDE), aligned_floats(UNITS))


def judge_of_hands(net: Net, endgame: Endgame) -> OpenJudge:
    """A judge of this position, and of all that can follow it."""
    judge = new_open_judge(net)
    study_hands(judge.subhands, endgame.mine, endgame.theirs)
    return judge


@inlined
def _runs(hand: Subhand, most: int) -> int:
    """From 0 for one run, and below `most`."""
    return int(min(hand["runs"], most) - 1)


@inlined
def _describe_hand(rows: Rows, filled: int, side: int, cards: int, hand: Subhand) -> int:
    names = cards & NAMES
    while names:
        filled = put(rows, filled, _CARD + side * 40 + CARD_INDEX[lowest_bit(names)])
        names &= names - 1
    filled = put(rows, filled, _DOTS + side * 36 + min(count_dots(cards) // 2, 35))
    filled = put(rows, filled, _SHAPE + (side * 15 + count_cards(cards)) * 7 + _runs(hand, 7))
    return put(
        rows, filled, _STARTS + (side * 7 + _runs(hand, 7)) * 8 + min(popcount(hand["starts"]) // 2, 7)
    )


@inlined
def _singles(side: int, shows: bool, singles: int, other: Subhand) -> int:
    """How many single links leave the other hand no double, a poor one, or the start of a whole run."""
    safe, starts = popcount(singles & ~other["doubles"]), popcount(singles & other["starts"])
    poor = popcount(singles) - safe - starts
    return _SINGLES + (((side * 2 + shows) * 4 + min(safe, 3)) * 3 + min(poor, 2)) * 3 + min(starts, 2)


@inlined
def _end_run(side: int, hand: Subhand, end: int) -> int:
    run = (side * 8 + min(longest_run(hand, end), 7)) * 2 + (hand["starts"] >> end & 1)
    return int(_END_RUN + run * 5 + _runs(hand, 5))


@inlined
def _escapes(side: int, cards: int, other: Subhand, left: int, right: int) -> int:
    """Whether the other hand could go out at these ends, and how many single links stop it or let it."""
    on_left, on_right = singles_at(cards, left), singles_at(cards, right)
    fatal = popcount(on_left & exits_beside(other, right)) + popcount(on_right & exits_beside(other, left))
    safe = popcount(on_left) + popcount(on_right) - fatal
    threat = exits_beside(other, left) >> right & 1
    return _ESCAPES + ((side * 2 + threat) * 6 + min(safe, 5)) * 4 + min(fatal, 3)


@inlined
def _plans(side: int, cards: int, hand: Subhand, others: int, other: Subhand, left: int, right: int) -> int:
    """How many safe single links prepare a whole run, or leave an end that 0 or 1 other cards fit."""
    shut = narrow = 0
    for outer in range(4):
        fitting = popcount(singles_at(others, outer))
        shut |= (fitting == 0) * ENDS_WITH_OUTER_0 << outer
        narrow |= (fitting == 1) * ENDS_WITH_OUTER_0 << outer
    safe = (singles_at(cards, left) | singles_at(cards, right)) & ~other["doubles"]
    plans = (side * 4 + min(popcount(safe & hand["starts"]), 3)) * 4 + min(popcount(safe & shut), 3)
    return _PLANS + plans * 4 + min(popcount(safe & narrow), 3)


@inlined
def _describe(rows: Rows, endgame: Endgame, own: Subhand, their: Subhand) -> int:
    mine, theirs, left, right, linked = endgame
    filled = _describe_hand(rows, _describe_hand(rows, 0, _OWN, mine, own), _THEIR, theirs, their)
    lead = min(max(count_cards(theirs) - count_cards(mine), -8), 8) // 2 + 4
    filled = put(rows, filled, _RACE + (_runs(own, 7) * 7 + _runs(their, 7)) * 9 + lead)
    filled = put(rows, filled, _ENDS + ends_key(left, right))
    for outer in range(4):
        showing = ((left & 3) == outer) + ((right & 3) == outer)
        attacks, replies = singles_at(mine, outer), singles_at(theirs, outer)
        suit = (showing * 7 + min(popcount(attacks), 6)) * 7 + min(popcount(replies), 6)
        filled = put(rows, filled, _SUIT + suit)
        filled = put(rows, filled, _singles(_OWN, showing > 0, attacks, their))
        filled = put(rows, filled, _singles(_THEIR, showing > 0, replies, own))
    for end in (left, right):
        filled = put(rows, filled, _end_run(_OWN, own, end))
        filled = put(rows, filled, _end_run(_THEIR, their, end))
    filled = put(rows, filled, _escapes(_OWN, mine, their, left, right))
    filled = put(rows, filled, _escapes(_THEIR, theirs, own, left, right))
    filled = put(rows, filled, _plans(_OWN, mine, own, theirs, their, left, right))
    filled = put(rows, filled, _plans(_THEIR, theirs, their, mine, own, left, right))
    links = link_actions(mine, left, right)
    doubles, singles = popcount(links & DOUBLE_ACTIONS), popcount(links & SINGLE_ACTIONS)
    return put(rows, filled, _OPTIONS + (linked * 4 + min(doubles, 3)) * 8 + min(singles, 7))


@compiled
def rate_endgame(judge: OpenJudge, endgame: Endgame) -> int:
    """Leave the outputs in `judge.units` and the features in `judge.rows`, and return how many those are.

    If the round is over, or the seat on turn can go out, the outputs are exact and there are no features.
    """
    if endgame.theirs == 0:
        write_outcome(float(-count_dots(endgame.mine)), judge.units)
        return 0
    own = subhand(judge.subhands, endgame.mine)
    if exits_beside(own, endgame.left) >> endgame.right & 1:
        write_outcome(float(count_dots(endgame.theirs)), judge.units)
        return 0
    if link_actions(endgame.mine | endgame.theirs, endgame.left, endgame.right) == 0:
        write_outcome(float(count_dots(endgame.theirs) - count_dots(endgame.mine)), judge.units)
        return 0
    filled = _describe(judge.rows, endgame, own, subhand(judge.subhands, endgame.theirs))
    forward(judge.net, judge.zeros, judge.rows, plain_int(0), filled, judge.units)
    return filled
