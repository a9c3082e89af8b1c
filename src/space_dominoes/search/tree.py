"""Best-first search over single moves, for two open hands that are too large to solve.

The net for open hands values the leaves. Moves that reach the same position in another order share its
node. The value of a node, and of each move from it, is for the seat on turn there.
One tree serves a whole turn: after a double link, the search goes on from that link's node.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from space_dominoes.engine.bits import lowest_bit
from space_dominoes.engine.compiler import compiled, inlined, plain_int
from space_dominoes.engine.endgame import Endgame, distinct_links, endgame_after, keeps_turn
from space_dominoes.engine.lanes import load, total
from space_dominoes.engine.masks import (
    ACTIONS,
    DOUBLE_LEFT,
    DOUBLE_RIGHT,
    DRAW,
    SINGLE_RIGHT,
    is_double,
    turn_actions,
)
from space_dominoes.engine.random import scramble
from space_dominoes.engine.state import MAX_HAND
from space_dominoes.search.net import OUTPUTS, Floats, oppose
from space_dominoes.search.open_hands import OpenJudge, rate_endgame

_OPTIMISM, _CAUTION = 4.0, 2.0  # points: for an untried move while searching, and against it at the end
_AVERAGING = 0.8  # plain minimax would seize on the net's errors
_MAX_DEPTH = 96  # a link and a stop or pass for each card in two full hands, and some to spare
_VISIT_COST = 4  # a descent from the root takes about as long as this many ratings
_VISITS_A_LOOK = 64
_SAFE_LEAD = 0.7  # of the visits still to come: the runner-up never gets them all

_NODE = np.dtype([("key", "i8"), ("first", "i4"), ("stop", "i4"), ("visits", "i8")])
_EDGE = np.dtype(
    [
        ("child", "i4"),  # 0 until the move is first tried
        ("visits", "i4"),
        ("value", "f4"),
        ("doubt", "f4"),  # 1 at first, less with each visit, and 0 if the value is exact
        ("action", "i4"),
    ]
)


class Tree(NamedTuple):
    nodes: NDArray[np.void]
    edges: NDArray[np.void]
    by_hash: NDArray[np.int32]  # lossy: a collision only leaves a repeat among the nodes
    path: NDArray[np.int64]  # of edges
    turn: NDArray[np.int64]  # the actions chosen
    worths: Floats  # the weights of the net's outputs for the seat that searches, then for the other


def searched_turn(judge: OpenJudge, worth: Floats, endgame: Endgame, budget: int) -> tuple[list[int], float]:
    """The actions of the best turn, and its value. The judge must have studied both hands.

    The budget is in positions rated.
    """
    spare = MAX_HAND + 1  # nodes, for finishing the turn once the budget is spent
    tree = Tree(
        np.empty(budget // _VISIT_COST + spare, _NODE),
        np.empty(budget + spare * ACTIONS, _EDGE),
        np.zeros(1 << (budget // 4).bit_length(), np.int32),
        np.zeros(_MAX_DEPTH, np.int64),
        np.zeros(MAX_HAND, np.int64),
        np.tile(worth, 2),
    )
    oppose(tree.worths[OUTPUTS:])
    length, value = _search(tree, judge, endgame, budget)
    return tree.turn[:length].tolist(), value


@inlined
def _with_ends_in_order(endgame: Endgame) -> Endgame:
    """The form in which a node holds a position."""
    mine, theirs, left, right, linked = endgame
    return Endgame(mine, theirs, min(left, right), max(left, right), linked)


@inlined
def _as_played(action: int, endgame: Endgame) -> int:
    """A node's action, at the true ends."""
    if action >= DRAW or endgame.left <= endgame.right:
        return action
    return action ^ (DOUBLE_LEFT ^ DOUBLE_RIGHT if is_double(action) else SINGLE_RIGHT)


