"""The action numbers and the observation that every environment shares. Both come from a `View` alone."""

from functools import cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from space_dominoes import DECK, IllegalMoveError, Move, Round, View
from space_dominoes.engine.conversion import action_of, ends_of
from space_dominoes.engine.masks import ACTIONS
from space_dominoes.rules.board import MAX_PLAYERS
from space_dominoes.rules.errors import quoted
from space_dominoes.rules.links import Ends, links
from space_dominoes.rules.move import DRAW, PASS, STOP
from space_dominoes.rules.options import MAX_HAND_LIMIT

__all__ = ["ACTIONS", "FIELDS", "HIGHEST", "SIZE", "action_mask", "observation", "to_action", "to_move"]

_LAYOUT = {  # each field's length and highest value
    "hand": (len(DECK), 1),
    "chain": (len(DECK), 1),
    "left": (16, 1),
    "right": (16, 1),
    "hand_sizes": (MAX_PLAYERS, MAX_HAND_LIMIT),
    "stock_size": (1, len(DECK)),
    "hand_limit": (1, MAX_HAND_LIMIT),
    "players": (1, MAX_PLAYERS),
    "turn": (1, MAX_PLAYERS - 1),
    "linked": (1, 1),
    "passes": (1, MAX_PLAYERS),
}
_STOPS = accumulate(length for length, _ in _LAYOUT.values())
_PLACES = {card: place for place, card in enumerate(DECK)}

FIELDS = {name: slice(stop - _LAYOUT[name][0], stop) for name, stop in zip(_LAYOUT, _STOPS, strict=True)}
"""Where each field lies in an observation."""

HIGHEST = tuple(high for length, high in _LAYOUT.values() for _ in range(length))
"""The highest value of each number in an observation. The lowest is 0."""

SIZE = len(HIGHEST)


def to_action(move: Move | str) -> int:
    """The number of a move."""
    return action_of(Move.parse(move))


def to_move(action: int | np.integer, position: View | Round) -> Move:
    """The move that a number stands for at this position's ends, legal or not."""
    number = np.asarray(action)
    if number.ndim or number.dtype.kind not in "iu" or not 0 <= int(number) < ACTIONS:
        raise IllegalMoveError("not_an_action", action=quoted(action), last=ACTIONS - 1)
    return _moves(position.ends)[int(number)]


@cache
def _moves(ends: Ends) -> dict[int, Move]:
    possible = [link for fitting in links(ends).values() for link in fitting]
    return {action_of(move): move for move in (*possible, DRAW, STOP, PASS)}


def action_mask(view: View) -> NDArray[np.int8]:
    """1 for each legal action; all 0 unless the view's seat is on turn."""
    mask = np.zeros(ACTIONS, np.int8)
    mask[[to_action(move) for move in view.legal_moves()]] = 1
    return mask


def observation(view: View) -> NDArray[np.int8]:
    """The view as `SIZE` small numbers. Seats are counted from the view's own; a spectator's from 0."""
    seen = np.zeros(SIZE, np.int8)
    chain = [view.starter, *(move.card for _, move in view.history)]
    seen[FIELDS["hand"]][[_PLACES[card] for card in view.hand]] = 1
    seen[FIELDS["chain"]][[_PLACES[card] for card in chain if card]] = 1
    left, right = ends_of(view.ends)
    seen[FIELDS["left"]][left] = seen[FIELDS["right"]][right] = 1
    seat = view.seat or 0
    seen[FIELDS["hand_sizes"]][: view.players] = view.hand_sizes[seat:] + view.hand_sizes[:seat]
    seen[FIELDS["stock_size"]] = view.stock_size
    seen[FIELDS["hand_limit"]] = view.rules.hand_limit
    seen[FIELDS["players"]] = view.players
    seen[FIELDS["turn"]] = (view.turn - seat) % view.players
    seen[FIELDS["linked"]] = view.linked
    seen[FIELDS["passes"]] = view.passes
    return seen
