"""`space-dominoes arena`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from space_dominoes import Rules, SpaceDominoesError, bots
from space_dominoes.cli._console import LanguageOption, language, leave_on_kill, printable, progress, words
from space_dominoes.cli._rules import with_rule_options
from space_dominoes.rules.options import STANDARD

if TYPE_CHECKING:
    from space_dominoes.analysis import Comparison, ContestantError, Interval

DEALS, SPRT_DEALS = 1000, 100_000
POINTS_GAIN, MATCH_GAIN = 0.5, 3.0

CONTESTANT = f"A level ({', '.join(bots.NAMES)}), module:Class, file.py:Class, or a command in quotes."
TimeoutOption = Annotated[
    int, typer.Option(min=1, max=86_400, metavar="SECONDS", help="What a class or a command has for a move.")
]
PlayersOption = Annotated[int, typer.Option(help="From 2 to 5.")]
SeedOption = Annotated[int, typer.Option(help="Decides the deals and the bots' randomness.")]
JobsOption = Annotated[int | None, typer.Option(min=1, max=1024, help="Processes; by default, all cores.")]
SchedulerOption = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


@with_rule_options
def arena(
    a: Annotated[str, typer.Argument(metavar="A", help=CONTESTANT)],
    b: Annotated[str, typer.Argument(metavar="B", help="The same; it fills every other seat.")],
    players: PlayersOption = 2,
    deals: Annotated[
        int | None, typer.Option(help=f"{DEALS} by default; with --sprt, at most {SPRT_DEALS}.")
    ] = None,
    seed: SeedOption = 0,
    rules: Rules = STANDARD,
    match: Annotated[bool, typer.Option("--match", help="Play matches to 50, not single rounds.")] = False,
    luck: Annotated[bool, typer.Option("--luck", help="Also give the points with luck taken out.")] = False,
    sprt: Annotated[
        bool, typer.Option("--sprt", help="Stop once it is clear whether A is stronger.")
    ] = False,
    gain: Annotated[
        float | None,
        typer.Option(
            help=f"What --sprt looks for: {POINTS_GAIN} points a round, or {MATCH_GAIN:g} percent of matches."
        ),
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save progress here, and go on from what it holds.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write the games here, A's worst losses first.")
    ] = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    timeout: TimeoutOption = 10,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Measure bot A against bot B, playing each deal from every seat."""
    from space_dominoes.analysis import ContestantError, compare

    if gain is not None and not sprt:
        raise SpaceDominoesError("gain_needs_sprt")
    if sprt and gain is None:
        gain = MATCH_GAIN if match else POINTS_GAIN
    if deals is None:
        deals = SPRT_DEALS if sprt else DEALS
    leave_on_kill()
    with progress() as bar:
        task = bar.add_task("", total=None if sprt else deals)
        try:
            result = compare(
                a,
                b,
                players=players,
                deals=deals,
                seed=seed,
                rules=rules,
                match=match,
                luck=luck,
                gain=gain,
                resume=resume,
                save=save,
                jobs=jobs,
                scheduler=scheduler,
                timeout=timeout,
                watch=lambda so_far: bar.update(task, completed=so_far.deals, description=_in_brief(so_far)),
            )
        except ContestantError as fault:
            raise SpaceDominoesError("contestant_fault", text=fault_text(fault, save)) from None
    lines = [
        *_lines(result),
        *([words("arena.saved", folder=save, a=a), words("arena.review", folder=save)] if save else []),
    ]
    print(json.dumps(result.to_json()) if as_json else "\n".join(map(printable, lines)))


def fault_text(fault: "ContestantError", folder: Path | None = None) -> str:
    """What went wrong, and where the position has now been saved."""
    cause = fault.message(language())
    try:
        file = fault.save(folder)
    except OSError as error:
        return words("arena.position_lost", cause=cause, reason=error.strerror)
    return words("arena.position_saved", cause=cause, file=file) if file else cause


def _in_brief(result: "Comparison") -> str:
    points = result.corrected or result.points
    llr = f"  LLR {result.sprt.llr:+.2f}" if result.sprt else ""
    return f"{points.mean:+.2f} ± {points.high - points.mean:.2f}  {result.win_rate.mean:.1%}{llr}"


def _lines(result: "Comparison") -> Iterator[str]:
    yield words("arena.matches" if result.match else "arena.rounds", **result.to_json())
    yield _row(words("arena.lead" if result.match else "arena.points"), result.points, "+.2f")
    for each in result.seats:
        label = words("arena.first_seat" if each.seat == 1 else "arena.seat", seat=each.seat)
        yield _row(f"  {label}", each.points, "+.2f")
    yield _row(words("arena.wins"), result.win_rate, ".1%")
    if result.corrected:
        yield _row(words("arena.corrected"), result.corrected, "+.2f")
        yield words("arena.deals_needed", share=f"{result.deals_needed:.0%}")
    if test := result.sprt:
        gain = words("arena.gain_matches" if result.match else "arena.gain_points", gain=f"{test.gain:g}")
        yield words(
            f"arena.{test.verdict}", a=result.a, gain=gain, llr=f"{test.llr:+.2f}", bound=f"{test.bound:.2f}"
        )


def _row(label: str, estimate: "Interval", form: str) -> str:
    mean, low, high = (format(part, form) for part in estimate)
    return f"{label:<22} {mean:>7}   {words('arena.interval', low=low, high=high)}"
