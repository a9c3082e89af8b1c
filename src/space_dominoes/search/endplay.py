"""Choosing a turn with the solver, when two players know both hands."""

from space_dominoes.engine.beliefs import Position
from space_dominoes.engine.compiler import compiled, inlined, plain_int
from space_dominoes.engine.endgame import UNSOLVED, Solver, bound, solve_hands
from space_dominoes.engine.state import HANDS, TURN
from space_dominoes.search.judge import Judge, take_favourite


@inlined
def _reply_to(judge: Judge, position: Position, turn: int) -> tuple[int, int, int, int]:
    """The other player's hand, this player's, and the ends, after a listed turn."""
    after = judge.turns.tree[turn]
    theirs = position[HANDS + 1 - position[TURN]]
    return theirs, after["hand"], plain_int(after["left"]), plain_int(after["right"])


@compiled
def solved_turn(judge: Judge, solver: Solver, position: Position, start: int, stop: int) -> tuple[int, int]:
    """The best of the rated turns under perfect play, and its points. Among equals, the net's favourite.

    If the nodes run out, it is the best so far, which is no worse than the favourite; the points are void.
    """
    unlinked = plain_int(0)
    best, _ = take_favourite(judge, start, stop)
    theirs, mine, left, right = _reply_to(judge, position, best)
    conceded = solve_hands(solver, theirs, mine, left, right, unlinked, plain_int(0))
    for _ in range(stop - start - 1):
        if solver.nodes_left[0] < 0:
            break
        turn, _ = take_favourite(judge, start, stop)
        theirs, mine, left, right = _reply_to(judge, position, turn)
        at_most = bound(solver, theirs, mine, left, right, unlinked, conceded)
        if at_most != UNSOLVED and at_most < conceded:
            best, conceded = turn, solve_hands(solver, theirs, mine, left, right, unlinked, at_most)
    return best, -conceded
