"""The service's workers. Long work has processes of its own: on a thread it would take the GIL from moves."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, MutableSequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from space_dominoes.service.host import Lane, Progress

T = TypeVar("T")

_NICENESS = 5
_IDLE_SECONDS = 600.0
"""A process with nothing to do for this long gives its memory back."""
_PROGRESS_SECONDS = 0.1
_SPAWN = multiprocessing.get_context(
    "spawn"
)  # a fork would copy the server's threads' locks, and its sockets

_progress: MutableSequence[int] = [0, 0]
"""In a worker's process, memory that it shares with the server."""


class ServerWorkers:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "small")
        players = _Process()  # a hint costs what a bot's turn does, and needs the same code
        self._processes = {"bots": players, "hints": players, "reviews": _Process(), "large": _Process()}

    async def run(
        self, lane: Lane, work: Callable[..., T], *arguments: object, progress: Progress | None = None
    ) -> T:
        if lane == "small":
            return await asyncio.wrap_future(self._thread.submit(work, *arguments))
        try:
            return await self._processes[lane].run(work, arguments, progress)
        except BrokenProcessPool:  # killed, perhaps for memory while it did other work
            return await self._processes[lane].run(work, arguments, progress)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        for child in multiprocessing.active_children():
            child.kill()


class _Process:
    """Started when it is first needed."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._progress: Any = None
        self._jobs = 0
        self._retirement: asyncio.TimerHandle | None = None

    async def run(
        self, work: Callable[..., T], arguments: tuple[object, ...], progress: Progress | None
    ) -> T:
        if self._pool is None:
            self._progress = _SPAWN.RawArray("q", 2)
            self._pool = ProcessPoolExecutor(1, _SPAWN, _begin, (self._progress,))
        if self._retirement:
            self._retirement.cancel()
        pool, self._jobs = self._pool, self._jobs + 1
        try:
            if progress is None:
                return await asyncio.wrap_future(pool.submit(work, *arguments))
            self._progress[:] = 0, 1
            done = asyncio.wrap_future(pool.submit(work, *arguments, _report))
            while not (await asyncio.wait([done], timeout=_PROGRESS_SECONDS))[0]:
                progress(*self._progress)
            return done.result()
        except BrokenProcessPool:
            if self._pool is pool:
                self._retire()
            raise
        finally:
            self._jobs -= 1
            if not self._jobs:
                self._retirement = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self._retire)

    def _retire(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False)
        self._pool = None


def _begin(progress: MutableSequence[int]) -> None:
    global _progress
    _progress = progress
    signal.signal(
        signal.SIGINT, signal.SIG_IGN
    )  # Ctrl-C reaches the whole group, and is the server's to act on
    if sys.platform != "win32":
        os.nice(_NICENESS)
    threading.Thread(target=_end_with_server, daemon=True).start()


def _end_with_server() -> None:
    server = multiprocessing.parent_process()
    assert server is not None
    server.join()
    os._exit(1)


def _report(done: int, total: int) -> None:
    _progress[:] = done, total
