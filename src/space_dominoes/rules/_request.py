"""Reading a request of the line protocol, which may come from anywhere."""

from collections.abc import Mapping
from typing import Any

from space_dominoes.rules.board import Board, checked_players, checked_seat
from space_dominoes.rules.card import DECK, Card, distinct_cards
from space_dominoes.rules.errors import IllegalMoveError, SpaceDominoesError, quoted, whole_number
from space_dominoes.rules.move import Move
from space_dominoes.rules.options import rules_in
from space_dominoes.rules.public import History

_MAX_SCORE = 10**6


def read_request(request: object) -> dict[str, Any]:
    """The fields of a `View`. Whatever follows from the history is worked out, not trusted."""
    if not isinstance(request, Mapping):
        raise SpaceDominoesError("request_not_object")
    players = checked_players(_field(request, "players"))
    dealer = checked_seat("dealer", _field(request, "dealer"), players)
    seat = checked_seat("seat", _field(request, "seat"), players)
    starter = Card.parse(_field(request, "starter"))
    hand = tuple(sorted(distinct_cards(_list(request, "hand"))))
    history = _history(request, players)
    distinct_cards([starter, *hand, *(move.card for _, move in history if move.card)])

    board = _replay(Board.opening(players, dealer, rules_in(request), starter), history)
    _check_turn(request, board, seat, hand)
    drawn = distinct_cards(_list(request, "drawn")) if request.get("drawn") else ()
    public = {"dealer": dealer, "starter": starter, "history": history, "_board": board}
    return public | {"seat": seat, "hand": hand, "drawn": drawn} | _standing(request, players)


def _field(request: Mapping[str, object], name: str) -> object:
    if name not in request:
        raise SpaceDominoesError("request_lacks", field=name)
    return request[name]


def _list(request: Mapping[str, object], name: str) -> list[object]:
    value = _field(request, name)
    if not isinstance(value, list | tuple):
        raise SpaceDominoesError("request_not_list", field=name)
    return list(value)


def _history(request: Mapping[str, object], players: int) -> History:
    history = []
    for entry in _list(request, "history"):
        if not isinstance(entry, list | tuple) or len(entry) != 2:
            raise SpaceDominoesError("request_bad_entry", text=quoted(entry))
        history.append((checked_seat("seat", entry[0], players), Move.parse(entry[1])))
    return tuple(history)


def _replay(board: Board, history: History) -> Board:
    for seat, move in history:
        # Hands are hidden, so grant each mover the one that suits its move.
        if error := board.why_not(move, DECK if move.card else ()):
            raise error
        if seat != board.turn:
            raise IllegalMoveError("wrong_seat", seat=seat, turn=board.turn)
        board = board.after(move)
    return board


def _check_turn(request: Mapping[str, object], board: Board, seat: int, hand: tuple[Card, ...]) -> None:
    if board.over:
        raise SpaceDominoesError("round_over")
    if seat != board.turn:
        raise SpaceDominoesError("wrong_seat", seat=seat, turn=board.turn)
    if len(hand) != board.hand_sizes[seat]:
        raise SpaceDominoesError("request_hand_size", found=len(hand), expected=board.hand_sizes[seat])
    legal = board.legal_moves(hand)
    if "legal" in request and {Move.parse(move) for move in _list(request, "legal")} != set(legal):
        raise SpaceDominoesError("request_legal", moves=" ".join(legal))


def _standing(request: Mapping[str, object], players: int) -> dict[str, Any]:
    if request.get("scores") is None:
        return {}
    scores = tuple(
        whole_number("scores", score, -_MAX_SCORE, _MAX_SCORE) for score in _list(request, "scores")
    )
    if len(scores) != players:
        raise SpaceDominoesError("one_for_each_seat", setting="scores", players=players)
    target = request.get("target")
    return {
        "scores": scores,
        "target": None if target is None else whole_number("target", target, 1, _MAX_SCORE),
    }
