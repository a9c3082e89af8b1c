"""The exact value of a two-player round once the stock is empty, when both hands are known.

Alpha-beta with null windows over single moves, and a table of proven bounds. Values are points for the
player on turn. Passes need no state: a round is blocked just when neither player has a link.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from space_dominoes.engine._bits import lowest_bit, popcount
from space_dominoes.engine._compiler import compiled, inlined
from space_dominoes.engine._masks import (
    ACTIONS,
    DOUBLE_ACTIONS,
    DOUBLE_RIGHT,
    SINGLE_ACTIONS,
    SINGLE_RIGHT,
    STOP,
    after_link,
    card_dots,
    count_cards,
    count_dots,
    is_double,
    link_actions,
    link_reading,
)
from space_dominoes.engine._random import scramble
from space_dominoes.engine._state import HANDS, LEFT, LINKED, PLAYERS, RIGHT, TURN, State, stock_size

UNSOLVED = -1000

_NO_ACTION = 63
_MAX_DEPTH = 96  # a link and a stop or pass for each card in two full hands, and some to spare
_RIGHT_SINGLES = 0xFFFF << SINGLE_RIGHT
_RIGHT_DOUBLES = 0xF << DOUBLE_RIGHT
# A table entry is one word: the position's hash above an action and two bounds of a byte each.
_HASH_SHIFT, _ACTION_SHIFT, _LOWER_SHIFT, _BIAS = 22, 16, 8, 128


class Solver(NamedTuple):
    table: NDArray[np.int64]
    queues: NDArray[np.int32]  # for each depth, the actions not yet tried, each below its priority
    nodes_left: NDArray[np.int64]


def new_solver(table_bits: int = 16, nodes: int = 0) -> Solver:
    """Memory for the search. What it has proved stays true from round to round."""
    queues = np.empty(_MAX_DEPTH * ACTIONS, np.int32)
    return Solver(np.zeros(1 << table_bits, np.int64), queues, np.array([nodes], np.int64))


@inlined
def is_open(state: State) -> bool:
    """Whether both players know both hands."""
    return bool(state[PLAYERS] == 2 and stock_size(state) == 0)


@inlined
def cards_left(state: State) -> int:
    return count_cards(state[HANDS] | state[HANDS + 1])


@inlined
def _distinct_links(hand: int, left: int, right: int) -> int:
    links = link_actions(hand, left, right)
    return links & ~(_RIGHT_SINGLES | _RIGHT_DOUBLES) if left == right else links


@inlined
def _priority(mine: int, theirs: int, left: int, right: int, action: int) -> int:
    """A guess at how good an action is: shed dots, keep links, and leave the other player few."""
    dots = 0
    if action != STOP:
        dots = card_dots(link_reading(action, left, right))
        mine, left, right = after_link(mine, left, right, action)
    own, replies = link_actions(mine, left, right), link_actions(theirs, left, right)
    if action != STOP and is_double(action):
        return 300 + 2 * dots + 12 * popcount(own & DOUBLE_ACTIONS) + 2 * popcount(own)
    freedom = 14 * popcount(replies & DOUBLE_ACTIONS) + 4 * popcount(replies & SINGLE_ACTIONS)
    return (
        290
        + 2 * dots
        + 2 * popcount(own)
        + 4 * popcount(own & DOUBLE_ACTIONS)
        - freedom
        + 30 * (replies == 0)
    )


@inlined
def _take_best(queues: NDArray[np.int32], start: int, count: int) -> int:
    best = start
    for place in range(start + 1, start + count):
        best = place if queues[place] > queues[best] else best
    action = queues[best] & 63
    queues[best] = queues[start + count - 1]
    return int(action)


@compiled
def _search(
    solver: Solver, mine: int, theirs: int, left: int, right: int, linked: int, goal: int, depth: int
) -> int:
    """A bound on the value: a lower one if it is `goal` or more, else an upper one."""
    upper, lower = count_dots(theirs), -count_dots(mine)
    if mine == 0 or upper < goal:
        return upper
    if theirs == 0 or lower >= goal:
        return lower
    left, right = min(left, right), max(left, right)
    actions = _distinct_links(mine, left, right)
    if actions == 0:
        if link_actions(theirs, left, right) == 0:
            return upper + lower
        return -_search(solver, theirs, mine, left, right, linked & 0, 1 - goal, depth)

    key = scramble(scramble(mine) ^ theirs) ^ scramble(32 * left + 2 * right + linked)
    slot = key & len(solver.table) - 1
    entry, favourite = solver.table[slot], _NO_ACTION
    if entry >> _HASH_SHIFT == key >> _HASH_SHIFT:
        lower, upper = (entry >> _LOWER_SHIFT & 255) - _BIAS, (entry & 255) - _BIAS
        if upper < goal:
            return upper
        if lower >= goal:
            return lower
        favourite = entry >> _ACTION_SHIFT & 63
    solver.nodes_left[0] -= 1

    actions |= linked << STOP
    start, count = depth * ACTIONS, 0
    while actions:
        action = lowest_bit(actions)
        priority = 1000 if action == favourite else _priority(mine, theirs, left, right, action)
        solver.queues[start + count] = priority << 6 | action
        count += 1
        actions &= actions - 1

    best = UNSOLVED
    while count and best < goal:
        action = _take_best(solver.queues, start, count)
        count -= 1
        hand, new_left, new_right = (
            (mine, left, right) if action == STOP else after_link(mine, left, right, action)
        )
        if action != STOP and is_double(action):
            value = _search(solver, hand, theirs, new_left, new_right, linked | 1, goal, depth + 1)
        else:
            value = -_search(solver, theirs, hand, new_left, new_right, linked & 0, 1 - goal, depth + 1)
        if solver.nodes_left[0] < 0:
            return 0
        best = max(best, value)
    if best >= goal:
        lower, favourite = best, action
    else:
        upper = best
    bounds = lower + _BIAS << _LOWER_SHIFT | upper + _BIAS
    solver.table[slot] = key >> _HASH_SHIFT << _HASH_SHIFT | favourite << _ACTION_SHIFT | bounds
    return best


@compiled
def bound(solver: Solver, mine: int, theirs: int, left: int, right: int, linked: int, goal: int) -> int:
    """A lower bound on the value that is `goal` or more, or an upper bound below it, or UNSOLVED."""
    value = _search(solver, mine, theirs, left, right, linked, goal, np.int64(0))
    return value if solver.nodes_left[0] >= 0 else UNSOLVED


@compiled
def solve_hands(
    solver: Solver, mine: int, theirs: int, left: int, right: int, linked: int, guess: int
) -> int:
    """The value for the player who holds `mine`, or UNSOLVED. A good guess saves nodes (MTD(f))."""
    lower, upper, value = -count_dots(mine), count_dots(theirs), guess
    while True:
        goal = min(max(value, lower + 1), upper)
        value = bound(solver, mine, theirs, left, right, linked, goal)
        if value == UNSOLVED:
            return value
        lower, upper = (value, upper) if value >= goal else (lower, value)
        if lower >= upper:
            return value


@compiled
def solve(solver: Solver, state: State, budget: int) -> int:
    """The points of the seat on turn under perfect play, or UNSOLVED after `budget` nodes."""
    solver.nodes_left[0] = budget
    mine, theirs = state[HANDS + state[TURN]], state[HANDS + 1 - state[TURN]]
    return solve_hands(solver, mine, theirs, state[LEFT], state[RIGHT], state[LINKED], np.int64(0))
