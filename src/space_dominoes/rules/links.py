"""What fits at the ends of the chain."""

from functools import cache

from space_dominoes.rules.card import DECK, Card
from space_dominoes.rules.move import Move, Side

End = tuple[int, int]
"""The last two sections at an end of the chain: inner, outer."""

Ends = tuple[End, End]
"""Left, right."""


def starter_ends(starter: Card) -> Ends:
    left, middle, right = starter.sections
    return (middle, left), (middle, right)


@cache
def links(ends: Ends) -> dict[Card, list[Move]]:
    """For every card, each link that it could make."""
    left, right = ends
    return {card: _links_at("L", left, card) + _links_at("R", right, card) for card in DECK}


@cache
def _links_at(side: Side, end: End, card: Card) -> list[Move]:
    inner, outer = end
    singles = [Move(f"{side}-{a}{b}{c}") for a, b, c in card.readings if a == outer]
    doubles = [Move(f"{side}={a}{b}{c}") for a, b, c in card.readings if (a, b) == (inner, outer)]
    return singles + doubles


@cache
def ends_after(ends: Ends, move: Move) -> Ends:
    """Single or double, a link `a b c` leaves `b, c` at its end."""
    if (digits := move.digits) is None:
        return ends
    left, right = ends
    return (digits[1:], right) if move.end == "L" else (left, digits[1:])
