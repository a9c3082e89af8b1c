"""What every request passes through: checks on the way in; headers, metrics and a log line on the way out."""

import time

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from space_dominoes import SpaceDominoesError
from space_dominoes.server._metrics import REQUEST_SECONDS
from space_dominoes.server.addresses import Addresses
from space_dominoes.service import diagnostics
from space_dominoes.service.calls import refusal
from space_dominoes.tables.errors import RefusalError

HEADER_BYTES = 32 * 1024

_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    b"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_EVERY_ANSWER = {
    b"content-security-policy": _POLICY,
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"same-origin",
}
# A view holds a hand, so nothing may keep it. A file may be kept, and is checked by its ETag.
_API_HEADERS = {**_EVERY_ANSWER, b"cache-control": b"no-store"}
_FILE_HEADERS = {**_EVERY_ANSWER, b"cache-control": b"no-cache"}
_POLICY_VIOLATION = 1008


class Guard:
    def __init__(self, app: ASGIApp, addresses: Addresses) -> None:
        self._app = app
        self._addresses = addresses

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        prefix = self._addresses.prefix
        if scope.get("path", "").startswith(f"{prefix}/"):
            scope["path"] = scope["path"].removeprefix(prefix)
        if scope["type"] == "http":
            await self._request(scope, receive, send)
        elif scope["type"] == "websocket" and self._objection(scope):
            await send({"type": "websocket.close", "code": _POLICY_VIOLATION})  # the handshake gets a 403
        else:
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
            answer = self._objection(scope) or self._redirection(scope["path"]) or self._app
            await answer(scope, receive, send_with_headers)
        except ClientDisconnect:
            return
        except SpaceDominoesError as error:
            await Response(*refusal(error))(scope, receive, send_with_headers)
        except Exception:
            diagnostics.exception("request_failed", route=_route(scope))
            if not status:
                await _refusal("server_fault")(scope, receive, send_with_headers)
        seconds = time.perf_counter() - started
        REQUEST_SECONDS.labels(_route(scope), status).observe(seconds)
        diagnostics.debug("request", route=_route(scope), status=status, seconds=round(seconds, 4))

    def _objection(self, scope: Scope) -> Response | None:
        if sum(len(name) + len(value) for name, value in scope["headers"]) > HEADER_BYTES:
            too_large = refusal(RefusalError("too_large", limit=HEADER_BYTES))
            return Response(too_large.body, 431, too_large.headers)
        headers = Headers(scope=scope)
        authority, origin = headers.get("host", ""), headers.get("origin")
        if not self._addresses.accepts_host(authority):
            return _refusal("bad_host")
        # Browsers send an origin with every POST and socket. Other programs, which send none, are no risk.
        reads_only = scope.get("method") in ("GET", "HEAD")
        if not reads_only and origin is not None and not self._addresses.accepts_origin(origin, authority):
            return _refusal("bad_origin")
        return None

    def _redirection(self, path: str) -> Response | None:
        """The page's addresses are relative, so its own ends in a slash. Some chats escape a link's `#`."""
        prefix = self._addresses.prefix
        if path == prefix:
            return RedirectResponse(f"{prefix}/", 308)
        if path.startswith("/#"):
            return RedirectResponse(prefix + path, 308)
        return None


def _refusal(code: str) -> Response:
    return Response(*refusal(RefusalError(code)))


def _route(scope: Scope) -> str:
    """The route's pattern. Its path would hold a table's id, which is the invitation to it."""
    return getattr(scope.get("route"), "path", "other")
