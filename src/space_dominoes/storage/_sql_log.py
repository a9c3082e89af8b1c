"""The store for the event loop: reads on a few threads, and writes that share their commits."""

import asyncio
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from space_dominoes.service.host import News, VersionTakenError
from space_dominoes.storage import _club_games
from space_dominoes.storage._database import READERS, open_database, reserve
from space_dominoes.storage._store import Meter, Store
from space_dominoes.tables.entries import Checkpoint, Entry, Row
from space_dominoes.tables.errors import RefusalError
from space_dominoes.tables.summary import Summary

T = TypeVar("T")
_Waiting = tuple[Entry, asyncio.Future[Exception | None]]

_ANSWER_SECONDS = 10.0
_COMMIT_GAP_SECONDS = 0.025  # a commit costs several moves, so a busy server makes few


class SqlLog:
    def __init__(
        self, address: str, meter: Meter | None = None, answer_seconds: float = _ANSWER_SECONDS
    ) -> None:
        self._reservation = reserve(address)
        self._store = Store(open_database(address), meter or Meter())
        self._answer_seconds = answer_seconds
        self._readers = ThreadPoolExecutor(READERS, thread_name_prefix="read")
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="write")
        self._waiting: list[_Waiting] = []
        self._flushing: asyncio.Task[None] | None = None
        self._last_commit: tuple[float, set[str]] = (0.0, set())
        self._hear: Callable[[Sequence[News]], object] = lambda news: None

    async def append(self, entry: Entry) -> None:
        """Entries that arrive during or just after a commit go into the next one together, so a lone table
        waits for nothing, and under load one sync of the disk serves many."""
        stored: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((entry, stored))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        if failure := await stored:
            raise failure

    async def rows(self, table_id: str, after: int, until: int | None = None) -> list[Row]:
        return await self._in_time(self._readers, self._store.rows, table_id, after, until)

    async def checkpoints(self, table_id: str, match: int, round: int, limit: int) -> list[Checkpoint]:
        return await self._in_time(self._readers, self._store.checkpoints, table_id, match, round, limit)

    async def last_checkpoint(self, table_id: str) -> Checkpoint | None:
        return await self._in_time(self._readers, self._store.last_checkpoint, table_id)

    async def remove_abandoned(self, before: float) -> list[str]:
        return await asyncio.wrap_future(self._writer.submit(self._store.remove_abandoned, before))

    async def unsettled(self, club_id: str) -> list[Summary]:
        return await self._in_time(self._readers, _club_games.unsettled, self._store, club_id)

    async def settle(self, table_ids: Sequence[str]) -> None:
        await self._in_time(self._writer, _club_games.settle, self._store, table_ids)

    async def take_reminders(self, now: float) -> tuple[list[Summary], float | None]:
        return await self._in_time(self._writer, _club_games.take_reminders, self._store, now)

    async def rewrite(self, club_id: str, keys: Sequence[str], old: str, new: str) -> None:
        await self._in_time(self._writer, _club_games.rewrite, self._store, club_id, keys, old, new)

    async def ping(self) -> None:
        await self._in_time(self._readers, self._store.ping)

    async def tell(self, news: Iterable[News]) -> None:
        if self._store.relay and not self._store.relay.is_alone and (batch := list(news)):
            await self._in_time(self._readers, self._store.tell, batch)

    def listen(self, hear: Callable[[Sequence[News]], None]) -> None:
        loop = asyncio.get_running_loop()
        self._hear = lambda news: loop.is_closed() or loop.call_soon_threadsafe(hear, news)
        if self._store.relay:
            self._store.relay.listen(self._hear)

    async def close(self) -> None:
        if self._flushing:
            await self._flushing
        for threads in (self._writer, self._readers):
            threads.shutdown(cancel_futures=True)
        self._store.close()
        self._reservation.close()

    async def _in_time(self, threads: ThreadPoolExecutor, work: Callable[..., T], *arguments: object) -> T:
        """A database that has frozen is as far away as one that has stopped."""
        try:
            async with asyncio.timeout(self._answer_seconds):
                return await asyncio.wrap_future(threads.submit(work, *arguments))
        except TimeoutError:
            raise RefusalError("try_again") from None

    async def _flush(self) -> None:
        while self._waiting:
            began, tables = self._last_commit
            gap = began + _COMMIT_GAP_SECONDS - time.monotonic()
            if gap > 0 and tables != {entry.table_id for entry, _ in self._waiting}:
                await asyncio.sleep(gap)
            batch, self._waiting = self._waiting, []
            entries = [entry for entry, _ in batch]
            self._last_commit = time.monotonic(), {entry.table_id for entry in entries}
            try:
                failures = await self._in_time(self._writer, self._commit, entries)
            except RefusalError as silence:
                batch, self._waiting = batch + self._waiting, []
                failures = [silence] * len(batch)
                # The commit may yet succeed. This waits behind it, and has the tables look.
                self._writer.submit(self._hear, [("stored", e.table_id, e.rows[-1].version) for e in entries])
            for (_, stored), failure in zip(batch, failures, strict=True):
                if not stored.cancelled():
                    stored.set_result(failure)

    def _commit(self, entries: Sequence[Entry]) -> list[Exception | None]:
        try:
            self._store.append(entries)
        except VersionTakenError as taken:
            if len(entries) == 1:
                return [taken]
            half = len(entries) // 2
            return self._commit(entries[:half]) + self._commit(entries[half:])
        except Exception as failure:
            return [failure] * len(entries)
        return [None] * len(entries)
