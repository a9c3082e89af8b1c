"""Compiling the stronger bots and the coach before a player needs them, once for each install."""

import atexit
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from space_dominoes import Round, bots
from space_dominoes.rules.shuffle import digest

_PACKAGE = Path(__file__).parents[1]


def warm_up_meanwhile() -> None:
    """Compile in a process of its own, which leaves the result on disk. In ours it would hold the GIL."""
    if not _done_mark().exists():
        command = [sys.executable, "-P", "-m", __name__, str(os.getpid())]
        compiler = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        atexit.register(compiler.kill)


def _done_mark() -> Path:
    sources = (
        path for layer in ("engine", "search", "bots", "coach") for path in (_PACKAGE / layer).glob("*.py")
    )
    install = f"{_PACKAGE} {sys.version} {max(path.stat().st_mtime_ns for path in sources)}"
    return user_cache_path("space-dominoes", appauthor=False) / f"compiled-{digest(install)[:16]}"


def _warm_up() -> None:
    from space_dominoes.coach.hint import hint
    from space_dominoes.coach.review import review

    mark, expert, round = _done_mark(), bots.load("expert"), Round.deal(seed=1)
    hint(round.view(round.turn))  # what a newcomer asks for first
    bots.warm_up()
    while round.result is None:
        round = round.play(expert.choose(round.view(round.turn)))
    review(round)
    with suppress(OSError):  # with no cache folder, the next start only looks again
        mark.parent.mkdir(parents=True, exist_ok=True)
        mark.touch()


if __name__ == "__main__":
    from space_dominoes.arena.orphans import end_with

    if server := sys.argv[1:]:  # or one that is killed again and again leaves a compiler behind each time
        end_with(int(server[0]))
    if sys.platform != "win32":
        os.nice(10)
    _warm_up()
