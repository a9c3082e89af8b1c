"""What replaying or playing would show, worked out directly: a server asks for these at every move."""

from functools import cache
from operator import itemgetter

from space_dominoes.rules.board import TAKING, cards_dealt
from space_dominoes.rules.card import DECK
from space_dominoes.rules.move import DRAW, Move
from space_dominoes.rules.public import Public


def took(seen: Public) -> tuple[bool, ...]:
    """The `took` of each of `seen.steps()`."""
    players = seen.players
    taken = len(DECK) - players * cards_dealt(players) - 1 - seen.stock_size
    flags = [*map(_takes, map(itemgetter(1), seen.history))]
    # The latest of them found the stock empty, or went out.
    surplus, place = flags.count(True) - taken, len(flags)
    while surplus:
        place -= 1
        surplus, flags[place] = surplus - flags[place], False
    return tuple(flags)


@cache
def _takes(move: Move) -> bool:
    return move.kind in TAKING


@cache
def goes_on(move: Move, cards_in_hand: int) -> bool:
    """Whether the same player moves again after a legal move."""
    return move == DRAW or (move.kind == "double" and cards_in_hand > 1)
