"""The end of a round: who wins, and who pays whom."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from space_dominoes.rules.card import Card


@dataclass(frozen=True, slots=True)
class Result:
    """How a round ended, which seats won it, and the dots left in each hand."""

    how: Literal["out", "blocked"]
    winners: tuple[int, ...]
    dots: tuple[int, ...]

    @property
    def payments(self) -> tuple[tuple[int, int, int], ...]:
        """`(payer, winner, points)`: each winner takes the difference in dots from each loser."""
        losers = [seat for seat in range(len(self.dots)) if seat not in self.winners]
        return tuple(
            (loser, winner, self.dots[loser] - self.dots[winner])
            for winner in self.winners
            for loser in losers
        )

    @property
    def points(self) -> tuple[int, ...]:
        """What each seat wins or loses. They sum to zero."""
        points = [0] * len(self.dots)
        for payer, winner, amount in self.payments:
            points[payer] -= amount
            points[winner] += amount
        return tuple(points)


def result_of(hands: Sequence[Sequence[Card]]) -> Result:
    """The result of a round that ends with these hands."""
    dots = tuple(sum(card.dots for card in hand) for hand in hands)
    if out := tuple(seat for seat, hand in enumerate(hands) if not hand):
        return Result("out", out, dots)
    return Result("blocked", tuple(seat for seat, count in enumerate(dots) if count == min(dots)), dots)
