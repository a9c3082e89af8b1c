"""Running the application under uvicorn, until it is told to stop."""

import asyncio
import gc
import os
import signal
import socket
import sys
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

import uvicorn

from space_dominoes.server._app import create_app
from space_dominoes.server._protocols import FRAME_BYTES, BoundedHttp, BoundedSocket
from space_dominoes.server.addresses import Addresses
from space_dominoes.server.ports import listen
from space_dominoes.service import diagnostics

_PING_SECONDS, _PONG_SECONDS = 30.0, 10.0
_KEEP_ALIVE_SECONDS = 75  # longer than proxies keep theirs, so that no request meets a closing connection
_SHUTDOWN_SECONDS, _LAST_SECONDS = 5, 8
# Moves leave almost no cycles, yet by Python's defaults a busy server would stop several times a second to
# walk the newest state of every table.
_GC_THRESHOLDS = (100_000, 5, 10)
_DAY = 24 * 3600


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_start: Callable[[], Awaitable[None]]) -> None:
        super().__init__(config)
        self._on_start = on_start

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        await self._on_start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # A thread that waits on a frozen database cannot be stopped. Nothing acknowledged depends on it.
        deadline = threading.Timer(_LAST_SECONDS, _give_up)
        deadline.daemon = True
        deadline.start()
        await super().shutdown(sockets)

    async def listen_on(self, host: str, port: int) -> None:
        """Serve on one more address, with the same connections' state and the same shutdown."""
        self.servers.append(
            await asyncio.get_running_loop().create_server(
                lambda: BoundedHttp(self.config, self.server_state, self.lifespan.state),
                sock=listen(host, port),
            )
        )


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
    on_start: Callable[[], Awaitable[None]],
) -> None:
    config = uvicorn.Config(
        create_app(
            addresses,
            database,
            rate_limit=rate_limit,
            keep_seconds=keep_days * _DAY,
            site=site,
            password=password,
        ),
        http=BoundedHttp,
        ws=BoundedSocket,
        ws_max_size=FRAME_BYTES,
        ws_ping_interval=_PING_SECONDS,
        ws_ping_timeout=_PONG_SECONDS,
        ws_per_message_deflate=False,  # its buffers would be most of a socket's memory
        proxy_headers=bool(addresses.proxies),
        forwarded_allow_ips=list(addresses.proxies),
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        server_header=False,
        access_log=False,
        log_config=None,
    )

    async def started() -> None:
        diagnostics.info("started", host=addresses.host, port=addresses.port)
        gc.freeze()  # or each full collection would stop the tables to walk every imported module
        gc.set_threshold(*_GC_THRESHOLDS)
        gc.enable()
        await on_start()

    server = _Server(config, started)
    addresses.listen_on = lambda host: server.listen_on(host, addresses.port)
    allow_many_sockets()
    sys.setswitchinterval(0.001)  # a commit waits for the GIL several times, by default 5 ms each
    # After a clean shutdown uvicorn raises the signal again. Being told to stop is no failure.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    try:
        server.run([listener])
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
