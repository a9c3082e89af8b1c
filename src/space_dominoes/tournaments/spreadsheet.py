"""The standings as CSV."""

import csv
import io

from space_dominoes.tournaments.tournament import Tournament
from space_dominoes.tournaments.view import standings_view

_STARTS_A_FORMULA = ("=", "+", "-", "@")


def standings_csv(tournament: Tournament, separator: str) -> bytes:
    """Where `;` separates, as in Spain, the decimal mark is a comma. Excel needs the byte order mark."""

    def number(value: float) -> str:
        return f"{value:.2f}".replace(".", "," if separator == ";" else ".")

    text = io.StringIO()
    rows = csv.writer(text, delimiter=separator)
    stages = (f"stage_{stage}" for stage in range(1, len(tournament.stages) + 1))
    rows.writerow(["rank", "name", "score", *stages, "deals", "bot_deals", "missed_deals", "left"])
    for row in standings_view(tournament):
        name = f"'{row['name']}" if row["name"].startswith(_STARTS_A_FORMULA) else row["name"]
        scores = map(number, [row["score"], *row["by_stage"]])
        counts = (row["deals"], row["bot_deals"], row["missed_deals"], int(row["left"]))
        rows.writerow([row["rank"], name, *scores, *counts])
    return text.getvalue().encode("utf-8-sig")
