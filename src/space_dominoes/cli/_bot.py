"""`space-dominoes bot`."""

import sys
from typing import Annotated

import typer

from space_dominoes import bots
from space_dominoes.bots.protocol import answers


def bot(
    name: Annotated[str, typer.Argument(help=f"One of: {', '.join(bots.NAMES)}.")],
    seed: Annotated[int, typer.Option(help="The bot's choices follow from this and its view.")] = 0,
) -> None:
    """Answer each JSON request on standard input with a move."""
    for answer in answers(bots.load(name, seed), sys.stdin.buffer):
        print(answer, flush=True)
