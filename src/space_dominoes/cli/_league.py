"""`space-dominoes league`."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from space_dominoes import Rules, SpaceDominoesError
from space_dominoes.cli._arena import (
    CONTESTANT,
    JobsOption,
    JsonOption,
    PlayersOption,
    SchedulerOption,
    SeedOption,
    TimeoutOption,
    fault_text,
)
from space_dominoes.cli._console import LanguageOption, leave_on_kill, printable, progress, words
from space_dominoes.cli._rules import with_rule_options
from space_dominoes.rules.options import STANDARD, options_of

if TYPE_CHECKING:
    from space_dominoes.analysis import Standing

_CELL = 7


@with_rule_options
def league(
    contestants: Annotated[
        list[str],
        typer.Argument(metavar="BOT", help=f"{CONTESTANT} 'folder/*.py:Class' or 'folder/*.py' enters many."),
    ],
    players: PlayersOption = 2,
    deals: Annotated[int, typer.Option(help="For each pair of bots.")] = 100,
    seed: SeedOption = 0,
    rules: Rules = STANDARD,
    save: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write the games here, in a folder for each pair.")
    ] = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    timeout: TimeoutOption = 10,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Rank bots by a round robin, or one bot among the levels."""
    from space_dominoes.analysis import rank

    leave_on_kill()
    with progress() as bar:
        task = bar.add_task("", total=None)
        ranking = rank(
            contestants,
            players=players,
            deals=deals,
            seed=seed,
            rules=rules,
            save=save,
            jobs=jobs,
            scheduler=scheduler,
            timeout=timeout,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
        )
    settings = {"players": players, "deals": deals, "seed": seed, **options_of(rules)}
    broken = [{"name": name, "error": fault_text(error, save)} for name, error in ranking.broken.items()]
    lines = [words("league.broken", cause=each["error"]) for each in broken]
    if standings := ranking.standings:
        heading = words("league.heading", bots=len(standings), **settings)
        lines = [heading, "", *_table(standings), "", words("league.legend"), *lines]
        lines += [words("league.saved", folder=save), words("arena.review", folder=save)] if save else []
    report = settings | {"ranking": [each.to_json() for each in standings], "broken": broken}
    print(json.dumps(report) if as_json else "\n".join(map(printable, lines)))
    if not standings:
        raise SpaceDominoesError("league_empty")


def _table(standings: Sequence["Standing"]) -> Iterator[str]:
    names = [row.name for row in standings]
    width = max(map(len, names))
    places = "".join(f"{place:>{_CELL}}" for place in range(1, len(names) + 1))
    yield f"{'':{width + 4}}{words('league.points'):>16}  {places}"
    for place, row in enumerate(standings, 1):
        mean, _, high = row.points
        cells = (f"{row.against[name].mean:+.1f}" if name in row.against else "-" for name in names)
        crossed = "".join(cell.rjust(_CELL) for cell in cells)
        yield f"{place:>2}  {row.name:{width}}{f'{mean:+.2f} ± {high - mean:.2f}':>16}  {crossed}"
