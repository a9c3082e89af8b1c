"""`space-dominoes bench`."""

import json
from typing import Annotated

import typer


def bench(
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    seconds: Annotated[float, typer.Option(min=0.01, max=600, help="For each of the four figures.")] = 2.0,
) -> None:
    """Measure the moves a second of the engine and the rules."""
    from space_dominoes.arena.speed import measure

    figures = measure(seconds)
    if as_json:
        print(json.dumps(figures))
        return
    for name, figure in figures.items():
        print(f"{name:30}{figure:>14{',' if isinstance(figure, int) else ''}}")
