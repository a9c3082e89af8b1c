"""`master`'s turn between two open hands that are too large to solve.

A bot is asked for one move at a time, and keeps nothing. So each move is read from a search of the whole
turn from its start, which is remembered for the turn's other moves.
"""

from functools import lru_cache
from itertools import takewhile

import numpy as np

from space_dominoes.engine.conversion import action_of, ends_of, mask_of
from space_dominoes.engine.endgame import Endgame
from space_dominoes.rules.round import View
from space_dominoes.search.net import Floats
from space_dominoes.search.open_hands import judge_of_hands
from space_dominoes.search.tree import searched_turn
from space_dominoes.search.weights import open_net

_MOVES_A_BUDGET = 8  # in a turn that somebody else began another way, each move needs a search of its own


def searched_action(view: View, worth: Floats, budget: int) -> int:
    doubles = [*takewhile(lambda step: step.move.kind == "double", reversed([*view.steps()]))][::-1]
    now = Endgame(mask_of(view.hand), mask_of(view.unseen), *ends_of(view.ends), int(view.linked))
    start = now
    if doubles:
        laid = mask_of(step.move.card for step in doubles if step.move.card)
        start = Endgame(now.mine | laid, now.theirs, *ends_of(doubles[0]._before.ends), 0)
    turn = _best_turn(start, worth.tobytes(), budget)
    if turn[: len(doubles)] == [action_of(step.move) for step in doubles]:
        return turn[len(doubles)]
    return _best_turn(now, worth.tobytes(), budget // _MOVES_A_BUDGET)[0]


@lru_cache(maxsize=64)
def _best_turn(endgame: Endgame, worth: bytes, budget: int) -> list[int]:
    judge = judge_of_hands(open_net(), endgame)
    return searched_turn(judge, np.frombuffer(worth, np.float32), endgame, budget)[0]
