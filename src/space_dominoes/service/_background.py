"""Work that nobody waits for."""

import asyncio
from collections.abc import Awaitable, Callable

from space_dominoes.service import diagnostics
from space_dominoes.tables.errors import RefusalError
from space_dominoes.tables.secrets import abridged


class Background:
    def __init__(self) -> None:
        self._under_way: dict[tuple[str, str], asyncio.Task[None]] = {}

    def begin(self, task: str, work: Callable[[], Awaitable[object]], table_id: str = "") -> None:
        """Do `work`, unless that task is already under way for that table."""

        async def attempt() -> None:
            try:
                await work()
            except RefusalError:
                pass  # whoever refused has reported it, and a later tick tries again
            except Exception:
                diagnostics.exception("task_failed", task=task, table=abridged(table_id))
            finally:
                del self._under_way[task, table_id]

        if (task, table_id) not in self._under_way:
            self._under_way[task, table_id] = asyncio.create_task(attempt())

    async def cancel(self) -> None:
        tasks = list(self._under_way.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
