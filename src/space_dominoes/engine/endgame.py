"""The exact value of a two-player round once the stock is empty, when both hands are known.

Alpha-beta with null windows over single moves, and a table of proven bounds. Values are points for the
player on turn. Passes need no count: a round is blocked just when neither player has a link.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from space_dominoes.engine.bits import lowest_bit, popcount
from space_dominoes.engine.compiler import compiled, inlined, plain_int
from space_dominoes.engine.masks import (
    ACTIONS,
    DOUBLE_ACTIONS,
    DOUBLE_RIGHT,
    DRAW,
    SINGLE_ACTIONS,
    SINGLE_RIGHT,
    after_link,
    card_dots,
    count_cards,
    count_dots,
    is_double,
    link_actions,
    link_reading,
    turn_actions,
)
from space_dominoes.engine.random import scramble
from space_dominoes.engine.state import HANDS, LEFT, LINKED, PLAYERS, RIGHT, TURN, State, stock_size

UNSOLVED = -1000

_NO_ACTION = 63
_FIRST_PRIORITY = 1000
_MAX_DEPTH = 96  # a link and a stop or pass for each card in two full hands, and some to spare
_RIGHT_SINGLES = 0xFFFF << SINGLE_RIGHT
_RIGHT_DOUBLES = 0xF << DOUBLE_RIGHT
# A table entry is one word: the position's hash above an action and two bounds of a byte each.
_HASH_SHIFT, _ACTION_SHIFT, _LOWER_SHIFT, _BIAS = 22, 16, 8, 128
_FRAME_FIELDS = "mine theirs left right key goal lower upper best untried action favourite"
_FRAME = np.dtype([(field, "i8") for field in _FRAME_FIELDS.split()])


class Endgame(NamedTuple):
    """All that matters once both hands are known."""

    mine: int  # the cards of the seat on turn
    theirs: int
    left: int
    right: int
    linked: int


class Solver(NamedTuple):
    table: NDArray[np.int64]
    frames: NDArray[np.void]  # the positions on the path being searched
    queues: NDArray[np.int32]  # for each depth, the actions not yet tried, each below its priority
    nodes_left: NDArray[np.int64]


def new_solver(table_bits: int = 16, nodes: int = 0) -> Solver:
    """Memory for the search. What it has proved stays true from round to round."""
    frames, queues = np.empty(_MAX_DEPTH, _FRAME), np.empty(_MAX_DEPTH * ACTIONS, np.int32)
    return Solver(np.zeros(1 << table_bits, np.int64), frames, queues, np.array([nodes], np.int64))


@inlined
def is_open(state: State) -> bool:
    """Whether both players know both hands."""
    return bool(state[PLAYERS] == 2 and stock_size(state) == 0)


@inlined
def endgame_of(state: State) -> Endgame:
    mine, theirs = state[HANDS + state[TURN]], state[HANDS + 1 - state[TURN]]
    return Endgame(mine, theirs, state[LEFT], state[RIGHT], state[LINKED])


@inlined
def endgame_after(endgame: Endgame, action: int) -> Endgame:
    """The same seat is still on turn just if the result is `linked`."""
    mine, left, right = endgame.mine, endgame.left, endgame.right
    if action < DRAW:
        mine, left, right = after_link(mine, left, right, action)
    if keeps_turn(action):
        return Endgame(mine, endgame.theirs, left, right, plain_int(1))
    return Endgame(endgame.theirs, mine, left, right, plain_int(0))


@inlined
def cards_left(state: State) -> int:
    return count_cards(state[HANDS] | state[HANDS + 1])


@inlined
def distinct_links(hand: int, left: int, right: int) -> int:
    links = link_actions(hand, left, right)
    return links & ~(_RIGHT_SINGLES | _RIGHT_DOUBLES) if left == right else links


@inlined
def _priority(mine: int, theirs: int, left: int, right: int, action: int) -> int:
    """A guess at how good an action is: shed dots, keep links, and leave the other player few."""
    priority = 0
    if action < DRAW:
        priority = 2 * card_dots(link_reading(action, left, right))
        mine, left, right = after_link(mine, left, right, action)
    own, replies = link_actions(mine, left, right), link_actions(theirs, left, right)
    priority += 2 * popcount(own) + 4 * popcount(own & DOUBLE_ACTIONS)
    if keeps_turn(action):
        return priority + 10 + 8 * popcount(own & DOUBLE_ACTIONS)
    freedom = 14 * popcount(replies & DOUBLE_ACTIONS) + 4 * popcount(replies & SINGLE_ACTIONS)
    return priority - freedom + 30 * (replies == 0)


@inlined
def _queue_actions(solver: Solver, depth: int, actions: int) -> None:
    frame, count = solver.frames[depth], 0
    while actions:
        action = lowest_bit(actions)
        priority = _FIRST_PRIORITY
        if action != frame["favourite"]:
            priority = _priority(frame["mine"], frame["theirs"], frame["left"], frame["right"], action)
        solver.queues[depth * ACTIONS + count] = priority << 6 | action
        count += 1
        actions &= actions - 1
    frame["untried"] = count


@inlined
def _take_action(solver: Solver, depth: int) -> int:
    """Remove the untried action of highest priority from a frame's queue."""
    frame, queue = solver.frames[depth], solver.queues[depth * ACTIONS :]
    frame["untried"] -= 1
    highest = queue[frame["untried"]]
    for place in range(frame["untried"]):
        highest, queue[place] = max(highest, queue[place]), min(highest, queue[place])
    frame["action"] = highest & 63
    return int(frame["action"])


