"""How each shipped net is made."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Recipe:
    """A run is a number of cycles. Each plays fresh rounds with the net, then fits the net to them."""

    fewest_players: int
    most_players: int
    cycles: int
    decay: float
    """The λ of TD(λ)."""
    rate: float = 1e-3
    tips_share: float = 0.15
    """Of the rounds, those against `tips`."""
    casual_share: float = 0.05
    """Those against players who mix `tips` and `random`."""
    rival: str | None = None
    """A level whose net this one starts from and plays every round against, to become its best response."""
    learns: Literal["rounds", "open hands", "tells"] = "rounds"
    """The net for open hands only plays against itself, and the one for tells watches the shipped nets."""


SHIPPED = {
    "two": Recipe(2, 2, cycles=900, decay=0.5, tips_share=0.35, casual_share=0.1),
    "open": Recipe(2, 2, cycles=1300, decay=0.6, rate=2e-3, learns="open hands"),
    "many": Recipe(3, 5, cycles=2800, decay=0.3, rate=7e-4, tips_share=0.3, casual_share=0.1),
    "many-brief": Recipe(3, 5, cycles=150, decay=0.4),
    "tells": Recipe(2, 5, cycles=600, decay=0, tips_share=0.15, casual_share=0.15, learns="tells"),
}
RESPONSES = {
    "response-two": Recipe(2, 2, cycles=60, decay=0.5, rate=2e-4, rival="expert"),
    "response-many": Recipe(3, 5, cycles=150, decay=0.3, rate=3e-4, rival="expert"),
}
RECIPES = SHIPPED | RESPONSES
