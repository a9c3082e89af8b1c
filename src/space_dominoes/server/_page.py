"""The page's files, its words and its data; or a built site in their place."""

import mimetypes
from functools import cache
from pathlib import Path

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from space_dominoes import words
from space_dominoes.service.page_data import PAGE_DATA
from space_dominoes.service.page_files import PAGE, slimmed

# Windows takes these from its registry, where they are often wrong; browsers then refuse a module.
for ending, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
    mimetypes.add_type(kind, ending)


class _PageFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        found = await super().get_response(path, scope)
        if not (isinstance(found, FileResponse) and path.endswith((".js", ".css"))):
            return found
        kept = {name: found.headers[name] for name in ("content-type", "etag", "last-modified")}
        return Response(slimmed(Path(found.path).read_text(encoding="utf-8")), headers=kept)


class _SiteFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        found = await super().get_response(path, scope)
        # The site's page states its own policy, but only a header can say this.
        found.headers["content-security-policy"] = "frame-ancestors 'none'"
        return found


def page_routes() -> list[BaseRoute]:
    folders = {"/static": PAGE} | {f"/words/{name}": words.FOLDER / name for name in words.LANGUAGES}
    return [
        Route("/", lambda _: FileResponse(PAGE / "index.html")),
        Route("/data/{name}.json", _data),
        *(Mount(path, _PageFiles(directory=folder)) for path, folder in folders.items()),
    ]


def site_routes(site: Path) -> list[BaseRoute]:
    """Named one by one, so that an unknown path or method under /api is refused as it always is."""
    files = _SiteFiles(directory=site, html=True)
    paths = [f"/{entry.name}{'/{rest:path}' if entry.is_dir() else ''}" for entry in site.glob("[!.]*")]
    return [
        Route("/server.json", lambda _: JSONResponse({"here": True})),
        *(Route(path, files, methods=["GET"]) for path in ("/", *paths)),
    ]


def _data(request: Request) -> Response:
    if (name := request.path_params["name"]) not in PAGE_DATA:
        raise HTTPException(404)
    return Response(_encoded(name), media_type="application/json")


@cache
def _encoded(name: str) -> bytes:
    return msgspec.json.encode(PAGE_DATA[name](), enc_hook=str)
