"""What each legal move is worth, by the net and the solver that the strong bots play by."""

from space_dominoes.engine.beliefs import Position
from space_dominoes.engine.conversion import action_of, ends_of, mask_of, position_seen
from space_dominoes.engine.endgame import UNSOLVED, cards_left, is_open, new_solver, solve
from space_dominoes.engine.state import HANDS, LEFT, LINKED, OVER, RIGHT, TURN, play, points
from space_dominoes.rules.links import ends_after
from space_dominoes.rules.move import Move
from space_dominoes.rules.round import View
from space_dominoes.search.judge import Judge, list_choices, new_judge, rate_turns, survey
from space_dominoes.search.weights import shipped_net

_SOLVED_CARDS, _SOLVER_NODES, _SOLVER_TABLE_BITS = 16, 1_000_000, 17


def move_values(view: View) -> dict[Move, float]:
    position = position_seen(view)
    if is_open(position) and cards_left(position) <= _SOLVED_CARDS and (exact := _solved(view, position)):
        return exact
    judge = new_judge(shipped_net("master", view.players, view.rules))
    return {move: _rated(judge, view, position.copy(), move) for move in view.legal_moves()}


def _solved(view: View, position: Position) -> dict[Move, float] | None:
    solver, values = new_solver(_SOLVER_TABLE_BITS, _SOLVER_NODES), {}
    for move in view.legal_moves():
        after = position.copy()
        play(after, action_of(move))
        value = points(after, after[TURN]) if after[OVER] else solve(solver, after, solver.nodes_left[0])
        if value == UNSOLVED:
            return None
        values[move] = float(value if after[TURN] == view.turn else -value)
    return values


def _rated(judge: Judge, view: View, position: Position, move: Move) -> float:
    """A link is laid without taking a card, which would be a guess at the stock.

    Turn 0 lays nothing more, so it is the rest of any move but a double, after which the best turn counts.
    """
    if move.card:
        position[HANDS + view.turn] ^= mask_of([move.card])
        position[LEFT], position[RIGHT] = ends_of(ends_after(view.ends, move))
        position[LINKED] = 1
    listed = list_choices(judge, position)
    start, stop = listed if move.kind == "double" else (0, 1)
    return float(judge.values[rate_turns(judge, position, survey(judge, position, view.turn), start, stop)])
