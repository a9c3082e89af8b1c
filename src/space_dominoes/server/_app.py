"""The application: the service's routes, the server's own, the page's files, and the guard around them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import cache
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from starlette.routing import Match, Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from space_dominoes.server._endpoints import Endpoint, SocketEndpoint
from space_dominoes.server._guard import Guard
from space_dominoes.server._metrics import Prometheus
from space_dominoes.server._openapi import describe_service
from space_dominoes.server._page import serve_page
from space_dominoes.server._refusals import handle_errors
from space_dominoes.server._server_routes import server_routes
from space_dominoes.server._workers import ServerWorkers
from space_dominoes.server.addresses import Addresses
from space_dominoes.server.ports import fingerprint
from space_dominoes.service import Service
from space_dominoes.service.host import Clock
from space_dominoes.service.routes import ROUTES, SOCKET
from space_dominoes.storage import SqlLog


def create_app(
    addresses: Addresses,
    database: str,
    *,
    rate_limit: bool,
    keep_seconds: float,
    site: Path | None = None,
    password: str | None = None,
) -> ASGIApp:
    metrics, workers = Prometheus(), ServerWorkers()
    log = SqlLog(database, metrics)
    service = Service(
        log, workers, Clock(), metrics, rate_limit=rate_limit, keep_seconds=keep_seconds, password=password
    )

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with closing(workers):
            async with service.running():
                yield
        await log.close()

    plain: list[Route | WebSocketRoute] = [
        *(Route(route.path, Endpoint(service, route), methods=[route.method]) for route in ROUTES),
        WebSocketRoute(SOCKET, SocketEndpoint(service)),
    ]
    app = FastAPI(
        routes=[*plain],
        lifespan=lifespan,
        openapi_url="/api/openapi.json",
        docs_url=None,  # those pages load their scripts from a CDN
        redoc_url=None,
        redirect_slashes=False,
        # It would export paths, with their ids.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )

    @cache
    def description() -> dict[str, Any]:
        described = get_openapi(title="Space Dominoes", version="1", routes=app.routes)
        describe_service(described)
        return described

    app.openapi = description  # type: ignore[method-assign]
    handle_errors(app)
    app.include_router(server_routes(log, service.limiter, addresses, fingerprint(database)))
    serve_page(app, site)

    async def past_the_middleware(scope: Scope, receive: Receive, send: Send) -> None:
        """The service's routes need none of FastAPI's, which would wrap every answer and every frame."""
        for route in plain:
            match, found = route.matches(scope)
            if match is Match.FULL:
                scope.update(found, route=route)
                return await route.app(scope, receive, send)
        return await app(scope, receive, send)

    return Guard(past_the_middleware, addresses)
