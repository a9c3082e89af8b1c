"""Best-first search over whole turns, for two open hands that are too large to solve.

The net values the leaves, and the solver takes over where few cards are left. A node's value is for the
player whose turn led to it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from space_dominoes.engine.beliefs import Position, new_position
from space_dominoes.engine.compiler import compiled, inlined, plain_int
from space_dominoes.engine.endgame import UNSOLVED, Solver, cards_left, solve
from space_dominoes.engine.masks import link_actions
from space_dominoes.engine.state import HANDS, LEFT, LINKED, PASSES, RIGHT, TURN, copy_state
from space_dominoes.search.judge import (
    Judge,
    goes_out,
    list_choices,
    rate_turns,
    survey,
    take_favourite,
    take_side,
    worth_of_points,
)

_MAX_NODES = 1 << 16
_ROOT_WIDTH, _WIDTH = 24, 10
_OPTIMISM, _CAUTION = 6.0, 2.0  # points: for an unexplored turn while searching, and against it at the end
_AVERAGING = 0.8  # plain minimax would seize on the net's errors
_SOLVED_CARDS, _SOLVER_NODES = 9, 2000
_NODES_A_RATING = 4  # the solver searches this many in the time that the net rates a turn
_VISIT_COST = 4

_NODE = np.dtype(
    [
        *[(field, "i8") for field in ("to_move", "moved")],  # the two hands
        *[(field, "i4") for field in ("turn", "parent", "first_child", "visits")],
        ("value", "f4"),
        *[(field, "i1") for field in ("left", "right", "children", "is_exact")],
    ]
)


class Tree(NamedTuple):
    nodes: NDArray[np.void]
    position: Position  # that of the node being expanded


def new_tree() -> Tree:
    return Tree(np.empty(_MAX_NODES, _NODE), new_position())


@compiled
def _add_children(tree: Tree, size: int, parent: int, judge: Judge, start: int, stop: int) -> int:
    """Give a node the best of its rated turns as children. Returns the tree's new size."""
    node = tree.nodes[parent]
    node["first_child"], node["children"] = size, min(stop - start, _WIDTH if parent else _ROOT_WIDTH)
    for index in range(size, size + node["children"]):
        child = tree.nodes[index]
        child["turn"], child["value"] = take_favourite(judge, start, stop)
        after = judge.turns.tree[child["turn"]]
        child["to_move"], child["moved"] = node["moved"], after["hand"]
        child["left"], child["right"] = after["left"], after["right"]
        child["parent"], child["visits"], child["children"] = parent, 0, 0
        child["is_exact"] = goes_out(judge, child["turn"])
    return size + int(node["children"])


@inlined
def _best_child(tree: Tree, parent: int, optimism: float) -> int:
    """The child of highest value, once those that are little explored get a bonus, or a penalty."""
    node = tree.nodes[parent]
    best, highest = 0, -np.inf
    for index in range(node["first_child"], node["first_child"] + node["children"]):
        child = tree.nodes[index]
        value = child["value"] + (0.0 if child["is_exact"] else optimism / np.sqrt(1.0 + child["visits"]))
        if value > highest:
            best, highest = index, value
    return best


@compiled
def _back_up(tree: Tree, index: int) -> None:
    """Refresh the values above a node, each between its best child's and the mean of the visits."""
    while index:
        tree.nodes[index]["visits"] += 1
        node = tree.nodes[index]
        if node["children"]:
            highest, weighted, visits = -np.inf, 0.0, 0
            for child in tree.nodes[node["first_child"] : node["first_child"] + node["children"]]:
                highest = max(highest, child["value"])
                weighted += child["visits"] * child["value"]
                visits += child["visits"]
            mean = (weighted + highest) / (visits + 1)
            node["value"] = -(highest + _AVERAGING * (mean - highest))
        index = node["parent"]
    tree.nodes[0]["visits"] += 1


@compiled
def _expand(tree: Tree, size: int, index: int, deep: Judge, solver: Solver) -> tuple[int, int]:
    """Solve a leaf or give it children. Returns the tree's new size and the work done."""
    node, position, work = tree.nodes[index], tree.position, 0
    position[HANDS + position[TURN]], position[HANDS + 1 - position[TURN]] = node["to_move"], node["moved"]
    position[LEFT], position[RIGHT] = node["left"], node["right"]
    is_blocked = link_actions(node["to_move"] | node["moved"], position[LEFT], position[RIGHT]) == 0
    if is_blocked or cards_left(position) <= _SOLVED_CARDS:
        points = solve(solver, position, plain_int(_SOLVER_NODES))
        work = (_SOLVER_NODES - solver.nodes_left[0]) // _NODES_A_RATING
        if points != UNSOLVED:
            node["value"], node["is_exact"] = -worth_of_points(deep, float(points)), True
            return size, work
    start, stop = list_choices(deep, position)
    rate_turns(deep, position, survey(deep, position, position[TURN]), start, stop)
    return _add_children(tree, size, index, deep, start, stop), work + stop - start


@compiled
def searched_value(tree: Tree) -> float:
    """The value of the turn that the last search chose."""
    return float(tree.nodes[_best_child(tree, plain_int(0), -_CAUTION)]["value"])


@compiled
def searched_turn(
    judge: Judge,
    deep: Judge,
    tree: Tree,
    solver: Solver,
    position: Position,
    start: int,
    stop: int,
    budget: int,
) -> int:
    """The best of the rated turns, after rating about `budget` more beneath them."""
    seat, root = position[TURN], tree.nodes[0]
    copy_state(position, tree.position)
    tree.position[LINKED] = tree.position[PASSES] = 0
    root["moved"], root["visits"] = position[HANDS + 1 - seat], 0
    size = _add_children(tree, plain_int(1), plain_int(0), judge, start, stop)
    while budget > 0 and size + _WIDTH <= _MAX_NODES:
        index, depth = plain_int(0), 0
        while tree.nodes[index]["children"]:
            optimism = _OPTIMISM * np.sqrt(np.log(2.0 + tree.nodes[index]["visits"]))
            index = _best_child(tree, index, optimism)
            depth += 1
        if not tree.nodes[index]["is_exact"]:
            tree.position[TURN] = seat ^ depth & 1
            take_side(deep, judge, depth & 1 == 0)
            size, work = _expand(tree, size, index, deep, solver)
            budget -= work
        budget -= _VISIT_COST
        _back_up(tree, index)
    return int(tree.nodes[_best_child(tree, plain_int(0), -_CAUTION)]["turn"])
