"""All that the page draws of a round, as JSON. It is built from a `View`, so it can hold no hidden card."""

from itertools import repeat
from typing import Any

from space_dominoes import Round, View
from space_dominoes.rules.board import TAKING, Board
from space_dominoes.rules.move import DRAW
from space_dominoes.rules.shuffle import Proof


def position(view: View) -> dict[str, Any]:
    """The bot request's fields, and what follows from them by rules that the page does not know."""
    result = view.result
    fits: dict[str, list[str]] = {}
    for move in view.legal_moves():
        if card := move.card:
            fits.setdefault(str(card), []).append(str(move))
    on_turn = result is None and view.seat == view.turn
    misfits = [(card, view.why_not(card)) for card in view.hand if on_turn and card not in fits]
    return view.to_request() | {
        "turn": None if result else view.turn,
        "linked": view.linked,
        "took": _took(view),
        "fits": fits,
        "misfits": {str(card): {"code": why.code, "params": why.params} for card, why in misfits if why},
        "goes_on": [
            m for m in view.legal_moves() if (b := view._board.after(m)).turn == view.turn and not b.over
        ],
        "no_draw": (why := view.why_not(DRAW)) and {"code": why.code, "params": why.params}
        if on_turn
        else None,
        "result": result and {"how": result.how, "winners": result.winners, "points": result.points},
        "reveal": None,
    }


def _took(view: View) -> list[bool]:
    """What `view.steps()` would say, without replaying the round for every frame."""
    taken = Board.opening(view.players, view.dealer, view.rules, view.starter).stock_size - view.stock_size
    cards = repeat(True, taken)
    return [move.kind in TAKING and next(cards, False) for _, move in view.history]


def reveal(round: Round, proof: Proof | None = None) -> dict[str, Any] | None:
    """What everybody may see once a round is over; before that, nothing."""
    result = round.result
    if result is None:
        return None
    return {
        "hands": round.hands,
        "dots": result.dots,
        "payments": [{"payer": payer, "payee": payee, "points": n} for payer, payee, n in result.payments],
        "deck": round.deck,
        "proof": proof
        and {"secret": proof.secret, "commitment": proof.commitment, "contributions": proof.contributions},
    }
