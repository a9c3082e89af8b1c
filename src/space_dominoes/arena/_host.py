"""Runs a `module:Class` contestant as a program, so that nothing it does can harm the arena."""

import importlib.util
import inspect
import json
import os
import pkgutil
import random
import sys
import threading
import time
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import BinaryIO, TextIO

from space_dominoes import View
from space_dominoes.arena._program import COMPILING
from space_dominoes.bots import Bot

_LOOK_SECONDS = 0.25


def serve(spec: str, requests: TextIO, answers: BinaryIO) -> None:
    """Answer requests until they end, with a new bot whenever their `seed` changes."""
    bot: Bot | None = None
    seed = None
    for line in requests:
        request = json.loads(line)
        try:
            if bot is None or request["seed"] != seed:
                seed = request["seed"]
                bot = _new_bot(_find(spec), seed)
            answer = {"move": str(bot.choose(View.from_request(request)))}
        except Exception as error:
            answer = {"error": _described(error)}
        answers.write(json.dumps(answer).encode() + b"\n")


def _tell_of_compiling(answers: BinaryIO) -> None:
    """Looking at the bot's stack needs no import of Numba, which most bots never load."""
    while True:
        time.sleep(_LOOK_SECONDS)
        stack = traceback.walk_stack(sys._current_frames().get(threading.main_thread().ident or 0))
        if any(str(frame.f_globals.get("__name__")).startswith("numba.") for frame, _ in stack):
            answers.write(COMPILING)


@cache
def _find(spec: str) -> Callable[..., Bot]:
    """The class that `module:Class` or `folder/file.py:Class` names."""
    module, _, name = spec.rpartition(":")
    if module.endswith(".py"):
        file, module = module, _import_file(Path(module).expanduser().resolve(strict=True))
        if not hasattr(sys.modules[module], name.partition(".")[0]):
            raise LookupError(f"{file} has no class {name}. If it is a script, enter it as {file}")
    else:
        sys.path.insert(0, str(Path.cwd()))
    found: Callable[..., Bot] = pkgutil.resolve_name(f"{module}:{name}")
    return found


def _import_file(file: Path) -> str:
    """Import a file whatever it is called, and return the name that it now has."""
    name = file.stem if file.stem.isidentifier() and file.stem not in sys.modules else "contestant"
    sys.path.insert(0, str(file.parent))
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec
    assert spec.loader
    sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])
    return name


def _new_bot(make: Callable[..., Bot], seed: int) -> Bot:
    """Seeding the global generators makes even a bot that never thought of seeds repeatable."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)
    return make(seed=seed) if "seed" in inspect.signature(make).parameters else make()


def _described(error: Exception) -> str:
    """An exception in one line, with the last place in the contestant's own code that it passed."""
    libraries = (
        "<",
        str(Path(__file__).parents[1]),
        str(Path(os.__file__).parent),
        str(Path(sys.prefix, "lib")),
    )
    own = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(libraries)
    ]
    place = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{place}"


if __name__ == "__main__":
    # The protocol gets streams of its own. What the bot prints goes to the error stream, and it has nothing
    # to read: a script that was entered as a class would otherwise wait for requests while it is imported.
    with (
        os.fdopen(os.dup(sys.stdin.fileno()), encoding="utf-8") as asked,
        os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0) as output,
        Path(os.devnull).open("rb") as nothing,
    ):
        os.dup2(nothing.fileno(), sys.stdin.fileno())
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        threading.Thread(target=_tell_of_compiling, args=[output], daemon=True).start()
        serve(sys.argv[1], asked, output)