@inlined
def _enter(
    solver: Solver, depth: int, mine: int, theirs: int, left: int, right: int, linked: int, goal: int
) -> int:
    """A bound that settles whether a position reaches its goal, or UNSOLVED and a frame to search it in."""
    upper, lower = count_dots(theirs), -count_dots(mine)
    if mine == 0 or upper < goal:
        return upper
    if theirs == 0 or lower >= goal:
        return lower
    if link_actions(mine | theirs, left, right) == 0:
        return upper + lower
    left, right = min(left, right), max(left, right)
    key = scramble(scramble(mine) ^ theirs) ^ scramble(32 * left + 2 * right + linked)
    entry, favourite = solver.table[key & len(solver.table) - 1], _NO_ACTION
    if entry >> _HASH_SHIFT == key >> _HASH_SHIFT:
        lower, upper = int(entry >> _LOWER_SHIFT & 255) - _BIAS, int(entry & 255) - _BIAS
        if upper < goal:
            return upper
        if lower >= goal:
            return lower
        favourite = entry >> _ACTION_SHIFT & 63
    solver.nodes_left[0] -= 1
    frame = solver.frames[depth]
    frame["mine"], frame["theirs"], frame["left"], frame["right"] = mine, theirs, left, right
    frame["key"], frame["lower"], frame["upper"], frame["favourite"] = key, lower, upper, favourite
    frame["goal"], frame["best"] = goal, UNSOLVED
    _queue_actions(solver, depth, turn_actions(distinct_links(mine, left, right), linked, 0))
    return UNSOLVED


@inlined
def _leave(solver: Solver, depth: int) -> int:
    """Put what a frame has proved into the table, and return that bound."""
    frame = solver.frames[depth]
    if frame["best"] >= frame["goal"]:
        frame["lower"], frame["favourite"] = frame["best"], frame["action"]
    else:
        frame["upper"] = frame["best"]
    proof = (
        frame["favourite"] << _ACTION_SHIFT | frame["lower"] + _BIAS << _LOWER_SHIFT | frame["upper"] + _BIAS
    )
    solver.table[frame["key"] & len(solver.table) - 1] = frame["key"] >> _HASH_SHIFT << _HASH_SHIFT | proof
    return int(frame["best"])


@inlined
def keeps_turn(action: int) -> bool:
    return is_double(action) & (action < DRAW)


@inlined
def _next_position(solver: Solver, depth: int) -> tuple[int, int, int, int, int, int]:
    """Try a frame's next action. Returns what `_enter` takes, for the player then on turn."""
    frame, action = solver.frames[depth], _take_action(solver, depth)
    before = Endgame(frame["mine"], frame["theirs"], frame["left"], frame["right"], plain_int(0))
    mine, theirs, left, right, linked = endgame_after(before, action)
    return mine, theirs, left, right, linked, frame["goal"] if linked else 1 - frame["goal"]


@compiled
def bound(solver: Solver, mine: int, theirs: int, left: int, right: int, linked: int, goal: int) -> int:
    """A lower bound on the value that is `goal` or more, or an upper bound below it, or UNSOLVED."""
    depth = plain_int(0)
    while solver.nodes_left[0] >= 0:
        value = _enter(solver, depth, mine, theirs, left, right, linked, goal)
        while value != UNSOLVED:
            if depth == 0:
                return value
            depth -= 1
            frame = solver.frames[depth]
            frame["best"] = max(frame["best"], value if keeps_turn(frame["action"]) else -value)
            is_settled = frame["best"] >= frame["goal"] or frame["untried"] == 0
            value = _leave(solver, depth) if is_settled else UNSOLVED
        mine, theirs, left, right, linked, goal = _next_position(solver, depth)
        depth += 1
    return UNSOLVED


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
    mine, theirs, left, right, linked = endgame_of(state)
    return solve_hands(solver, mine, theirs, left, right, linked, plain_int(0))
