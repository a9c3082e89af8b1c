"""The built-in bots, and tools for your own. A bot is any object with `choose(view) -> Move`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from space_dominoes.bots._characters import BlockerBot, HastyBot, HoarderBot, NoviceBot, SprinterBot
from space_dominoes.bots.baselines import RandomBot, TipsBot
from space_dominoes.rules.errors import SpaceDominoesError, quoted, whole_number
from space_dominoes.rules.missing import needs_dependencies
from space_dominoes.rules.move import Move
from space_dominoes.rules.round import Round, View
from space_dominoes.rules.shuffle import digest, seed_key

if TYPE_CHECKING:
    from numpy import int64
    from numpy.typing import NDArray

__all__ = ["LADDER", "LEVELS", "Bot", "evaluate", "load", "playouts", "warm_up"]

LEVELS = ("random", "novice", "tips", "skilled", "expert", "master")
"""A few bots of very different strength, weakest first."""

LADDER = (
    *("novice", "hasty", "blocker", "hoarder", "tips", "sprinter"),
    *("skilled", "closer", "collector", "lurker", "expert", "master"),
)
"""The ladder's opponents, weakest first. Each wins about two matches in three against the one before."""

NAMES = ("random", *LADDER)
"""All that `load` takes."""

_MAX_PLAYOUTS = 10_000_000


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
    with needs_dependencies():
        from space_dominoes.bots._learned import LEARNED, prepare

    prepare(name)
    return LEARNED[name](seed)


def evaluate(view: View) -> dict[Move, float]:
    """The points that the seat can expect from this round after each of its legal moves, best first.

    They assume strong play from there on. They are exact in a small endgame of two open hands.
    """
    if not isinstance(view, View):
        raise SpaceDominoesError("not_a_view", call="evaluate", text=type(view).__name__)
    with needs_dependencies():
        from space_dominoes.bots._evaluation import move_values

    return dict(sorted(move_values(view).items(), key=lambda item: -item[1]))


def playouts(round: Round, count: int = 1000, seed: int | None = None) -> "NDArray[int64]":
    """Finish `round` `count` times by uniformly random legal moves. Row `n` has each seat's points in one.

    The hands and the order of the stock are the same each time: only the moves differ.
    """
    if not isinstance(round, Round):
        raise SpaceDominoesError("not_a_round", call="playouts", text=type(round).__name__)
    with needs_dependencies():
        import numpy as np

        from space_dominoes.engine.conversion import state_of
        from space_dominoes.engine.playouts import play_on
        from space_dominoes.engine.random import new_stream

    scores = np.empty((whole_number("count", count, 1, _MAX_PLAYOUTS), round.players), np.int64)
    play_on(state_of(round), new_stream(int(digest(seed_key(seed)), 16)), scores)
    return scores


def warm_up() -> None:
    """Do now, perhaps in another thread, the compiling that the first `load` of each level would."""
    for name in NAMES:
        load(name)
