"""Moves and their notation."""

from __future__ import annotations

from typing import Literal

from space_dominoes.rules.card import DIGITS, Card, Digits
from space_dominoes.rules.errors import IllegalMoveError, quoted

Kind = Literal["single", "double", "draw", "stop", "pass"]
Side = Literal["L", "R"]

_LINKS: dict[str, Kind] = {"-": "single", "=": "double"}
_OTHERS: tuple[Kind, ...] = ("draw", "stop", "pass")
DASHES = str.maketrans("‐‑‒–—―−﹣－", "-" * 9)  # as word processors write them


class Move(str):
    """A move is its notation: `L-301`, `R=231`, `draw`, `stop` or `pass`."""

    __slots__ = ()

    def __new__(cls, text: str) -> Move:
        return cls.parse(text)

    @staticmethod
    def parse(text: object) -> Move:
        """The move written as `text`, in any letter case and spacing."""
        if isinstance(text, Move):
            return text
        if isinstance(text, str) and (move := _BY_TEXT.get("".join(text.split()).lower().translate(DASHES))):
            return move
        raise IllegalMoveError("not_a_move", text=quoted(text))

    @property
    def kind(self) -> Kind:
        return _KINDS[self]

    @property
    def end(self) -> Side | None:
        """The end of the chain at which a link is made."""
        return "L" if self[0] == "L" else "R" if self[0] == "R" else None

    @property
    def digits(self) -> Digits | None:
        """A link's sections as laid, read outward."""
        return DIGITS.get(self[2:])

    @property
    def card(self) -> Card | None:
        """The card that a link lays."""
        return CARD_LAID.get(self)

    def __repr__(self) -> str:
        return f"Move('{self}')"


_KINDS: dict[str, Kind] = {
    f"{side}{sign}{digits}": kind for side in "LR" for sign, kind in _LINKS.items() for digits in DIGITS
}
CARD_LAID = {link: Card(link[2:]) for link in _KINDS}
_KINDS |= {kind: kind for kind in _OTHERS}
_BY_TEXT = {text.lower(): str.__new__(Move, text) for text in _KINDS}

DRAW, STOP, PASS = Move("draw"), Move("stop"), Move("pass")
