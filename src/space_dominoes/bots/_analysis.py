"""What the strongest net and the solver make of a view. Values are the points that its seat can expect."""

from collections.abc import Sequence
from typing import NamedTuple

from space_dominoes.bots._baselines import choices
from space_dominoes.bots._endplay import is_solvable, solved_turn
from space_dominoes.bots._judge import Judge, list_choices, new_judge, rate_turns, survey
from space_dominoes.bots._weights import shipped_net
from space_dominoes.engine._beliefs import Position
from space_dominoes.engine._conversion import action_of, move_of, position_seen
from space_dominoes.engine._endgame import Solver, new_solver
from space_dominoes.engine._masks import after_link
from space_dominoes.engine._state import HANDS, LEFT, LINKED, RIGHT, TURN
from space_dominoes.engine._turns import turn_length, turn_link
from space_dominoes.rules._move import STOP, Move
from space_dominoes.rules._view import View

_SOLVER_NODES = 2_000_000


class Line(NamedTuple):
    """The rest of a turn, with its `stop` if it has one; or one `draw`; or a `pass`."""

    moves: tuple[Move, ...]
    value: float
    exact: bool


def best_lines(view: View, beginnings: Sequence[Sequence[Move]] = ()) -> list[Line]:
    """The best line that begins with each legal move, best first. All are exact, or none is.

    Legal `beginnings`, such as a whole turn that was played, are completed and ranked among them.
    """
    position, judge = position_seen(view), new_judge(shipped_net("master", view.players))
    starts = dict.fromkeys([*((move,) for move in choices(view)), *map(tuple, beginnings)])
    lines = {start: _complete(judge, None, position, start) for start in starts}
    ranked = sorted(starts, key=lambda start: -lines[start].value)
    if is_solvable(position):
        solver = new_solver(nodes=_SOLVER_NODES)
        solved = [_complete(judge, solver, position, start) for start in ranked]
        if solver.nodes_left[0] >= 0:
            return sorted(solved, key=lambda line: -line.value)
    return [lines[start] for start in ranked]


def _complete(judge: Judge, solver: Solver | None, position: Position, start: tuple[Move, ...]) -> Line:
    position = position.copy()
    for move in start:
        if move.card:
            _lay(position, action_of(move))
    first, stop = list_choices(judge, position)
    if start[-1].kind != "double":
        first, stop = 0, 1
    turn = rate_turns(judge, position, survey(judge, position, position[TURN]), first, stop)
    value = float(judge.values[turn])
    if solver:
        turn, value = solved_turn(judge, solver, position, first, stop)
    moves = list(start)
    for place in range(turn_length(judge.turns, turn)):
        link = turn_link(judge.turns, turn, place)
        moves.append(move_of(link, position[LEFT], position[RIGHT]))
        _lay(position, link)
    if moves[-1].kind == "double" and position[HANDS + position[TURN]]:
        moves.append(STOP)
    return Line(tuple(moves), float(value), solver is not None)


def _lay(position: Position, link: int) -> None:
    """Make a link but leave the turn open, so that no hidden card is taken."""
    held = HANDS + position[TURN]
    position[[held, LEFT, RIGHT]] = after_link(position[held], position[LEFT], position[RIGHT], link)
    position[LINKED] = 1
