"""What every request passes through: checks on the way in; headers, metrics and a log line on the way out."""

import asyncio
import time

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from space_dominoes.records import MAX_BYTES
from space_dominoes.server._endpoints import send_answer
from space_dominoes.server._metrics import REQUEST_SECONDS
from space_dominoes.server.addresses import Addresses
from space_dominoes.service import Answer, diagnostics
from space_dominoes.service.calls import refusal
from space_dominoes.service.limits import BODY_BYTES, WAIT_SECONDS
from space_dominoes.service.routes import ROUTES
from space_dominoes.service.wire import check_nesting
from space_dominoes.tables.errors import RefusalError

_POLICY = (
    b"default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data:; "
    b"connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_EVERY_ANSWER = {
    b"content-security-policy": _POLICY,
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"same-origin",
}
# A view holds a hand, so nothing may keep it. A file may be kept, and is checked by its ETag.
_API_HEADERS = {**_EVERY_ANSWER, b"cache-control": b"no-store"}
_FILE_HEADERS = {**_EVERY_ANSWER, b"cache-control": b"no-cache"}
_TAKING_A_FILE = {route.path for route in ROUTES if route.takes is bytes}
_POLICY_VIOLATION = 1008


class Guard:
    def __init__(self, app: ASGIApp, addresses: Addresses) -> None:
        self._app = app
        self._addresses = addresses

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (prefix := self._addresses.prefix) and "path" in scope:
            if scope["path"] == prefix and scope["type"] == "http":  # the page's addresses are relative
                await send_answer(Answer(b"", 308, {"location": f"{prefix}/"}), send)
                return
            if scope["path"].startswith(f"{prefix}/"):
                scope["path"] = scope["path"].removeprefix(prefix)
        if scope["type"] == "http":
            await self._request(scope, receive, send)
            return
        if scope["type"] == "websocket":
            try:
                self._check_site(_headers(scope), check_origin=True)
            except RefusalError:
                await send({"type": "websocket.close", "code": _POLICY_VIOLATION})  # the handshake gets a 403
                return
        await self._app(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        started, status = time.perf_counter(), 0
        defaults = _API_HEADERS if scope["path"].startswith("/api/") else _FILE_HEADERS

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*(defaults | dict(message["headers"])).items()]
            await send(message)

        try:
            await self._app(scope, await self._admit(scope, receive), send_with_headers)
        except ClientDisconnect:
            return
        except Exception as error:
            if not isinstance(error, RefusalError):
                diagnostics.exception("request_failed", route=_route(scope))
            if not status:
                answer = refusal(error if isinstance(error, RefusalError) else RefusalError("server_fault"))
                await send_answer(answer, send_with_headers)
        seconds = time.perf_counter() - started
        REQUEST_SECONDS.labels(_route(scope), status).observe(seconds)
        diagnostics.debug("request", route=_route(scope), status=status, seconds=round(seconds, 4))

    def _check_site(self, headers: dict[str, str], *, check_origin: bool) -> None:
        authority, origin = headers.get("host", ""), headers.get("origin")
        if not self._addresses.accepts_host(authority):
            raise RefusalError("bad_host")
        # Browsers send an origin with every POST and socket. Other programs, which send none, are no risk.
        if check_origin and origin is not None and not self._addresses.accepts_origin(origin, authority):
            raise RefusalError("bad_origin")

    async def _admit(self, scope: Scope, receive: Receive) -> Receive:
        """Check a request, and give back a way to read its body."""
        headers = _headers(scope)
        reads_only = scope["method"] in ("GET", "HEAD")
        self._check_site(headers, check_origin=not reads_only)
        if reads_only:
            return receive
        is_file = scope["path"] in _TAKING_A_FILE
        limit = MAX_BYTES if is_file else BODY_BYTES
        if int(headers.get("content-length", 0)) > limit:
            raise RefusalError("too_large", limit=limit)
        body = await _read_body(receive, limit)
        if not is_file:
            check_nesting(body)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def read_again() -> Message:
            return unread.pop() if unread else await receive()

        return read_again


def _headers(scope: Scope) -> dict[str, str]:
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}


async def _read_body(receive: Receive, limit: int) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(WAIT_SECONDS):
            while True:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise ClientDisconnect
                body += message.get("body", b"")
                if len(body) > limit:
                    raise RefusalError("too_large", limit=limit)
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        raise RefusalError("too_slow") from None


def _route(scope: Scope) -> str:
    """The route's pattern. Its path would hold a table's id, which is the invitation to it."""
    return getattr(scope.get("route"), "path", "other")
