"""How each shipped net is made."""

from dataclasses import dataclass, replace
from functools import partial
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
    start: str | None = None
    """A recipe whose net this one goes on from."""
    counts_runs: bool = False
    """Whether the net is told of runs, as `master`'s are."""
    is_tutored: bool = False
    """Whether the net for open hands values its endgames."""
    draw_by_choice: bool = True
    learns: Literal["rounds", "open hands", "tells"] = "rounds"
    """The net for open hands only plays against itself, and the one for tells watches `master`'s."""


_FOR_MASTER = partial(Recipe, counts_runs=True, is_tutored=True, tips_share=0.1, casual_share=0.1)
SHIPPED = {
    "two": Recipe(2, 2, cycles=900, decay=0.5, tips_share=0.35, casual_share=0.1),
    "open": Recipe(2, 2, cycles=1300, decay=0.6, rate=2e-3, learns="open hands"),
    "many-brief": Recipe(3, 5, cycles=150, decay=0.4),
    "two-master": _FOR_MASTER(2, 2, cycles=400, decay=0.5, rate=4e-4, start="two"),
    "many-master": _FOR_MASTER(3, 5, cycles=1500, decay=0.3, rate=4e-4, start="many"),
    "two-quick": _FOR_MASTER(
        2, 2, cycles=500, decay=0.4, rate=5e-4, start="two-master", draw_by_choice=False
    ),
    "tells": Recipe(2, 2, cycles=600, decay=0, tips_share=0.15, casual_share=0.15, learns="tells"),
}
STARTS = {"many": Recipe(3, 5, cycles=2800, decay=0.3, rate=7e-4, tips_share=0.3, casual_share=0.1)}
RESPONSES = {  # each takes at least as long as the recipe of the net that it answers
    "response-two": _FOR_MASTER(2, 2, cycles=320, decay=0.5, rate=2e-4, rival="master"),
    "response-many": _FOR_MASTER(3, 5, cycles=950, decay=0.3, rate=2e-4, rival="master"),
}
TRIALS = {  # to set beside the nets that ship
    "two-without-runs": replace(SHIPPED["two-master"], counts_runs=False),
    "many-without-runs": replace(SHIPPED["many-master"], counts_runs=False),
    "many-quick": _FOR_MASTER(
        3, 5, cycles=250, decay=0.3, rate=2e-4, start="many-master", draw_by_choice=False
    ),
}
RECIPES = SHIPPED | STARTS | RESPONSES | TRIALS


def with_starts(name: str) -> list[str]:
    """The nets to train for this one, in order."""
    start = RECIPES[name].start
    return [*(with_starts(start) if start else ()), name]
