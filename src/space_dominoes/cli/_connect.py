"""`space-dominoes connect`."""

from typing import Annotated

import typer

from space_dominoes import Round
from space_dominoes.cli._arena import CONTESTANT, TimeoutOption
from space_dominoes.cli._console import LanguageOption, printable, words


def connect(
    link: Annotated[str, typer.Argument(metavar="INVITE_LINK", help="As the table's page shows it.")],
    bot: Annotated[str, typer.Option(metavar="SPEC", help=CONTESTANT)],
    name: Annotated[
        str | None, typer.Option(help="What the table calls it; by default, its class or file.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="For the bot's randomness.")] = 0,
    rematch: Annotated[bool, typer.Option("--rematch", help="Stay, and accept every rematch.")] = False,
    timeout: TimeoutOption = 10,
    lang: LanguageOption = None,
) -> None:
    """Seat a bot at a live table, and play until the match is over."""
    from space_dominoes.arena.contestants import Contestant
    from space_dominoes.arena.guest import Guest
    from space_dominoes.arena.invite import Invite
    from space_dominoes.tables.names import MAX_NAME

    invite, contestant = Invite.parse(link), Contestant(bot, timeout)
    with contestant.seated(seed) as player:
        # A bot that cannot play takes no seat, and one that must compile keeps nobody waiting.
        trial = Round.deal(seed=0)
        player.choose(trial.view(trial.turn))
        Guest(invite, player, _tell).sit(name or contestant.short_name[:MAX_NAME], rematch)


def _tell(event: str, **params: object) -> None:
    print(printable(words(f"connect.{event}", **params)), flush=True)
