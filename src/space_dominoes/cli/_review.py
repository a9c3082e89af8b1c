"""`space-dominoes review`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from space_dominoes import Record, SpaceDominoesError
from space_dominoes.cli._console import LanguageOption, language, progress, read_record, words
from space_dominoes.rules.errors import quoted

if TYPE_CHECKING:
    from space_dominoes.cli._verdicts import Reviewed


def review(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Game records, folders of them, or - for standard input."),
    ],
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Print only this player's part.")] = None,
    worst: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Print only the N costliest mistakes, and the lessons."),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print every decision and chance as JSON, a line for each file.")
    ] = False,
    lang: LanguageOption = None,
) -> None:
    """Judge each decision of game records, and split each round into luck and skill."""
    if as_json and (player or worst):
        raise SpaceDominoesError("json_is_whole")
    records = _records(files, player)
    from space_dominoes.cli._verdicts import print_costliest, print_record

    reviewed = _reviewed(records, player)
    if worst:
        print_costliest([*reviewed], worst)
        return
    for each in reviewed:
        if as_json:
            print(json.dumps(each.to_json()))
        else:
            print_record(each, is_named=len(records) > 1)


def _records(given: list[Path], player: str | None) -> dict[Path, Record]:
    """All are read before any is reviewed, so that a bad one costs no waiting."""
    files = [file for path in given for file in (_records_in(path) if path.is_dir() else [path])]
    records = {}
    for file in dict.fromkeys(files):
        try:
            records[file] = read_record(file)
        except SpaceDominoesError as error:
            if files == given[:1]:
                raise
            raise SpaceDominoesError("in_file", file=file, cause=error.message(language())) from None
    if not any(round.result for record in records.values() for round in record.rounds):
        raise SpaceDominoesError("nothing_to_review")
    if player and not any(_seats_of(player, record) for record in records.values()):
        names = sorted({name for record in records.values() for name in record.names if name})
        raise SpaceDominoesError("no_such_player", name=quoted(player), names=", ".join(names))
    return {file: record for file, record in records.items() if _seats_of(player, record)}


def _records_in(folder: Path) -> list[Path]:
    if files := sorted(file for file in folder.rglob("*") if file.suffix.lower() == ".sdr"):
        return files
    raise SpaceDominoesError("no_records", folder=folder)


def _seats_of(player: str | None, record: Record) -> list[int]:
    return [
        seat for seat, name in enumerate(record.names) if not player or name.casefold() == player.casefold()
    ]


def _reviewed(records: dict[Path, Record], player: str | None) -> Iterator["Reviewed"]:
    from space_dominoes import analysis
    from space_dominoes.cli._verdicts import Reviewed

    for place, (file, record) in enumerate(records.items(), 1):
        doing = words("coach.text.reviewing") + (f" {place}/{len(records)}" if len(records) > 1 else "")
        finished = [round for round in record.rounds if round.result]
        with progress() as bar:
            reviews = [*map(analysis.review, bar.track(finished, description=doing))]
        yield Reviewed(file, record, reviews, _seats_of(player, record))
