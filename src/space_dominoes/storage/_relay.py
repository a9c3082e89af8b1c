"""News between the server processes that share a PostgreSQL database, by LISTEN and NOTIFY.

A process that is alone tells nothing, and lets an idle connection stay closed. So a database that sleeps
when it is idle, and bills for the rest, can sleep.
"""

import math
import secrets
import threading
import time
from collections.abc import Callable, Sequence

import msgspec
import sqlalchemy as sa

from space_dominoes.service import diagnostics
from space_dominoes.service.host import News
from space_dominoes.storage._database import POSTGRES_TIMEOUTS

CHANNEL = "space_dominoes"
_NOTIFY = sa.text(f"SELECT pg_notify('{CHANNEL}', unnest(CAST(:payloads AS text[])))")
_NEWS_A_PAYLOAD = 64  # each is under 120 bytes, and PostgreSQL refuses 8,000
_RETRY_SECONDS = 0.5
IDLE_SECONDS = 30.0
_GREETING_SECONDS = 2.0
"""How long the others have to answer a process that says it is there."""


class Relay:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._origin = secrets.token_hex(8)
        self._closed = threading.Event()
        self._listener: threading.Thread | None = None
        self._others: set[str] = set()
        self._greeted_at = math.inf
        self._used, self._used_at = threading.Event(), time.monotonic()

    @property
    def is_alone(self) -> bool:
        return not self._others and time.monotonic() - self._greeted_at > _GREETING_SECONDS

    def note_use(self) -> None:
        self._used_at = time.monotonic()
        self._used.set()

    def tell(self, connection: sa.Connection, news: Sequence[News]) -> None:
        connection.execute(_NOTIFY, {"payloads": self.payloads(news)})

    def listen(self, hear: Callable[[Sequence[News]], object]) -> None:
        """Call `hear` from a thread with the others' news, and with "reconnected" if some may be lost."""
        self._listener = threading.Thread(
            target=self._keep_listening, args=(hear,), name="relay", daemon=True
        )
        self._listener.start()

    def close(self) -> None:
        self._closed.set()
        self._used.set()
        if self._listener:
            self._listener.join(timeout=2)

    def _keep_listening(self, hear: Callable[[Sequence[News]], object]) -> None:
        import psycopg  # slow to import, and SQLite does without it

        _, options = self._engine.dialect.create_connect_args(self._engine.url)
        while not self._closed.is_set():
            try:
                with psycopg.connect(**{**POSTGRES_TIMEOUTS, **options}, autocommit=True) as connection:
                    connection.execute(f"LISTEN {CHANNEL}")
                    greeting = f"NOTIFY {CHANNEL}, '{self._origin} []'"
                    connection.execute(greeting)
                    self._greeted_at = min(self._greeted_at, time.monotonic())
                    hear([["reconnected"]])
                    while not self._closed.is_set():
                        for notice in [*connection.notifies(timeout=_RETRY_SECONDS, stop_after=1)]:
                            origin, _, news = notice.payload.partition(" ")
                            if origin == self._origin:
                                continue
                            if origin not in self._others:
                                self._others.add(origin)
                                connection.execute(greeting)
                            hear(msgspec.json.decode(news))
            except psycopg.Error as error:
                diagnostics.debug("relay_failed", cause=str(error).partition("\n")[0])
                self._engine.dispose()  # the pool's connections went the same way
                self._used.clear()
                if (
                    self.is_alone
                    and time.monotonic() - self._used_at > IDLE_SECONDS
                    and not self._closed.is_set()
                ):
                    self._used.wait()
                else:
                    self._closed.wait(_RETRY_SECONDS)

    def payloads(self, news: Sequence[News]) -> list[str]:
        parts = (news[start : start + _NEWS_A_PAYLOAD] for start in range(0, len(news), _NEWS_A_PAYLOAD))
        return [f"{self._origin} {msgspec.json.encode(part).decode()}" for part in parts]
