"""From what a user types for a bot to something that plays: a level, a class or a command."""

import atexit
import os
import re
import shlex
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from space_dominoes import bots
from space_dominoes.arena._program import Program
from space_dominoes.arena.faults import ContestantError

_CLASS = re.compile(r"([\w.]+|.+\.py):[\w.]+")
_SCRIPTS = (".py", ".js", ".rb", ".sh", ".jar")
_LONGEST_NAME = 60
_MOST_IDLE = 8  # programs for each process: a whole class's would fill the memory


@dataclass(frozen=True)
class Contestant:
    spec: str
    timeout: float = 10
    """The seconds that a class or a command has for a move."""

    @property
    def short_name(self) -> str:
        """For other people to see: a command's arguments and folders may be private."""
        if _CLASS.fullmatch(spec := self.spec.strip()):
            return spec.rpartition(":")[2]
        words = self._command()
        return Path(next((word for word in words if Path(word).suffix in _SCRIPTS), words[0])).stem

    @contextmanager
    def seated(self, seed: int, run: str = "") -> Iterator[bots.Bot]:
        """The bot, ready to play. If a `run` is named, its program is kept for that run's next batch."""
        if (level := self.spec.strip().lower()) in bots.NAMES:
            yield bots.load(level, seed)
            return
        program = _idle_programs.take(run, self) or self._start()
        program.seed = seed
        keep = False
        try:
            yield program
            keep = bool(run)
        finally:
            if keep:
                _idle_programs.put(run, self, program)
            else:
                program.close()

    def _start(self) -> Program:
        try:
            return Program(self.spec, self._command(), self.timeout)
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else str(error)
            levels = ", ".join(bots.NAMES)
            fault = ContestantError("contestant_unknown", name=repr(self.spec), levels=levels, cause=cause)
            fault.spec = self.spec
            raise fault from None

    def _command(self) -> list[str]:
        spec = self.spec.strip()
        if os.path.isfile(whole := os.path.expanduser(spec)):  # noqa: PTH111, PTH113  (these never raise)
            words = [str(Path(whole).absolute())]
        elif _CLASS.fullmatch(spec):
            return [sys.executable, "-P", "-m", "space_dominoes.arena._host", spec]
        else:
            words = shlex.split(spec, posix=os.name == "posix") or [""]
            words = [*map(os.path.expanduser, words)]
        return [sys.executable, *words] if words[0].endswith(".py") else words


def record_names(specs: Sequence[str]) -> list[str]:
    """Short names. Namesakes add what tells them apart, as in `MyBot (ana)`, or else a letter."""
    short = [_short_name(spec)[:_LONGEST_NAME] for spec in specs]
    parts = [re.split(r"[\s/\\:.]+", spec.strip()) for spec in specs]
    names = []
    for place, name in enumerate(short):
        namesakes = [parts[other] for other, same in enumerate(short) if same == name]
        own = [part for part in parts[place] if not all(part in each for each in namesakes)]
        names.append(f"{name} ({' '.join(own)[:_LONGEST_NAME]})" if own else name)
    return [
        f"{name} ({chr(ord('A') + names[:place].count(name))})" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]


def _short_name(spec: str) -> str:
    try:
        return Contestant(spec).short_name
    except ValueError:  # a command that cannot be split is reported when it fails to start
        return spec


class _IdlePrograms:
    """This process's idle programs. Starting one can cost more than the deals that it then plays."""

    def __init__(self) -> None:
        self._idle: dict[Program, tuple[str, Contestant]] = {}
        self._lock = threading.Lock()  # a Dask worker plays on several threads

    def take(self, run: str, contestant: Contestant) -> Program | None:
        with self._lock:
            for program, owner in self._idle.items():
                if owner == (run, contestant):
                    del self._idle[program]
                    return program
        return None

    def put(self, run: str, contestant: Contestant, program: Program) -> None:
        with self._lock:
            self._idle[program] = (run, contestant)
            leaving = list(self._idle)[:-_MOST_IDLE]
            for longest_idle in leaving:
                del self._idle[longest_idle]
        for longest_idle in leaving:
            longest_idle.close()

    def dismiss(self, run: str | None = None) -> None:
        with self._lock:
            leaving = [program for program, (owner, _) in self._idle.items() if run in (owner, None)]
            for program in leaving:
                del self._idle[program]
        for program in leaving:
            program.close()


_idle_programs = _IdlePrograms()
atexit.register(_idle_programs.dismiss)  # joblib cannot tell each of its workers that a run is over


def dismiss(run: str) -> None:
    """End the programs that this process kept for `run`."""
    _idle_programs.dismiss(run)
