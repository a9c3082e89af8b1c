"""The application: the service's routes, the server's own, the page's files, and the guard around them."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing
from functools import cache, partial
from pathlib import Path

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute

from space_dominoes.server._endpoints import follow_table, service_endpoint
from space_dominoes.server._guard import Guard
from space_dominoes.server._metrics import Prometheus
from space_dominoes.server._openapi import describe
from space_dominoes.server._page import page_routes, site_routes
from space_dominoes.server._push import WebPush
from space_dominoes.server._server_routes import server_endpoints
from space_dominoes.server._workers import ServerWorkers
from space_dominoes.server.addresses import Addresses
from space_dominoes.server.ports import fingerprint
from space_dominoes.service import Service
from space_dominoes.service.calls import refusal
from space_dominoes.service.host import Clock, ClubHost
from space_dominoes.service.routes import ROUTES, SOCKET
from space_dominoes.storage import SqlLog
from space_dominoes.tables.errors import RefusalError


def create_app(
    addresses: Addresses,
    database: str,
    *,
    rate_limit: bool,
    keep_seconds: float,
    site: Path | None,
    password: str | None,
    show_metrics: bool,
    while_serving: Callable[[], AbstractAsyncContextManager[None]],
) -> Starlette:
    metrics, workers = Prometheus(), ServerWorkers()
    log = SqlLog(database, metrics)
    service = Service(
        log,
        workers,
        Clock(),
        metrics,
        rate_limit=rate_limit,
        keep_seconds=keep_seconds,
        password=password,
        club_host=ClubHost(log, WebPush(addresses.public_url)),
    )
    api = [service_endpoint(service, route) for route in ROUTES]
    api += server_endpoints(log, service.limiter, addresses, fingerprint(database))
    description = cache(partial(describe, api))

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        with closing(workers):
            async with service.running(), while_serving():
                yield
        await log.close()

    app = Starlette(
        routes=[
            *(Route(each.path, each.answer, methods=[each.method]) for each in api),
            WebSocketRoute(SOCKET, partial(follow_table, service)),
            Route("/api/openapi.json", lambda _: JSONResponse(description())),
            *([Route("/metrics", _metrics)] if show_metrics else []),
            *(site_routes(site) if site else page_routes()),
        ],
        middleware=[Middleware(Guard, addresses), Middleware(GZipMiddleware, compresslevel=6)],
        exception_handlers={HTTPException: _unrouted},
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False
    return app


async def _metrics(_: Request) -> Response:
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


async def _unrouted(_: Request, error: Exception) -> Response:
    """Starlette's own refusals, in the service's shape."""
    assert isinstance(error, HTTPException)
    answer = Response(*refusal(RefusalError("wrong_method" if error.status_code == 405 else "not_found")))
    answer.headers.update(error.headers or {})
    return answer
