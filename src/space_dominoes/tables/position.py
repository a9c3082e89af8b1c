"""A position: all that the page draws of a round. Being built from a `View`, it holds no hidden card."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from space_dominoes import Card, Move, Round, SpaceDominoesError, View
from space_dominoes.rules.links import Ends
from space_dominoes.rules.move import DRAW
from space_dominoes.rules.options import Options, options_of
from space_dominoes.rules.shortcuts import goes_on, took
from space_dominoes.rules.shuffle import Proof as ShuffleProof


class Reason(TypedDict):
    """Why something is not allowed. Its words are `error.CODE`."""

    code: str
    params: Mapping[str, Any]


class Outcome(TypedDict):
    how: Literal["out", "blocked"]
    winners: Sequence[int]
    points: Sequence[int]


class Payment(TypedDict):
    payer: int
    payee: int
    points: int


class Proof(TypedDict):
    secret: str
    commitment: str
    contributions: Sequence[str]


class Reveal(TypedDict):
    """What everybody may see once a round is over."""

    hands: Sequence[Sequence[str]]
    dots: Sequence[int]
    payments: Sequence[Payment]
    deck: Sequence[str]
    proof: Proof | None


class Position(Options):
    """A bot's request, and what follows from it by rules that the page does not know."""

    players: int
    dealer: int
    seat: int | None
    starter: str
    hand: Sequence[str]
    history: Sequence[tuple[int, str]]
    legal: Sequence[str]
    ends: Ends
    hand_sizes: Sequence[int]
    stock_size: int
    drawn: Sequence[str]
    turn: int | None
    linked: bool
    took: Sequence[bool]
    fits: Mapping[str, Sequence[str]]
    misfits: Mapping[str, Reason]
    goes_on: Sequence[str]
    no_draw: Reason | None
    result: Outcome | None
    reveal: Reveal | None


_MISFITS: dict[tuple[Card, Ends], Reason | None] = {}


def position(view: View) -> Position:
    result, legal, hand, turn = view.result, view.legal_moves(), view.hand, view.turn
    fits: dict[str, list[Move]] = {}
    for move in legal:
        if card := move.card:
            fits.setdefault(card, []).append(move)
    return {
        "players": view.players,
        "dealer": view.dealer,
        **options_of(view.rules),
        "seat": view.seat,
        "starter": view.starter,
        "hand": hand,
        "history": view.history,
        "legal": legal,
        "ends": view.ends,
        "hand_sizes": view.hand_sizes,
        "stock_size": view.stock_size,
        "drawn": view.drawn,
        "turn": None if result else turn,
        "linked": view.linked,
        "took": took(view),
        "fits": fits,
        "misfits": _misfits(view) if legal else {},
        "goes_on": [move for move in legal if goes_on(move, len(hand))],
        "no_draw": _reason(view.why_not(DRAW)) if legal and DRAW not in legal else None,
        "result": outcome(view) if result else None,
        "reveal": None,
    }


def _misfits(view: View) -> dict[str, Reason]:
    """On the seat's turn, a card's reason depends only on the ends, so it is worked out once."""
    ends = view.ends
    for card in view.hand:
        if (card, ends) not in _MISFITS:
            _MISFITS[card, ends] = _reason(view.why_not(card))
    return {card: why for card in view.hand if (why := _MISFITS[card, ends])}


def _reason(error: SpaceDominoesError | None) -> Reason | None:
    return {"code": error.code, "params": error.params} if error else None


def outcome(seen: Round | View) -> Outcome | None:
    result = seen.result
    return {"how": result.how, "winners": result.winners, "points": result.points} if result else None


def reveal(round: Round, proof: ShuffleProof | None = None) -> Reveal | None:
    """Nothing until the round is over."""
    result = round.result
    if result is None:
        return None
    return {
        "hands": round.hands,
        "dots": result.dots,
        "payments": [{"payer": payer, "payee": payee, "points": n} for payer, payee, n in result.payments],
        "deck": round.deck,
        "proof": proof_view(proof) if proof else None,
    }


def proof_view(proof: ShuffleProof) -> Proof:
    return {"secret": proof.secret, "commitment": proof.commitment, "contributions": proof.contributions}
