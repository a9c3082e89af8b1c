"""The built-in bots. A bot is any object with `choose(view) -> Move`."""

from typing import Protocol

from space_dominoes.bots._novice import NoviceBot
from space_dominoes.bots.baselines import RandomBot, TipsBot
from space_dominoes.rules.errors import SpaceDominoesError, quoted
from space_dominoes.rules.move import Move
from space_dominoes.rules.view import View

__all__ = ["LEVELS", "Bot", "load", "warm_up"]

LEVELS = ("random", "novice", "tips", "skilled", "expert", "master")
"""The names that `load` takes, weakest first."""


class Bot(Protocol):
    def choose(self, view: View) -> Move:
        """One of `view.legal_moves()`."""


def load(name: str, seed: int = 0) -> Bot:
    """A built-in bot. Its choices follow from `seed` and the position, never from earlier calls."""
    if name not in LEVELS:
        raise SpaceDominoesError("unknown_bot", name=quoted(name), levels=", ".join(LEVELS))
    if name == "tips":
        return TipsBot()
    if name in ("random", "novice"):
        return RandomBot(seed) if name == "random" else NoviceBot(seed)
    from space_dominoes.bots._learned import LEARNED, prepare  # only these levels need the compiler

    prepare(name)
    return LEARNED[name](seed)


def warm_up() -> None:
    """Do now, perhaps in another thread, the compiling that the first `load` of each level would."""
    for name in LEVELS:
        load(name)
