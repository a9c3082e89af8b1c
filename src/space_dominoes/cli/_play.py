"""`space-dominoes play`."""

from pathlib import Path
from typing import Annotated

import typer

from space_dominoes import Match, Rules, bots
from space_dominoes.cli._console import LanguageOption, console, words
from space_dominoes.cli._rules import with_rule_options
from space_dominoes.rules.options import STANDARD

DEFAULT_ROUNDS = 3


@with_rule_options
def play(
    players: Annotated[int, typer.Option(help="2 to 5: you, and bots in the other seats.")] = 2,
    bot: Annotated[str, typer.Option(help=f"One of: {', '.join(bots.NAMES)}.")] = "novice",
    target: Annotated[
        int | None, typer.Option(help="The score to play to.  [default: 50 with 2 players]")
    ] = None,
    rounds: Annotated[
        int | None,
        typer.Option(help=f"Rounds to play.  [default: {DEFAULT_ROUNDS} with 3 or more and no target]"),
    ] = None,
    rules: Rules = STANDARD,
    seed: Annotated[int | None, typer.Option(help="Gives the same deals again.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Keep the game in this new file.")] = None,
    lang: LanguageOption = None,
) -> None:
    """Play against bots in the terminal."""
    from space_dominoes.cli._game import play_match

    if rounds is None and target is None and players > 2:
        rounds = DEFAULT_ROUNDS
    match = Match.start(players, target=target, rounds=rounds, rules=rules, seed=seed)
    with console(stderr=True).status(words("terminal.preparing")):
        opponent = bots.load(bot, seed or 0)
    play_match(match, opponent, bot, seed, save)
