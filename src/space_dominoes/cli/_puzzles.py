"""`space-dominoes puzzles`."""

from typing import Annotated

import typer

from space_dominoes.cli._console import progress


def puzzles(
    seed: Annotated[int, typer.Option(help="The same seed gives the same puzzles.")] = 1,
    each: Annotated[int, typer.Option(min=1, max=1000, help="How many of each kind and grade.")] = 37,
) -> None:
    """Mine puzzles from self-play, prove them, and print them from easy to hard."""
    from space_dominoes.coach.mining import PUZZLE_GROUPS, mine
    from space_dominoes.coach.puzzles import puzzles_text

    with progress() as bar:
        found = list(bar.track(mine(seed, each), total=each * PUZZLE_GROUPS, description="Mining"))
    print(puzzles_text(sorted(found, key=lambda puzzle: puzzle.grade)), end="")
