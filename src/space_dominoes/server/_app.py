"""The application: the routes, the page's files, and the guard around them."""

from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel

from space_dominoes.server import _server_routes, _socket, _study, _table_routes
from space_dominoes.server._addresses import Addresses
from space_dominoes.server._guard import Guard
from space_dominoes.server._limits import Limiter
from space_dominoes.server._page import serve_page
from space_dominoes.server._refusals import handle_errors
from space_dominoes.tables._hall import Hall


class Error(BaseModel):
    code: str
    params: dict[str, Any]
    message: str


def create_app(hall: Hall, addresses: Addresses, limiter: Limiter, fingerprint: str) -> FastAPI:
    app = FastAPI(
        title="Space Dominoes",
        version="1",
        lifespan=lambda _: hall.open(),
        openapi_url="/api/openapi.json",
        docs_url=None,  # those pages load their scripts from a CDN
        redoc_url=None,
        redirect_slashes=False,
        telemetry={
            "tracing": False,
            "metrics": False,
            "logs": False,
        },  # it would export paths, with their ids
        responses={"4XX": {"model": Error}, 503: {"model": Error}},
    )
    app.state.hall, app.state.addresses = hall, addresses
    app.state.limiter, app.state.fingerprint = limiter, fingerprint
    handle_errors(app)
    for module in (_table_routes, _socket, _server_routes, _study):
        app.include_router(module.router)
    serve_page(app)
    app.add_middleware(Guard, addresses=addresses)
    return app
