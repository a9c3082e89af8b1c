"""An independent referee's rounds and perft counts."""

import pytest

from space_dominoes import IllegalMoveError, Move
from space_dominoes.rules.card import DIGITS
from tests.support.rounds import PERFT, VECTORS, dealt

EVERY_MOVE = [Move(f"{side}{sign}{digits}") for side in "LR" for sign in "-=" for digits in DIGITS]
EVERY_MOVE += [Move("draw"), Move("stop"), Move("pass")]


@pytest.mark.parametrize("vector", VECTORS, ids=range(len(VECTORS)))
def test_round(vector):
    round = dealt(vector)
    for move, legal in zip(vector["moves"], vector["legal"], strict=True):
        assert round.result is None
        assert list(round.legal_moves()) == legal.split()
        view = round.view(round.turn)
        assert {move for move in EVERY_MOVE if view.why_not(move) is None} == set(legal.split())
        round = round.play(move)
    result = round.result
    assert {"how": result.how, "winners": list(result.winners), "points": list(result.points)} == vector[
        "result"
    ]
    assert round.legal_moves() == ()
    with pytest.raises(IllegalMoveError, match="round is over"):
        round.play("pass")


def perft(round, depth):
    if depth == 1:
        return len(round.legal_moves())
    return sum(perft(round.play(move), depth - 1) for move in round.legal_moves())


@pytest.mark.parametrize("deal", PERFT, ids=range(len(PERFT)))
def test_perft(deal):
    assert [perft(dealt(deal), depth + 1) for depth in range(len(deal["counts"]))] == deal["counts"]
