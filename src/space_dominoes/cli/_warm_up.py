"""Compiling the stronger bots and the coach before a player needs them, once for each install.

Numba never frees what it has compiled, so each step has a process of its own. That keeps within a small host.
"""

import atexit
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from platformdirs import user_cache_path

from space_dominoes import Round, bots
from space_dominoes.rules.shuffle import digest

_PACKAGE = Path(__file__).parents[1]


def warm_up_meanwhile() -> None:
    """Compile in a process of its own, which leaves the result on disk. In ours it would hold the GIL."""
    if not _done_mark().exists():
        compiler = subprocess.Popen(_command(), stderr=subprocess.DEVNULL)
        atexit.register(compiler.kill)


def _command(*step: str) -> list[str]:
    return [sys.executable, "-P", "-m", "space_dominoes.cli._warm_up", str(os.getpid()), *step]


def _done_mark() -> Path:
    sources = (
        path for layer in ("engine", "search", "bots", "coach") for path in (_PACKAGE / layer).glob("*.py")
    )
    # By content, since a container's image need not keep its files' times.
    install = f"{_PACKAGE} {sys.version} {[path.read_bytes() for path in sorted(sources)]}"
    return user_cache_path("space-dominoes", appauthor=False) / f"compiled-{digest(install)[:16]}"


def _hint() -> None:
    from space_dominoes.coach.hint import hint

    round = Round.deal(seed=1)
    hint(round.view(round.turn))


def _review() -> None:
    from space_dominoes.coach.review import review

    expert, round = bots.load("expert"), Round.deal(seed=1)
    while round.result is None:
        round = round.play(expert.choose(round.view(round.turn)))
    review(round)


# In the order in which a newcomer needs them.
_STEPS: dict[str, Callable[[], object]] = {
    "skilled": partial(bots.load, "skilled"),
    "hint": _hint,
    "expert": partial(bots.load, "expert"),
    "master": bots.warm_up,
    "review": _review,
}


def _warm_up() -> None:
    mark = _done_mark()
    for step in _STEPS:
        subprocess.run(_command(step), check=True)
    with suppress(OSError):  # with no cache folder, the next start only looks again
        mark.parent.mkdir(parents=True, exist_ok=True)
        mark.touch()


if __name__ == "__main__":
    from space_dominoes.arena.orphans import end_with

    if parent := sys.argv[1:2]:  # or a server that is killed again and again leaves compilers behind
        end_with(int(parent[0]))
    if step := sys.argv[2:]:
        _STEPS[step[0]]()
    else:
        if sys.platform != "win32":
            os.nice(10)
        _warm_up()
