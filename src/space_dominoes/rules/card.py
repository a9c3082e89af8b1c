"""The 40 cards."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product

from space_dominoes.rules.errors import SpaceDominoesError, quoted

Digits = tuple[int, int, int]
DIGITS: dict[str, Digits] = {f"{a}{b}{c}": (a, b, c) for a, b, c in product(range(4), repeat=3)}


class Card(str):
    """Three sections of 0 to 3 dots. A card is its name, the lower of its two readings.

    >>> Card("310")
    Card('013')
    """

    __slots__ = ()

    def __new__(cls, text: str) -> Card:
        return cls.parse(text)

    @staticmethod
    def parse(text: object) -> Card:
        """The card that reads `text` from either side."""
        if isinstance(text, str) and (card := _BY_READING.get(text.strip())):
            return card
        raise SpaceDominoesError("not_a_card", text=quoted(text))

    @property
    def sections(self) -> Digits:
        return DIGITS[self]

    @property
    def readings(self) -> tuple[Digits, ...]:
        """The sections read from each side: just once, if both read the same."""
        return tuple(sorted({DIGITS[self], DIGITS[self[::-1]]}))

    @property
    def dots(self) -> int:
        return sum(DIGITS[self])

    def __repr__(self) -> str:
        return f"Card('{self}')"


DECK = tuple(str.__new__(Card, name) for name in DIGITS if name <= name[::-1])
_BY_READING = {reading: card for card in DECK for reading in (str(card), card[::-1])}


def distinct_cards(names: Iterable[object]) -> tuple[Card, ...]:
    """The cards with these names, of which the deck has one each."""
    cards: dict[Card, None] = {}
    for name in names:
        if (card := Card.parse(name)) in cards:
            raise SpaceDominoesError("card_twice", card=card)
        cards[card] = None
    return tuple(cards)
