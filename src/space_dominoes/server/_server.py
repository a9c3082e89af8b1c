"""Running the application under uvicorn, until it is told to stop."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress

import uvicorn

from space_dominoes.server._addresses import Addresses
from space_dominoes.server._app import create_app
from space_dominoes.server._limits import FRAME_BYTES, Limiter
from space_dominoes.server._ports import fingerprint, listen
from space_dominoes.server._protocols import BoundedHttp, BoundedSocket
from space_dominoes.tables import _logger as logger
from space_dominoes.tables._database import open_database
from space_dominoes.tables._hall import Hall
from space_dominoes.tables._store import Store

_PING_SECONDS = 10.0
_KEEP_ALIVE_SECONDS = 75  # longer than proxies keep theirs, so that no request meets a closing connection
_SHUTDOWN_SECONDS = 5
# By Python's defaults, a busy server would stop every second to walk all its sockets and tables.
_GC_THRESHOLDS = (2000, 5, 200)
_DAY = 24 * 3600


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_start: Callable[[], Awaitable[None]]) -> None:
        super().__init__(config)
        self._on_start = on_start

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        await self._on_start()

    async def listen_on(self, host: str, port: int) -> None:
        """Serve on one more address, with the same connections' state and the same shutdown."""
        self.servers.append(
            await asyncio.get_running_loop().create_server(
                lambda: BoundedHttp(self.config, self.server_state, self.lifespan.state),
                sock=listen(host, port),
            )
        )


def run_server(
    listener: socket.socket,
    addresses: Addresses,
    database: str,
    *,
    rate_limit: bool,
    keep_days: int,
    on_start: Callable[[], Awaitable[None]],
) -> None:
    hall = Hall(Store(open_database(database)), keep_seconds=keep_days * _DAY)
    config = uvicorn.Config(
        create_app(hall, addresses, Limiter(enabled=rate_limit), fingerprint(database)),
        http=BoundedHttp,
        ws=BoundedSocket,
        ws_max_size=FRAME_BYTES,
        ws_ping_interval=_PING_SECONDS,
        ws_ping_timeout=_PING_SECONDS,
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
        logger.info("started", host=addresses.host, port=addresses.port)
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
        logger.info("stopped")


def allow_many_sockets() -> None:
    """The usual soft limit of 1,024 open files is about 250 tables."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            most = 10_240 if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
