"""Routes about the server itself: its health, its bots, its metrics, and links to it."""

from typing import Any

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.concurrency import run_in_threadpool

from space_dominoes.bots import LEVELS
from space_dominoes.server._addresses import Addresses, is_loopback
from space_dominoes.server._bodies import Link
from space_dominoes.server._context import hall_of, throttle
from space_dominoes.server._ports import APP_NAME
from space_dominoes.tables._errors import TableError

router = APIRouter()

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip")
_QR_CHARACTERS = 1000  # a denser code than this cannot be read from a phone's screen


@router.get("/api/health")
async def health(request: Request) -> dict[str, str]:
    await hall_of(request).check_health()
    return {"app": APP_NAME, "database": request.app.state.fingerprint}


@router.get("/api/levels")
async def levels() -> dict[str, list[str]]:
    return {"levels": list(LEVELS)}


@router.get("/metrics", include_in_schema=False)
async def metrics() -> Response:
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


@router.post("/api/_page/links")
async def link(request: Request, body: Link) -> dict[str, Any]:
    throttle(request, "links")
    addresses: Addresses = request.app.state.addresses
    base = addresses.shareable(request.scope["scheme"], request.headers.get("host", ""))
    url = base and f"{base}/{body.route}"
    qr = await run_in_threadpool(_qr, url) if url and len(url) <= _QR_CHARACTERS else None
    return {"url": url, "qr": qr, "can_open_lan": base is None and _may_open_lan(request)}


@router.post("/api/_page/lan")
async def open_lan(request: Request, body: Link) -> dict[str, Any]:
    if not _may_open_lan(request):
        raise TableError("not_this_computer")
    await request.app.state.addresses.open_lan()
    return await link(request, body)


def _may_open_lan(request: Request) -> bool:
    """A proxy on this computer makes everybody's requests come from it, and says so in a header."""
    local = request.client is not None and is_loopback(request.client.host)
    relayed = any(header in request.headers for header in _PROXY_HEADERS)
    return local and not relayed and request.app.state.addresses.can_open_lan


def _qr(url: str) -> str:
    import segno

    return str(segno.make_qr(url, error="m").svg_data_uri(scale=8, light="#fff"))
