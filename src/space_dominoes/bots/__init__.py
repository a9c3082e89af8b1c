"""The built-in bots. A bot is any object with `choose(view) -> Move`."""

from collections.abc import Callable
from typing import Protocol

from space_dominoes.bots._characters import BlockerBot, HastyBot, HoarderBot, NoviceBot, SprinterBot
from space_dominoes.bots.baselines import RandomBot, TipsBot
from space_dominoes.rules.errors import SpaceDominoesError, quoted
from space_dominoes.rules.move import Move
from space_dominoes.rules.view import View

__all__ = ["LADDER", "LEVELS", "Bot", "load", "warm_up"]

LEVELS = ("random", "novice", "tips", "skilled", "expert", "master")
"""A few bots of very different strength, weakest first."""

LADDER = (
    *("novice", "hasty", "blocker", "hoarder", "tips", "sprinter"),
    *("skilled", "closer", "collector", "lurker", "expert", "master"),
)
"""The ladder's opponents, weakest first. Each wins about two matches in three against the one before."""

NAMES = ("random", *LADDER)
"""All that `load` takes."""


class Bot(Protocol):
    def choose(self, view: View) -> Move:
        """One of `view.legal_moves()`."""


_QUICK: dict[str, Callable[[int], Bot]] = {
    "random": RandomBot,
    "novice": NoviceBot,
    "hasty": HastyBot,
    "blocker": BlockerBot,
    "hoarder": HoarderBot,
    "tips": lambda seed: TipsBot(),
    "sprinter": SprinterBot,
}


def check_name(name: str) -> str:
    """The name, if a built-in bot has it. Raises `unknown_bot` otherwise, and loads nothing."""
    if name not in NAMES:
        raise SpaceDominoesError("unknown_bot", name=quoted(name), levels=", ".join(NAMES))
    return name


def is_quick(name: str) -> bool:
    """Whether a bot is plain Python: it needs neither NumPy nor weights, and answers in a millisecond."""
    return name in _QUICK


def load(name: str, seed: int = 0) -> Bot:
    """A built-in bot. Its choices follow from `seed` and the view, never from earlier calls."""
    if is_quick(check_name(name)):
        return _QUICK[name](seed)
    from space_dominoes.bots._learned import LEARNED, prepare  # only these levels need the compiler

    prepare(name)
    return LEARNED[name](seed)


def warm_up() -> None:
    """Do now, perhaps in another thread, the compiling that the first `load` of each level would."""
    for name in NAMES:
        load(name)
