"""Duplicate scoring: your points, less the mean of all who held your cards."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from space_dominoes.tables.table import DealResult
from space_dominoes.tournaments.tournament import Tournament


class Standing(NamedTuple):
    entrant: int
    by_stage: tuple[Fraction, ...]
    """Exact, so that equal scores tie."""
    deals: int
    bot_deals: int

    @property
    def score(self) -> Fraction:
        return sum(self.by_stage, Fraction())


def deal_scores(results: Sequence[DealResult | None]) -> list[list[Fraction]]:
    """By table and seat; empty for a table with no result. A seat in which a bot moved scores nothing."""
    played = [result for result in results if result]
    means = [
        Fraction(sum(points), len(played)) for points in zip(*(each.points for each in played), strict=True)
    ]
    return [
        [
            Fraction() if bot else points - mean
            for points, bot, mean in zip(r.points, r.by_bot, means, strict=True)
        ]
        if r
        else []
        for r in results
    ]


def standings(tournament: Tournament) -> list[Standing]:
    """Best first, and among equals whoever entered first. Those who were removed are left out."""
    count = len(tournament.entrants)
    by_stage = [[Fraction()] * len(tournament.stages) for _ in range(count)]
    deals, bot_deals = [0] * count, [0] * count
    for number, stage in enumerate(tournament.stages):
        for results in stage.released:
            for table, result, scores in zip(stage.tables, results, deal_scores(results), strict=True):
                for seat, entrant in enumerate(table):
                    if result and entrant is not None:
                        by_stage[entrant][number] += scores[seat]
                        deals[entrant] += 1
                        bot_deals[entrant] += result.by_bot[seat]
    listed = (n for n, entrant in enumerate(tournament.entrants) if entrant.state != "removed")
    return sorted(
        (Standing(n, tuple(by_stage[n]), deals[n], bot_deals[n]) for n in listed), key=lambda s: -s.score
    )