@compiled
def _find_node(tree: Tree, size: int, judge: OpenJudge, endgame: Endgame, side: int) -> int:
    """The node of a position. If it has none, it gets the next, which is `size`, and its moves are rated."""
    mine, theirs, left, right, linked = endgame
    key = scramble(scramble(mine) ^ theirs) ^ scramble(32 * left + 2 * right + linked)
    known = plain_int(tree.by_hash[key & len(tree.by_hash) - 1])
    if known < size and tree.nodes[known]["key"] == key:
        return known
    tree.by_hash[key & len(tree.by_hash) - 1] = size
    node, actions = tree.nodes[size], turn_actions(distinct_links(mine, left, right), linked, 0)
    node["key"], node["visits"] = key, 0
    node["first"] = node["stop"] = tree.nodes[size - 1]["stop"] if size else 0
    while actions:
        edge, after = tree.edges[node["stop"]], endgame_after(endgame, lowest_bit(actions))
        edge["child"], edge["visits"], edge["action"] = 0, 0, lowest_bit(actions)
        edge["doubt"] = rate_endgame(judge, after) > 0
        worth = load(tree.worths, OUTPUTS * (side if after.linked else 1 - side), OUTPUTS)
        edge["value"] = total(load(judge.units, 0, OUTPUTS) * worth) * (1 if after.linked else -1)
        node["stop"] += 1
        actions &= actions - 1
    return size


@inlined
def _best_edge(tree: Tree, node: np.void, optimism: float) -> int:
    """The move of highest value, once those that are in doubt get a bonus, or a penalty."""
    best, highest = 0, np.float32(-np.inf)
    for index in range(node["first"], node["stop"]):
        edge = tree.edges[np.uint64(index)]
        value = edge["value"] + np.float32(optimism) * edge["doubt"]
        if value > highest:
            best, highest = index, value
    return best


@inlined
def _back_up(tree: Tree, edge: np.void) -> None:
    """Value a move between the best move that follows it and the mean of the visits to those."""
    edge["visits"] += 1
    if edge["doubt"] == 0:
        return
    child, highest, weighted, doubt, visits = tree.nodes[edge["child"]], -np.inf, 0.0, 0.0, 1
    for reply in tree.edges[child["first"] : child["stop"]]:
        highest = max(highest, reply["value"])
        weighted += reply["visits"] * reply["value"]
        visits += reply["visits"]
        doubt += reply["doubt"]
    value = highest + _AVERAGING * ((weighted + highest) / visits - highest) if doubt else highest
    child["visits"] = visits
    edge["value"] = value if keeps_turn(edge["action"]) else -value
    edge["doubt"] = 1 / np.sqrt(1 + edge["visits"]) if doubt else 0


@inlined
def _visit(tree: Tree, size: int, judge: OpenJudge, root: int, endgame: Endgame) -> int:
    """Follow the most promising moves to a new node or an exact value. Returns the new number of nodes."""
    index, side, depth = root, plain_int(0), 0
    while index < size:
        node = tree.nodes[index]
        tree.path[depth] = _best_edge(tree, node, _OPTIMISM * np.sqrt(np.log(np.float32(2 + node["visits"]))))
        edge, depth = tree.edges[tree.path[depth]], depth + 1
        if edge["doubt"] == 0:
            break
        endgame = _with_ends_in_order(endgame_after(endgame, plain_int(edge["action"])))
        side = side if endgame.linked else 1 - side
        if edge["child"] == 0:
            edge["child"] = _find_node(tree, size, judge, endgame, side)
        index = plain_int(edge["child"])
    for place in range(depth - 1, -1, -1):
        _back_up(tree, tree.edges[tree.path[place]])
    tree.nodes[root]["visits"] += 1
    return size + (index == size)


@compiled
def _search(tree: Tree, judge: OpenJudge, endgame: Endgame, budget: int) -> tuple[int, float]:
    """Fill `tree.turn`, and return its length and value.

    A move is settled early once it has had more visits than any other is likely to reach.
    """
    own_side, root, visits, length = plain_int(0), plain_int(0), 0, 0
    size = _find_node(tree, root, judge, _with_ends_in_order(endgame), own_side) + 1
    while True:
        node, work = tree.nodes[root], _VISIT_COST * visits + tree.nodes[size - 1]["stop"]
        if work >= budget or visits % _VISITS_A_LOOK == 0:
            best = tree.edges[_best_edge(tree, node, -_CAUTION)]
            lead = 2 * best["visits"] - node["visits"]
            if work >= budget or lead * work > _SAFE_LEAD * visits * (budget - work):
                tree.turn[length] = _as_played(plain_int(best["action"]), endgame)
                endgame, length = endgame_after(endgame, tree.turn[length]), length + 1
                if not (endgame.linked and endgame.mine):
                    return length, float(best["value"])
                if best["child"] == 0:
                    best["child"] = _find_node(tree, size, judge, _with_ends_in_order(endgame), own_side)
                root = plain_int(best["child"])
                size += root == size
                continue
        size = _visit(tree, size, judge, root, _with_ends_in_order(endgame))
        visits += 1
