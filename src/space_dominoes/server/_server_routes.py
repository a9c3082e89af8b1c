"""Routes about the server itself: its health, its metrics, and links to it."""

from typing import Any

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from space_dominoes.server._endpoints import client_of
from space_dominoes.server.addresses import Addresses, is_loopback
from space_dominoes.server.ports import APP_NAME
from space_dominoes.service.host import Log
from space_dominoes.service.limits import Limiter
from space_dominoes.tables.errors import RefusalError

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip")
_QR_CHARACTERS = 1000  # a denser code than this cannot be read from a phone's screen


class Link(BaseModel, strict=True):
    route: str = Field("", max_length=8000, pattern=r"^(#[!-~]*)?$", examples=["#/t/ID"])
    address: str | None = Field(None, description="Which of this computer's addresses to open.")


def server_routes(log: Log, limiter: Limiter, addresses: Addresses, fingerprint: str) -> APIRouter:
    router = APIRouter()

    @router.get("/api/health")
    async def health() -> dict[str, str]:
        await log.ping()
        return {"app": APP_NAME, "database": fingerprint}

    @router.get("/metrics", include_in_schema=False)
    async def metrics() -> Response:
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    @router.post("/api/_page/links")
    async def link(request: Request, body: Link) -> dict[str, Any]:
        limiter.spend("links", client_of(request.scope))
        base = addresses.shareable(request.scope["scheme"], request.headers.get("host", ""))
        url, own = base and f"{base}/{body.route}", may_choose_network(request)
        return {
            "url": url,
            "qr": await run_in_threadpool(_qr, url) if url and len(url) <= _QR_CHARACTERS else None,
            "can_open_lan": own and base is None,
            "others": addresses.other_networks() if own and base else [],
        }

    @router.post("/api/_page/lan")
    async def open_lan(request: Request, body: Link) -> dict[str, Any]:
        if not may_choose_network(request):
            raise RefusalError("not_this_computer")
        await addresses.open_lan(body.address)
        return await link(request, body)

    def may_choose_network(request: Request) -> bool:
        """A proxy on this computer makes everybody's requests come from it, and says so in a header."""
        local = request.client is not None and is_loopback(request.client.host)
        return (
            local
            and not any(header in request.headers for header in _PROXY_HEADERS)
            and addresses.can_open_lan
        )

    return router


def _qr(url: str) -> str:
    import segno

    return str(segno.make_qr(url, error="m").svg_data_uri(scale=8, light="#fff"))
