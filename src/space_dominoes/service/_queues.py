"""Waiting for a lane of workers. Clients take turns, so that one who asks much delays the others little."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Protocol, TypeVar

from space_dominoes.service.host import Lane, Progress, Workers
from space_dominoes.tables.errors import RefusalError

T = TypeVar("T")

PLACES: dict[Lane, int] = {"hints": 16, "reviews": 16, "large": 16, "small": 1000}
"""For each client. A queue as a whole has twice as many."""


class Run(Protocol):
    async def __call__(
        self, work: Callable[..., T], /, *arguments: object, progress: Progress | None = None
    ) -> T: ...


class Queue:
    def __init__(self, workers: Workers, lane: Lane) -> None:
        self._workers = workers
        self._lane: Lane = lane
        self._waiting: Counter[str] = Counter()
        self._own_turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._turn = asyncio.Lock()

    async def run(
        self, client: str, work: Callable[..., T], *arguments: object, progress: Progress | None = None
    ) -> T:
        async with self.turn(client) as run:
            return await run(work, *arguments, progress=progress)

    @asynccontextmanager
    async def turn(self, client: str) -> AsyncIterator[Run]:
        """For work that has something to gather first."""
        places = PLACES[self._lane]
        if self._waiting[client] >= places or self._waiting.total() >= 2 * places:
            raise RefusalError("busy" if self._lane == "large" else "coach_busy")
        self._waiting[client] += 1
        try:
            async with self._own_turns[client], self._turn:
                yield partial(self._workers.run, self._lane)
        finally:
            self._waiting[client] -= 1
            if not self._waiting[client]:
                del self._waiting[client], self._own_turns[client]
