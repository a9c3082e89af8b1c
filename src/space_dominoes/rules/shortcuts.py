"""What replaying or playing would show, worked out directly: a server asks for these at every move."""

from itertools import repeat

from space_dominoes.rules.board import TAKING, cards_dealt
from space_dominoes.rules.card import DECK
from space_dominoes.rules.move import DRAW, Move
from space_dominoes.rules.public import Public


def took(seen: Public) -> tuple[bool, ...]:
    """The `took` of each of `seen.steps()`."""
    players = seen.players
    cards = repeat(True, len(DECK) - players * cards_dealt(players) - 1 - seen.stock_size)
    return tuple([move.kind in TAKING and next(cards, False) for _, move in seen.history])


def goes_on(move: Move, cards_in_hand: int) -> bool:
    """Whether the same player moves again after a legal move."""
    return move == DRAW or (move.kind == "double" and cards_in_hand > 1)
