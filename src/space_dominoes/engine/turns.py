"""Every way to lay cards in one turn, with turns that reach the same position merged."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from space_dominoes.engine.bits import lowest_bit
from space_dominoes.engine.compiler import compiled, inlined, plain_int
from space_dominoes.engine.masks import STOP, after_link, is_double, link_actions
from space_dominoes.engine.random import scramble

MAX_TURNS = 1 << 15
_INDEX_SIZE = 1 << 13

_TURN = np.dtype(
    [("hand", "i8"), ("left", "i1"), ("right", "i1"), ("link", "i1"), ("first", "i1"), ("parent", "i4")]
)
"""The hand and ends that a turn leaves, its last and first links, and the turn that is one link shorter."""


class Turns(NamedTuple):
    """A tree of turns. Turn 0 is the root: nothing laid yet."""

    tree: NDArray[np.void]
    by_hash: NDArray[np.uint16]  # lossy: a collision only leaves a repeat in the tree


def new_turns() -> Turns:
    return Turns(np.empty(MAX_TURNS, _TURN), np.zeros(_INDEX_SIZE, np.uint16))


@inlined
def ends_key(left: int, right: int) -> int:
    """The same number for two ends in either order."""
    return 16 * min(left, right) + max(left, right)


@inlined
def _outcome_key(left: int, right: int, link: int) -> int:
    return 2 * ends_key(left, right) + is_double(link)


@inlined
def _add(turns: Turns, count: int, parent: int, link: int) -> int:
    """Extend a turn by a link, unless the tree has that position already. Returns the new count."""
    before = turns.tree[parent]
    hand, left, right = after_link(
        before["hand"], plain_int(before["left"]), plain_int(before["right"]), link
    )
    key = _outcome_key(left, right, link)
    slot = scramble(hand ^ key << 23) & _INDEX_SIZE - 1
    if 0 < turns.by_hash[slot] < count:
        twin = turns.tree[turns.by_hash[slot]]
        if twin["hand"] == hand and _outcome_key(twin["left"], twin["right"], twin["link"]) == key:
            return count
    turns.by_hash[slot] = count
    turn = turns.tree[count]
    turn["hand"], turn["left"], turn["right"] = hand, left, right
    turn["link"], turn["parent"] = link, parent
    turn["first"] = before["first"] if parent else link
    return count + 1


@compiled
def list_turns(turns: Turns, hand: int, left: int, right: int) -> int:
    """Fill the tree, shortest turns first, and return how many it holds, the root included.

    Listing ends at the first turn that goes out, which is then the last one, or when the tree is full.
    """
    root = turns.tree[0]
    root["hand"], root["left"], root["right"] = hand, left, right
    root["link"], root["first"], root["parent"] = STOP, STOP, 0
    count, parent = 1, 0
    while parent < count:
        turn = turns.tree[parent]
        links = link_actions(turn["hand"], turn["left"], turn["right"]) if is_double(turn["link"]) else 0
        while links:
            count = _add(turns, count, parent, lowest_bit(links))
            if count == MAX_TURNS or turns.tree[count - 1]["hand"] == 0:
                return count
            links &= links - 1
        parent += 1
    return count


@inlined
def turn_length(turns: Turns, turn: int) -> int:
    """How many links a turn has."""
    length = 0
    while turn:
        turn = turns.tree[turn]["parent"]
        length += 1
    return length


@compiled
def turn_link(turns: Turns, turn: int, place: int) -> int:
    """A turn's link at a place, counting from 0."""
    for _ in range(turn_length(turns, turn) - place - 1):
        turn = turns.tree[turn]["parent"]
    return plain_int(turns.tree[turn]["link"])
