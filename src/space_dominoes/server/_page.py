"""The page's files, its words and its data."""

import mimetypes
from functools import cache
from pathlib import Path

import msgspec
from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import FileResponse, Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from space_dominoes import words
from space_dominoes.service.page_data import PAGE_DATA
from space_dominoes.service.page_files import PAGE, slimmed


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        found = await super().get_response(path, scope)
        if not (isinstance(found, FileResponse) and path.endswith((".js", ".css"))):
            return found
        kept = {name: found.headers[name] for name in ("content-type", "etag", "last-modified")}
        return Response(slimmed(Path(found.path).read_text(encoding="utf-8")), headers=kept)


def serve_page(app: FastAPI, site: Path | None) -> None:
    # Windows takes these from its registry, where they are often wrong; browsers then refuse a module.
    for ending, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(kind, ending)
    if site:
        _serve_site(app, site)
    else:
        _serve_own_page(app)


def _serve_site(app: FastAPI, site: Path) -> None:
    @app.get("/server.json", include_in_schema=False)
    async def server() -> dict[str, bool]:
        return {"here": True}

    # Named one by one, so that an unknown path or method under /api is refused as it always is.
    files = StaticFiles(directory=site, html=True)
    for name in ("", *(entry.name for entry in site.glob("[!.]*"))):
        path = f"/{name}/{{rest:path}}" if name and (site / name).is_dir() else f"/{name}"
        app.router.routes.append(Route(path, GZipMiddleware(files), methods=["GET"]))


def _serve_own_page(app: FastAPI) -> None:
    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(PAGE / "index.html")

    @app.get("/scorekeeper.html", include_in_schema=False)
    async def scorekeeper() -> FileResponse:
        return FileResponse(PAGE / "scorekeeper.html")

    @app.get("/data/{name}.json", include_in_schema=False)
    def data(name: str) -> Response:
        if name not in PAGE_DATA:
            raise HTTPException(404)
        return Response(_data(name), media_type="application/json")

    folders = {"/static": PAGE} | {f"/words/{name}": words.FOLDER / name for name in words.LANGUAGES}
    for path, folder in folders.items():
        app.mount(path, GZipMiddleware(_Files(directory=folder)))


@cache
def _data(name: str) -> bytes:
    return msgspec.json.encode(PAGE_DATA[name](), enc_hook=str)
