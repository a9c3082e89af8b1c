"""News between the server processes that share a PostgreSQL database, by LISTEN and NOTIFY."""

import secrets
import threading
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


class Relay:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._origin = secrets.token_hex(8)
        self._closed = threading.Event()
        self._listener: threading.Thread | None = None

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
        if self._listener:
            self._listener.join(timeout=2)

    def _keep_listening(self, hear: Callable[[Sequence[News]], object]) -> None:
        import psycopg  # slow to import, and SQLite does without it

        _, options = self._engine.dialect.create_connect_args(self._engine.url)
        while not self._closed.is_set():
            try:
                with psycopg.connect(**{**POSTGRES_TIMEOUTS, **options}, autocommit=True) as connection:
                    connection.execute(f"LISTEN {CHANNEL}")
                    hear([["reconnected"]])
                    while not self._closed.is_set():
                        for notice in connection.notifies(timeout=_RETRY_SECONDS):
                            origin, _, news = notice.payload.partition(" ")
                            if origin != self._origin:
                                hear(msgspec.json.decode(news))
            except psycopg.Error as error:
                diagnostics.debug("relay_failed", cause=str(error).partition("\n")[0])
                self._engine.dispose()  # the pool's connections went the same way
                self._closed.wait(_RETRY_SECONDS)

    def payloads(self, news: Sequence[News]) -> list[str]:
        parts = (news[start : start + _NEWS_A_PAYLOAD] for start in range(0, len(news), _NEWS_A_PAYLOAD))
        return [f"{self._origin} {msgspec.json.encode(part).decode()}" for part in parts]
