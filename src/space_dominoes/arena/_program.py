"""Our side of the line protocol: a bot in a process of its own, which may do anything."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import BinaryIO, cast

from space_dominoes import IllegalMoveError, Move, View
from space_dominoes.arena.faults import ContestantError
from space_dominoes.rules.errors import quoted

START_SECONDS = 20
"""Added to the time allowed for the first answer, for imports and compiling."""

COMPILING = b'{"compiling": true}\n'
"""A class's host says this while Numba is at work, which may be at any move. That move gets more time."""
COMPILE_SECONDS = 180

MAX_ANSWER_BYTES = 65_536
_MAX_CAUSE = 500
_EXIT_SECONDS = 2

# A Python bot then needs no flush, and goes through its sets in the same order in every process.
_ENVIRONMENT = {"PYTHONUNBUFFERED": "1", "PYTHONHASHSEED": "0"}

_running: set["Program"] = set()


def kill_programs() -> None:
    """End every program that this process started, at once."""
    for program in list(_running):
        program.kill()


class Program:
    """A bot that raises `ContestantError`, naming itself, rather than hang or make an illegal move."""

    def __init__(self, name: str, command: Sequence[str], timeout: float) -> None:
        self.name = name
        self.seed = 0
        self._timeout = timeout
        self._answered = self._compiling = False
        self._request: dict[str, object] | None = None
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_ENVIRONMENT | dict(os.environ),
            start_new_session=True,  # so that `close` reaches whatever it starts in turn
        )
        _running.add(self)
        self._input = cast(BinaryIO, self._process.stdin)
        self._output = cast(BinaryIO, self._process.stdout)
        # Pipes have no portable timeout, so a thread waits on them.
        self._waiter = ThreadPoolExecutor(1)

    def choose(self, view: View) -> Move:
        self._request = view.to_request() | {"seed": self.seed}
        text = self._move_in(self._ask(self._request))
        try:
            move = Move.parse(text)
            if error := view.why_not(move):
                raise error
        except IllegalMoveError as error:
            legal = " ".join(view.legal_moves())
            raise self._fault(
                "contestant_illegal", move=quoted(text), cause=str(error), legal=legal
            ) from None
        return move

    def close(self) -> None:
        """End the process and its children. One that is waiting for a request may finish by itself."""
        if self._answered:
            self._close_input()
            self._exit_status()
        self.kill()
        self._waiter.shutdown()
        self._close_input()
        self._output.close()
        self._process.wait()

    def kill(self) -> None:
        _running.discard(self)
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)

    def _ask(self, request: dict[str, object]) -> bytes:
        seconds = self._timeout + (0 if self._answered else START_SECONDS)
        self._answered = self._compiling = False
        answer = self._waiter.submit(self._exchange, json.dumps(request).encode() + b"\n")
        if not wait([answer], seconds).done and not wait([answer], self._compiling * COMPILE_SECONDS).done:
            raise self._fault("contestant_hung", seconds=f"{seconds + self._compiling * COMPILE_SECONDS:g}")
        if not (line := answer.result()):
            status = self._exit_status()
            if status == 0 and self.name.endswith(".py"):  # most likely it only defines a class
                raise self._fault("contestant_needs_class", file=self.name)
            raise self._fault("contestant_closed" if status is None else "contestant_crashed", status=status)
        self._answered = True
        return line

    def _exchange(self, request: bytes) -> bytes:
        """The next line that is not blank, or nothing if the output has ended."""
        with suppress(OSError):  # it has gone, but may have said why
            self._input.write(request)
            self._input.flush()
        while (line := self._output.readline(MAX_ANSWER_BYTES)).isspace() or line == COMPILING:
            self._compiling |= line == COMPILING
        return line

    def _move_in(self, line: bytes) -> object:
        text = line.decode("utf-8-sig", "replace").strip()
        try:
            answer = json.loads(text)
        except (ValueError, RecursionError):
            answer = None
        match answer:
            case {"move": move}:
                return move
            case {"error": str(cause)}:
                printable = "".join(letter if letter.isprintable() else " " for letter in cause[:_MAX_CAUSE])
                raise self._fault("contestant_failed", cause=printable)
        raise self._fault("contestant_garbled", text=quoted(text))

    def _close_input(self) -> None:
        with suppress(OSError):
            self._input.close()

    def _exit_status(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_SECONDS)
        return self._process.returncode

    def _fault(self, code: str, **params: object) -> ContestantError:
        fault = ContestantError(code, name=repr(self.name), **params)
        fault.spec, fault.request = self.name, self._request
        return fault
