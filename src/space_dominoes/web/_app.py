"""The application: the routes, the page's files, and the guard around them."""

import mimetypes
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import FileResponse
from starlette.staticfiles import StaticFiles

from space_dominoes import words
from space_dominoes.tables._hall import Hall
from space_dominoes.web import _scorekeeper, _server_routes, _socket, _study, _table_routes
from space_dominoes.web._addresses import Addresses
from space_dominoes.web._guard import Guard
from space_dominoes.web._limits import Limiter
from space_dominoes.web._refusals import handle_errors

STATIC = Path(__file__).with_name("static")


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
    for module in (_table_routes, _socket, _server_routes, _study, _scorekeeper):
        app.include_router(module.router)
    _serve_page(app)
    app.add_middleware(Guard, addresses=addresses)
    return app


def _serve_page(app: FastAPI) -> None:
    # Windows takes these from its registry, where they are often wrong; browsers then refuse a module.
    for ending, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(kind, ending)

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    folders = {"/static": STATIC} | {f"/words/{name}": words.FOLDER / name for name in words.LANGUAGES}
    for path, folder in folders.items():
        app.mount(path, GZipMiddleware(StaticFiles(directory=folder)))
