"""The rule sheet's plus/minus tally, and what a deal counts for somebody who did not play all of it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from space_dominoes.tables.table import DealResult
from space_dominoes.tournaments.pairing import Tables

Results = Sequence[DealResult | None]
"""One deal's, by table. `None` is a table that is damaged."""


class Total(Struct, frozen=True):
    """What an entrant's deals add up to. It is stored when a tournament finishes."""

    score: float = 0
    by_stage: tuple[float, ...] = ()
    deals: int = 0
    """Those for which the entrant had a seat."""
    bot_deals: int = 0
    missed: int = 0

    def with_new_stage(self) -> "Total":
        return replace(self, by_stage=(*self.by_stage, 0))

    def with_points(self, points: int) -> "Total":
        return replace(
            self, score=self.score + points, by_stage=(*self.by_stage[:-1], self.by_stage[-1] + points)
        )

    def with_missed(self, worst: int) -> "Total":
        return replace(self.with_points(worst), missed=self.missed + 1)


def worst_result(results: Results) -> int:
    """What a deal counts for whoever missed it, so that staying away never beats playing."""
    return min((min(result.points) for result in results if result), default=0)


def deal_scores(results: Results) -> list[list[int]]:
    """By table and seat; empty for a table with no result."""
    worst = worst_result(results)
    return [
        [worst if seat in result.absent else points for seat, points in enumerate(result.counted)]
        if result
        else []
        for result in results
    ]


def add_deal(totals: Sequence[Total], tables: Tables, results: Results) -> tuple[Total, ...]:
    """Every entrant's total after one more deal. Those at a damaged table neither gain nor lose."""
    worst = worst_result(results)
    after = [total.with_missed(worst) for total in totals]
    for table, result, scores in zip(tables, results, deal_scores(results), strict=True):
        for seat, entrant in enumerate(table):
            if entrant is None:
                continue
            after[entrant] = total = totals[entrant]
            if result:
                after[entrant] = replace(
                    total.with_points(scores[seat]),
                    deals=total.deals + 1,
                    bot_deals=total.bot_deals + result.by_bot[seat],
                    missed=total.missed + (seat in result.absent),
                )
    return tuple(after)
