"""What the service needs from its host."""

import asyncio
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from space_dominoes.clubs.events import Subscription
from space_dominoes.tables.entries import Checkpoint, Entry, Row
from space_dominoes.tables.summary import Summary

T = TypeVar("T")

News = Sequence[Any]
"""A kind and its details, as JSON, for the other services on the same log. A log itself sends two kinds:
`["stored", table_id, version]` after an append elsewhere, and `["reconnected"]` if news may be lost."""

PUSH_KEY = "push-key"
"""Where in the log a server keeps its own key. It is never removed."""

Lane = Literal["bots", "hints", "reviews", "small", "large"]
"""The first three need NumPy and the kernels. The others are plain Python: milliseconds, or seconds."""

Progress = Callable[[int, int], None]
"""Told how much is done, and of how much."""


class VersionTakenError(Exception):
    """Another service stored this version of the table first."""


class Log(Protocol):
    """Every table's events. A log that cannot do what it is asked raises `RefusalError`."""

    async def append(self, entry: Entry) -> None:
        """Return once all of the entry is safely stored. Raises `VersionTakenError`, having stored none."""

    async def rows(self, table_id: str, after: int, until: int | None = None) -> list[Row]:
        """In order: those above the version `after`, up to and including `until`."""

    async def checkpoints(self, table_id: str, match: int, round: int, limit: int) -> list[Checkpoint]:
        """In order: that round's and those that follow, into later matches too."""

    async def last_checkpoint(self, table_id: str) -> Checkpoint | None: ...

    async def remove_abandoned(self, before: float) -> list[str]:
        """Remove some of the tables with no event since `before`, and name them. A club's are kept."""

    async def ping(self) -> None: ...

    async def tell(self, news: Iterable[News]) -> None: ...

    def listen(self, hear: Callable[[Sequence[News]], None]) -> None:
        """From now on, call `hear` on the event loop with what the others tell."""


class ClubGames(Protocol):
    """The latest summary that the log was given of each club's game."""

    async def unsettled(self, club_id: str) -> list[Summary]: ...

    async def settle(self, table_ids: Sequence[str]) -> None:
        """These have ended, and their club has their results."""

    async def take_reminders(self, now: float) -> tuple[list[Summary], float | None]:
        """Some games whose `remind_at` has come, each given to one caller only; and the next such time."""

    async def rewrite(self, club_id: str, keys: Sequence[str], old: str, new: str) -> None:
        """Replace a text in all that is stored of a club's games, and under these other keys of the log."""


class Push(Protocol):
    """Web Push. A key is the server's private one, as text."""

    def new_key(self) -> str: ...

    def public_key(self, key: str) -> str: ...

    async def send(self, key: str, subscription: Subscription, topic: str, message: bytes) -> bool:
        """False if the subscription is dead. It replaces a message of its `topic` that is on its way."""


class ClubHost(NamedTuple):
    """What clubs need besides. Only a server has it."""

    games: ClubGames
    push: Push


class Workers(Protocol):
    async def run(
        self, lane: Lane, work: Callable[..., T], *arguments: object, progress: Progress | None = None
    ) -> T:
        """Call `work` where it cannot hold up a move. It, its arguments and its result can be pickled.

        With `progress`, `work` gets one more argument: a `Progress` whose reports are passed on.
        A `RefusalError` means that the work may succeed later.
        """


class Line(Protocol):
    """A socket. Both calls raise `ConnectionError` once it is closed."""

    async def receive(self) -> bytes: ...

    async def send(self, text: str) -> None: ...


class Metrics:
    """Keeps nothing. A host that reports figures overrides this."""

    def count(self, name: Literal["tables_created", "moves", "bot_failures"], amount: int = 1) -> None:
        pass

    def gauge(self, name: Literal["live_tables", "sockets"], read: Callable[[], int]) -> None:
        pass


class Clock:
    """The system's time. Tests hand over one that they move themselves."""

    def now(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
