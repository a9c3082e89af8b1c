"""How each shipped net is made."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    """A run is a number of cycles. Each plays fresh rounds with the net, then fits the net to them."""

    fewest_players: int
    most_players: int
    blocks: int
    """Of 128 units in the wide layer."""
    cycles: int
    decay: float
    """The λ of TD(λ)."""
    rate: float = 1e-3
    rival: str | None = None
    """A level to play every round against, which makes the net a best response to it."""


SHIPPED = {
    "expert-two": Recipe(2, 2, blocks=1, cycles=100, decay=0.6),
    "expert-many": Recipe(3, 5, blocks=1, cycles=150, decay=0.4),
    "master-two": Recipe(2, 2, blocks=2, cycles=700, decay=0.5),
    "master-many": Recipe(3, 5, blocks=1, cycles=3600, decay=0.3, rate=6e-4),
}
RESPONSES = {
    "response-two": Recipe(2, 2, blocks=1, cycles=100, decay=0.6, rival="expert"),
    "response-many": Recipe(3, 5, blocks=1, cycles=150, decay=0.4, rival="expert"),
}
RECIPES = SHIPPED | RESPONSES
