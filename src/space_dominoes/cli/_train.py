"""`space-dominoes train`."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from space_dominoes.cli._console import LanguageOption, printable, progress, words
from space_dominoes.rules.errors import SpaceDominoesError, quoted
from space_dominoes.training.recipes import RECIPES, SHIPPED, with_starts


def train(
    nets: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NET]...", help=f"Any of {', '.join(RECIPES)}. By default, the shipped ones."
        ),
    ] = None,
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="For weights and checkpoints.")] = Path(
        "weights"
    ),
    seed: Annotated[int, typer.Option(min=0, help="Decides the first weights and the rounds played.")] = 0,
    cycles: Annotated[
        int | None, typer.Option(min=1, help="Each is 32,768 positions. By default, as for the shipped net.")
    ] = None,
    lang: LanguageOption = None,
) -> None:
    """Learn the bots' weights by self-play. Run it again to go on from where it stopped."""
    if unknown := [name for name in nets or () if name not in RECIPES]:
        raise SpaceDominoesError("unknown_net", name=quoted(unknown[0]), nets=", ".join(RECIPES))
    from space_dominoes.training.run import run

    out.mkdir(parents=True, exist_ok=True)
    for name in dict.fromkeys(each for net in nets or SHIPPED for each in with_starts(net)):
        recipe = replace(RECIPES[name], cycles=cycles or RECIPES[name].cycles)
        file, started, rounds = out / f"{name}.npz", time.monotonic(), 0
        with progress() as bar:
            task = bar.add_task(words("train.starting", name=name), total=recipe.cycles)
            for cycle in run(recipe, seed, file):
                rounds += cycle.rounds
                status = words("train.progress", name=name, error=f"{cycle.error:.1f}")
                bar.update(task, completed=cycle.done, description=status)
        print(
            words(
                "train.done", file=printable(file), rounds=rounds, seconds=round(time.monotonic() - started)
            )
        )
