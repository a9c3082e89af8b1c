"""`space-dominoes review`."""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from space_dominoes import SpaceDominoesError
from space_dominoes.cli._console import (
    LanguageOption,
    RecordArgument,
    console,
    left_out_lines,
    progress,
    read_record,
    seat_names,
    words,
)

if TYPE_CHECKING:
    from rich.table import Table

_COLUMNS = {
    "points": "+d",
    "order": "+.1f",
    "luck": "+.1f",
    "skill": "+.1f",
    "rest": "+.1f",
    "given_up": ".1f",
    "decisions": "d",
    "mistakes": "d",
}
_COLOURS = {"inaccuracy": "yellow", "mistake": "red", "blunder": "bold red"}


def review(
    file: RecordArgument,
    as_json: Annotated[bool, typer.Option("--json", help="Print every decision and chance as JSON.")] = False,
    lang: LanguageOption = None,
) -> None:
    """Judge each decision of a game record, and split each round into luck and skill."""
    record = read_record(file)
    finished = [round for round in record.rounds if round.result]
    if not finished:
        raise SpaceDominoesError("nothing_to_review")
    from space_dominoes.coach.review import review as review_round

    with progress() as bar:
        reviews = [
            {"number": number, "dealer": round.dealer} | review_round(round)
            for number, round in zip(
                record.numbers, bar.track(finished, description=words("coach.text.reviewing")), strict=False
            )
        ]
    if as_json:
        print(json.dumps({"names": record.names, "rounds": reviews}))
        return
    for each in reviews:
        _print_round(each, seat_names(record))
    for line in left_out_lines(record):
        console().print(line)
    if len(finished) < len(record.rounds):
        console().print(words("coach.text.unfinished"))


def _print_round(review: dict[str, Any], names: list[str]) -> None:
    show = console().print
    show(
        words("terminal.round", number=review["number"], name=names[review["dealer"]]), style="bold underline"
    )
    slips = [decision for decision in review["decisions"] if decision["verdict"] in _COLOURS]
    for slip in slips:
        played = " ".join(slip["played"])
        show(words("coach.text.slip", number=slip["step"] + 1, name=names[slip["seat"]], played=played))
        show(f"  {_cost(slip)}", style=_COLOURS[slip["verdict"]])
        reasons = " ".join(words(reason["code"], **reason["params"]) for reason in slip["reasons"])
        show(f"  {words('coach.text.better', best=' '.join(slip['best']), reasons=reasons)}")
    if not slips:
        show(words("coach.text.no_slips"))
    show("", _account(review["seats"], names), "", sep="\n")


def _cost(slip: dict[str, Any]) -> str:
    verdict = words(f"coach.verdict.{slip['verdict']}")
    if slip["exact"]:
        return words("coach.text.cost_exact", verdict=verdict, points=f"{slip['given_up']:.0f}")
    return words(
        "coach.text.cost", verdict=verdict, points=f"{slip['given_up']:.1f}", noise=f"{slip['noise']:.1f}"
    )


def _account(seats: list[dict[str, Any]], names: list[str]) -> "Table":
    from rich.table import Column, Table

    columns = [Column(words(f"coach.text.{key}"), justify="right", no_wrap=True) for key in _COLUMNS]
    table = Table(Column(overflow="fold"), *columns, box=None, pad_edge=False)
    for name, seat in zip(names, seats, strict=True):
        table.add_row(name, *(format(seat[key], style) for key, style in _COLUMNS.items()))
    screen = console()
    table.collapse_padding = screen.measure(table).maximum >= screen.width  # closer columns before a cut name
    return table
