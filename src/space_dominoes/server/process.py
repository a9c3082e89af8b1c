"""Running the application under uvicorn, until it is told to stop."""

import asyncio
import gc
import os
import signal
import socket
import sys
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Literal, cast

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from space_dominoes.server._app import create_app
from space_dominoes.server._guard import HEADER_BYTES
from space_dominoes.server.addresses import Addresses
from space_dominoes.server.ports import listen
from space_dominoes.service import diagnostics

_PING_SECONDS, _PONG_SECONDS = 30.0, 10.0
KEEP_ALIVE_SECONDS = 130
"""Longer than proxies keep theirs (Caddy 120, nginx 60), so that no request meets a closing connection."""
_FRAME_BYTES = 1024
_SHUTDOWN_SECONDS, _LAST_SECONDS = 5, 3
# Moves leave almost no cycles, yet by Python's defaults a busy server would stop several times a second to
# walk the newest state of every table.
_GC_THRESHOLDS = (100_000, 5, 10)
_DAY = 24 * 3600


class _Socket(WebSocketsSansIOProtocol):
    """Drops a client that has stopped reading, for which the answers to its pings would pile up.

    It overrides only what every `asyncio.Protocol` has, and reads none of uvicorn's fields.
    """

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.__transport = cast(asyncio.WriteTransport, transport)
        super().connection_made(transport)

    def pause_writing(self) -> None:
        self.__transport.abort()


def _server(app: ASGIApp, addresses: Addresses, lifespan: Literal["on", "off"]) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        lifespan=lifespan,
        http="h11",  # httptools would buffer a header of any length
        h11_max_incomplete_event_size=2 * HEADER_BYTES,  # the guard gives its reason to a smaller excess
        ws=_Socket,
        ws_max_size=_FRAME_BYTES,
        ws_ping_interval=_PING_SECONDS,
        ws_ping_timeout=_PONG_SECONDS,
        ws_per_message_deflate=False,  # its buffers would be most of a socket's memory
        proxy_headers=bool(addresses.proxies),
        forwarded_allow_ips=list(addresses.proxies),
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        server_header=False,
        access_log=False,
        log_config=None,
    )
    return uvicorn.Server(config)


def _give_up() -> None:
    diagnostics.warning("stopped_without_database")
    os._exit(0)


def run_server(
    listener: socket.socket,
    addresses: Addresses,
    database: str,
    *,
    rate_limit: bool,
    keep_days: int,
    site: Path | None,
    password: str | None,
    show_metrics: bool,
    on_start: Callable[[], Awaitable[None]],
) -> None:
    @asynccontextmanager
    async def while_serving() -> AsyncIterator[None]:
        diagnostics.info("started", host=addresses.host, port=addresses.port)
        gc.freeze()  # or each full collection would stop the tables to walk every imported module
        gc.set_threshold(*_GC_THRESHOLDS)
        gc.enable()
        await on_start()
        yield
        # A thread that waits on a frozen database cannot be stopped. Nothing acknowledged depends on it.
        deadline = threading.Timer(_LAST_SECONDS, _give_up)
        deadline.daemon = True
        deadline.start()

    async def listen_on(host: str) -> None:
        """A server for one more address. It passes a signal to stop on to the one that began before it."""
        server = _server(app, addresses, lifespan="off")
        others.append(asyncio.create_task(server.serve([listen(host, addresses.port)])))

    app = create_app(
        addresses,
        database,
        rate_limit=rate_limit,
        keep_seconds=keep_days * _DAY,
        site=site,
        password=password,
        show_metrics=show_metrics,
        while_serving=while_serving,
    )
    others: list[asyncio.Task[None]] = []
    addresses.listen_on = listen_on
    allow_many_sockets()
    sys.setswitchinterval(0.001)  # a commit waits for the GIL several times, by default 5 ms each
    # After a clean shutdown uvicorn raises the signal again. Being told to stop is no failure.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    try:
        _server(app, addresses, lifespan="on").run([listener])
    finally:
        diagnostics.info("stopped")


def allow_many_sockets() -> None:
    """The usual soft limit of 1,024 open files is about 250 tables."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            most = 10_240 if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
