"""The stored log, for the event loop: reads on a few threads, and writes that share their commits."""

import asyncio
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from space_dominoes.tables._database import READERS
from space_dominoes.tables._errors import TableError
from space_dominoes.tables._relay import News
from space_dominoes.tables._store import Entry, Store, VersionTakenError

T = TypeVar("T")

ANSWER_SECONDS = 10.0
_COMMIT_GAP_SECONDS = 0.01  # a commit costs as much as a move, so a busy server makes few


async def _in_time(answer: asyncio.Future[T]) -> T:
    """A database that has frozen is as far away as one that has stopped."""
    try:
        async with asyncio.timeout(ANSWER_SECONDS):
            return await answer
    except TimeoutError:
        raise TableError("try_again") from None


class Log:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._readers = ThreadPoolExecutor(READERS, thread_name_prefix="read")
        self._archivist = ThreadPoolExecutor(1, thread_name_prefix="past")
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="write")
        self._waiting: list[tuple[Entry, asyncio.Future[Exception | None]]] = []
        self._flushing: asyncio.Task[None] | None = None
        self._next_commit = 0.0

    async def read(self, work: Callable[[Store], T]) -> T:
        return await _in_time(asyncio.wrap_future(self._readers.submit(work, self.store)))

    async def read_at_length(self, work: Callable[[Store], T]) -> T:
        """Long reads queue for one thread, so that live tables never wait behind them."""
        return await _in_time(asyncio.wrap_future(self._archivist.submit(work, self.store)))

    async def append(self, entry: Entry) -> None:
        """Return once the entry is on disk.

        Entries that arrive during or just after a commit go into the next one together, so a lone move
        waits for nothing, and under load one sync of the disk serves many.
        """
        stored: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((entry, stored))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        if failure := await _in_time(stored):
            raise failure

    async def tell(self, news: list[News]) -> None:
        if news and self.store.relay:
            await self.read(lambda store: store.tell(news))

    async def remove_abandoned(self, before: float) -> list[str]:
        return await asyncio.wrap_future(self._writer.submit(self.store.remove_abandoned, before))

    async def close(self) -> None:
        if self._flushing:
            await self._flushing
        for threads in (self._writer, self._readers, self._archivist):
            threads.shutdown(cancel_futures=True)
        self.store.close()

    async def _flush(self) -> None:
        while self._waiting:
            if (gap := self._next_commit - time.monotonic()) > 0:
                await asyncio.sleep(gap)
            batch, self._waiting = self._waiting, []
            self._next_commit = time.monotonic() + _COMMIT_GAP_SECONDS * (len(batch) > 1)
            entries = [entry for entry, _ in batch]
            failures = await asyncio.wrap_future(self._writer.submit(self._commit, entries))
            for (_, stored), failure in zip(batch, failures, strict=True):
                if not stored.cancelled():
                    stored.set_result(failure)

    def _commit(self, entries: Sequence[Entry]) -> list[Exception | None]:
        try:
            self.store.append(entries)
        except VersionTakenError as taken:
            if len(entries) == 1:
                return [taken]
            half = len(entries) // 2
            return self._commit(entries[:half]) + self._commit(entries[half:])
        except Exception as failure:
            return [failure] * len(entries)
        return [None] * len(entries)
