"""The action numbers and the observation that every environment shares. Both come from a `View` alone."""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from space_dominoes import DECK, IllegalMoveError, Move, Round, View
from space_dominoes.rules._board import MAX_HAND_LIMIT, MAX_PLAYERS
from space_dominoes.rules._errors import quoted

__all__ = ["ACTIONS", "FIELDS", "HIGHEST", "SIZE", "action_mask", "observation", "to_action", "to_move"]

# A link is numbered by its end and the sections that it adds; the end gives those that it covers.
_NAMES = (
    *(f"{end}-{b}{c}" for end in "LR" for b in range(4) for c in range(4)),
    *(f"{end}={c}" for end in "LR" for c in range(4)),
    "draw",
    "stop",
    "pass",
)
_NUMBERS = {name: action for action, name in enumerate(_NAMES)}
_COVERED = {"single": 1, "double": 2}

ACTIONS = len(_NAMES)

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
    move = Move.parse(move)
    return _NUMBERS[move[:2] + move[2 + _COVERED.get(move.kind, 0) :]]


def to_move(action: int, position: View | Round) -> Move:
    """The move that a number stands for at this position's ends, legal or not."""
    if not (np.ndim(action) == 0 and np.asarray(action).dtype.kind in "iu" and 0 <= action < ACTIONS):
        raise IllegalMoveError("not_an_action", action=quoted(action), last=ACTIONS - 1)
    name = _NAMES[int(action)]
    if name.isalpha():
        return Move(name)
    inner, outer = position.ends[name[0] == "R"]
    covered = f"{inner}{outer}" if name[1] == "=" else f"{outer}"
    return Move(name[:2] + covered + name[2:])


def action_mask(view: View) -> NDArray[np.int8]:
    """1 for each legal action; all 0 unless the view's seat is on turn."""
    mask = np.zeros(ACTIONS, np.int8)
    mask[[to_action(move) for move in view.legal_moves()]] = 1
    return mask


def observation(view: View) -> NDArray[np.int8]:
    """The position as `SIZE` small numbers. Seats are counted from the view's own; a spectator's from 0."""
    seen = np.zeros(SIZE, np.int8)
    chain = [view.starter, *(move.card for _, move in view.history)]
    seen[FIELDS["hand"]][[_PLACES[card] for card in view.hand]] = 1
    seen[FIELDS["chain"]][[_PLACES[card] for card in chain if card]] = 1
    for side, (inner, outer) in zip(("left", "right"), view.ends, strict=True):
        seen[FIELDS[side]][4 * inner + outer] = 1
    seat = view.seat or 0
    seen[FIELDS["hand_sizes"]][: view.players] = view.hand_sizes[seat:] + view.hand_sizes[:seat]
    seen[FIELDS["stock_size"]] = view.stock_size
    seen[FIELDS["hand_limit"]] = view.board.hand_limit
    seen[FIELDS["players"]] = view.players
    seen[FIELDS["turn"]] = (view.turn - seat) % view.players
    seen[FIELDS["linked"]] = view.linked
    seen[FIELDS["passes"]] = view.passes
    return seen
