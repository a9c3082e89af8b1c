"""Work that nobody waits for."""

import asyncio
from collections.abc import Awaitable, Callable

from space_dominoes.tables import _logger as logger
from space_dominoes.tables._errors import TableError
from space_dominoes.tables._secrets import for_logs


class Chores:
    def __init__(self) -> None:
        self._under_way: dict[tuple[str, str], asyncio.Task[None]] = {}

    def begin(self, chore: str, work: Callable[[], Awaitable[object]], table_id: str = "") -> None:
        """Do `work` in the background, unless that chore is already under way for that table."""

        async def attempt() -> None:
            try:
                await work()
            except TableError:
                pass  # the store has logged it, and a later tick tries again
            except Exception:
                logger.exception("chore_failed", chore=chore, table=for_logs(table_id))
            finally:
                del self._under_way[chore, table_id]

        if (chore, table_id) not in self._under_way:
            self._under_way[chore, table_id] = asyncio.create_task(attempt())

    async def cancel(self) -> None:
        tasks = list(self._under_way.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
