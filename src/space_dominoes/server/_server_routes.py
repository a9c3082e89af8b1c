"""Routes about the server itself: its health, and links to it."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from space_dominoes.server._endpoints import Endpoint, client_of, read_body
from space_dominoes.server.addresses import Addresses, is_loopback
from space_dominoes.server.ports import APP_NAME
from space_dominoes.service.host import Log
from space_dominoes.service.limits import Limiter
from space_dominoes.service.wire import checked, parse
from space_dominoes.tables.errors import RefusalError

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip")
_QR_CHARACTERS = 1000  # a denser code than this cannot be read from a phone's screen


class Link(Struct):
    route: Annotated[str, Meta(max_length=8000, pattern=r"^(#[!-~]*)?$", examples=["#/t/ID"])] = ""
    address: Annotated[str | None, Meta(description="Which of this computer's addresses to open.")] = None


def server_endpoints(log: Log, limiter: Limiter, addresses: Addresses, fingerprint: str) -> list[Endpoint]:
    async def health(_: Request) -> Response:
        await log.ping()
        return JSONResponse({"app": APP_NAME, "database": fingerprint})

    async def link(request: Request) -> Response:
        return await shareable(request, await _link_in(request))

    async def open_lan(request: Request) -> Response:
        asked = await _link_in(request)
        if not may_choose_network(request):
            raise RefusalError("not_this_computer")
        await addresses.open_lan(asked.address)
        return await shareable(request, asked)

    async def shareable(request: Request, asked: Link) -> Response:
        limiter.spend("links", client_of(request))
        base = addresses.shareable(request.scope["scheme"], request.headers.get("host", ""))
        url, own = base and f"{base}/{asked.route}", may_choose_network(request)
        return JSONResponse(
            {
                "url": url,
                "qr": await run_in_threadpool(_qr, url) if url and len(url) <= _QR_CHARACTERS else None,
                "can_open_lan": own and base is None,
                "others": addresses.other_networks() if own and base else [],
            }
        )

    def may_choose_network(request: Request) -> bool:
        """A proxy on this computer makes everybody's requests come from it, and says so in a header."""
        local = request.client is not None and is_loopback(request.client.host)
        relayed = any(header in request.headers for header in _PROXY_HEADERS)
        return local and not relayed and addresses.can_open_lan

    return [
        Endpoint("GET", "/api/health", health),
        Endpoint("POST", "/api/_page/links", link, Link),
        Endpoint("POST", "/api/_page/lan", open_lan, Link),
    ]


async def _link_in(request: Request) -> Link:
    return checked(parse(await read_body(request) or b"{}"), Link)


def _qr(url: str) -> str:
    import segno

    return str(segno.make_qr(url, error="m").svg_data_uri(scale=8, light="#fff"))
