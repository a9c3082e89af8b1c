"""`space-dominoes strategy`."""

import json
from typing import Annotated

import typer

from space_dominoes.cli._console import progress


def strategy(
    seed: Annotated[int, typer.Option(help="The same seed gives the same figures.")] = 1,
    deals: Annotated[
        int,
        typer.Option(
            min=100, max=1_000_000, help="The size of the experiments: 4 times as many halve the intervals."
        ),
    ] = 10_000,
) -> None:
    """Measure every claim of the strategy guide, and print the figures as JSON."""
    from space_dominoes.coach.strategy import measure

    with progress() as bar:
        task = bar.add_task("Measuring", total=None)
        figures = measure(seed, deals, lambda done, total: bar.update(task, completed=done, total=total))
    print(json.dumps(figures))
