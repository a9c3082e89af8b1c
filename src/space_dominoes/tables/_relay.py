"""News between the server processes that share a PostgreSQL database, by LISTEN and NOTIFY."""

import json
import secrets
import threading
from collections.abc import Callable, Iterator
from typing import Any

import sqlalchemy as sa

from space_dominoes.tables import _logger as logger
from space_dominoes.tables._database import POSTGRES_TIMEOUTS

News = list[Any]
"""A kind, then its details, as JSON."""

_CHANNEL = "space_dominoes"
_NOTIFY = sa.select(sa.func.pg_notify(_CHANNEL, sa.bindparam("payload")))
_PAYLOAD_BYTES = 7900  # PostgreSQL refuses 8000
_RETRY_SECONDS = 0.5


class Relay:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._origin = secrets.token_hex(8)
        self._closed = threading.Event()
        self._listener: threading.Thread | None = None

    def tell(self, connection: sa.Connection, news: list[News]) -> None:
        """Tell the other processes, if and when the connection's transaction commits."""
        for payload in self._payloads(news):
            connection.execute(_NOTIFY, {"payload": payload})

    def listen(self, hear: Callable[[list[News]], object]) -> None:
        """Call `hear` from a thread with the others' news, and with "reconnected" if some may be lost."""
        self._listener = threading.Thread(
            target=self._keep_listening, args=(hear,), name="relay", daemon=True
        )
        self._listener.start()

    def close(self) -> None:
        self._closed.set()
        if self._listener:
            self._listener.join(timeout=2)

    def _keep_listening(self, hear: Callable[[list[News]], object]) -> None:
        import psycopg  # slow to import, and SQLite does without it

        _, options = self._engine.dialect.create_connect_args(self._engine.url)
        while not self._closed.is_set():
            try:
                with psycopg.connect(**{**POSTGRES_TIMEOUTS, **options}, autocommit=True) as connection:
                    connection.execute(f"LISTEN {_CHANNEL}")
                    hear([["reconnected"]])
                    while not self._closed.is_set():
                        for notice in connection.notifies(timeout=_RETRY_SECONDS):
                            origin, _, news = notice.payload.partition(" ")
                            if origin != self._origin:
                                hear(json.loads(news))
            except psycopg.Error as error:
                logger.debug("relay_failed", cause=str(error).partition("\n")[0])
                self._engine.dispose()  # the pool's connections went the same way
                self._closed.wait(_RETRY_SECONDS)

    def _payloads(self, news: list[News]) -> Iterator[str]:
        payload = f"{self._origin} {json.dumps(news, separators=(',', ':'))}"
        if len(payload) <= _PAYLOAD_BYTES:
            yield payload
        else:
            half = len(news) // 2
            yield from self._payloads(news[:half])
            yield from self._payloads(news[half:])
