"""Store the standings of each tournament that has ended.

Version 2 worked them out afresh, by another score: a player's points less the mean of all who held the same
cards, or 0 if a bot moved. Those tournaments keep the standings that they showed.
"""

import json
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_events = sa.table("events", *map(sa.column, ("table_id", "version", "at", "kind", "data")))


def upgrade() -> None:
    connection = op.get_bind()
    query = _events.select().where(_events.c.table_id.like("t-%")).order_by("table_id", "version")
    for key, group in groupby(connection.execute(query).all(), lambda row: row.table_id):
        rows, totals = list(group), None
        with suppress(ValueError, LookupError, TypeError):  # a damaged log must not keep the others shut
            totals = _final_totals([(row.kind, json.loads(row.data)) for row in rows])
        if totals is not None:
            finished = {"kind": "Finished", "data": json.dumps({"totals": totals})}
            last = rows[-1]
            connection.execute(
                _events.insert().values(table_id=key, version=last.version + 1, at=last.at, **finished)
            )


def _final_totals(log: list[tuple[str, Any]]) -> list[dict[str, Any]] | None:
    plan, kinds = log[0][1]["plan"], [kind for kind, _ in log]
    if kinds.count("Released") < plan["stages"] * plan["deals"]:
        return None
    by_stage = [[Fraction()] * plan["stages"] for _ in range(kinds.count("Entered"))]
    deals, bot_deals = [0] * len(by_stage), [0] * len(by_stage)
    stages = [event["tables"] for kind, event in log if kind == "Paired"]
    for nth, results in enumerate(event["results"] for kind, event in log if kind == "Released"):
        stage = nth // plan["deals"]
        played = [(table, result) for table, result in zip(stages[stage], results, strict=True) if result]
        for table, result in played:
            for seat, entrant in enumerate(table):
                if entrant is not None:
                    mean = Fraction(sum(other["points"][seat] for _, other in played), len(played))
                    by_stage[entrant][stage] += 0 if result["by_bot"][seat] else result["points"][seat] - mean
                    deals[entrant] += 1
                    bot_deals[entrant] += result["by_bot"][seat]
    return [
        {"score": float(sum(own)), "by_stage": [*map(float, own)], "deals": count, "bot_deals": by_bot}
        for own, count, by_bot in zip(by_stage, deals, bot_deals, strict=True)
    ]
