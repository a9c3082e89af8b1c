"""The log of events in IndexedDB, which all the tabs of one browser share."""

import asyncio
import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from space_dominoes.browser._bridge import Bridge
from space_dominoes.service import diagnostics
from space_dominoes.service.host import News, VersionTakenError
from space_dominoes.service.wire import encode
from space_dominoes.tables.entries import Checkpoint, Entry, Row
from space_dominoes.tables.errors import RefusalError


class BrowserLog:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge

    async def append(self, entry: Entry) -> None:
        await self._call("append", entry.table_id, entry.rows, entry.checkpoint)
        await self.tell([["stored", entry.table_id, entry.rows[-1].version]])

    async def rows(self, table_id: str, after: int, until: int | None = None) -> list[Row]:
        return [Row(*row) for row in await self._call("rows", table_id, after, until)]

    async def checkpoints(self, table_id: str, match: int, round: int, limit: int) -> list[Checkpoint]:
        return [Checkpoint(*each) for each in await self._call("checkpoints", table_id, match, round, limit)]

    async def last_checkpoint(self, table_id: str) -> Checkpoint | None:
        found = await self._call("lastCheckpoint", table_id)
        return Checkpoint(*found) if found else None

    async def remove_abandoned(self, before: float) -> list[str]:
        """The page knows which tables it still needs, and `page/device/pruning.js` deletes the rest."""
        return []

    async def ping(self) -> None:
        await self.last_checkpoint("")

    async def tell(self, news: Iterable[News]) -> None:
        if batch := list(news):
            self._bridge.tabs.send(encode(batch).decode())

    def listen(self, hear: Callable[[Sequence[News]], None]) -> None:
        async def pass_on() -> None:
            while text := await self._bridge.tabs.receive():
                hear(json.loads(text))

        self._listening = asyncio.create_task(pass_on())

    async def _call(self, *call: object) -> Any:
        match json.loads(await self._bridge.store(encode(call).decode())):
            case {"error": "ConstraintError"}:
                raise VersionTakenError
            case {"error": error}:
                diagnostics.warning(f"storage_failed: {error}")
                raise RefusalError("browser_full" if error == "QuotaExceededError" else "storage_refused")
            case answer:
                return answer.get("result")
