"""`space-dominoes league`."""

import json
from collections.abc import Iterator
from typing import Annotated, Any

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

_CELL = 7


@with_rule_options
def league(
    contestants: Annotated[
        list[str], typer.Argument(metavar="BOT", help=f"{CONTESTANT} 'folder/*.py:Class' enters many.")
    ],
    players: PlayersOption = 2,
    deals: Annotated[int, typer.Option(help="For each pair of bots.")] = 100,
    seed: SeedOption = 0,
    rules: Rules = STANDARD,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    timeout: TimeoutOption = 10,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Rank bots by a round robin, or one bot among the levels."""
    from space_dominoes.arena.league import League
    from space_dominoes.arena.workers import Workers

    leave_on_kill()
    played = League(contestants, players, seed, rules)
    with progress() as bar:
        task = bar.add_task("", total=None)
        workers = Workers(jobs, scheduler, timeout)
        played.play(deals, workers, lambda done, total: bar.update(task, completed=done, total=total))
    report = {
        "players": players,
        "deals": deals,
        "seed": seed,
        **options_of(rules),
        "ranking": played.ranking(),
        "broken": [{"name": name, "error": fault_text(error)} for name, error in played.broken.items()],
    }
    print(json.dumps(report) if as_json else "\n".join(map(printable, _lines(report))))
    if not report["ranking"]:
        raise SpaceDominoesError("league_empty")


def _lines(report: dict[str, Any]) -> Iterator[str]:
    if ranking := report["ranking"]:
        yield words("league.heading", bots=len(ranking), **report)
        yield ""
        yield from _table(ranking)
        yield ""
        yield words("league.legend")
    for broken in report["broken"]:
        yield words("league.broken", cause=broken["error"])


def _table(ranking: list[dict[str, Any]]) -> Iterator[str]:
    names = [row["name"] for row in ranking]
    width = max(map(len, names))
    places = "".join(f"{place:>{_CELL}}" for place in range(1, len(names) + 1))
    yield f"{'':{width + 4}}{words('league.points'):>16}  {places}"
    for place, row in enumerate(ranking, 1):
        mean, high, against = row["points"]["mean"], row["points"]["high"], row["against"]
        cells = (f"{against[name]['mean']:+.1f}" if name in against else "-" for name in names)
        crossed = "".join(cell.rjust(_CELL) for cell in cells)
        yield f"{place:>2}  {row['name']:{width}}{f'{mean:+.2f} ± {high - mean:.2f}':>16}  {crossed}"
