"""The service's routes and its socket as plain ASGI: FastAPI's own handling would cost more than a move."""

import ipaddress
from contextlib import suppress
from functools import lru_cache

from starlette.types import Receive, Scope, Send

from space_dominoes.service import Answer, Request, Service
from space_dominoes.service.routes import Route


class Endpoint:
    def __init__(self, service: Service, route: Route) -> None:
        self._service, self._route = service, route

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        route = self._route
        body = (await receive())["body"] if route.method == "POST" else b""  # the guard has read it whole
        target = f"{scope['path']}?{scope['query_string'].decode('latin-1')}"
        request = Request(route.method, target, body, _token(scope), client_of(scope))
        await send_answer(await self._service.answer_route(route, scope["path_params"], request), send)


async def send_answer(answer: Answer, send: Send) -> None:
    await send({"type": "http.response.start", "status": answer.status, "headers": raw_headers(answer)})
    await send({"type": "http.response.body", "body": answer.body})


def raw_headers(answer: Answer) -> list[tuple[bytes, bytes]]:
    headers = [(name.encode(), value.encode()) for name, value in answer.headers.items()]
    return [*headers, (b"content-length", b"%d" % len(answer.body))]


def _token(scope: Scope) -> str | None:
    """A malformed header is a wrong token, not a spectator."""
    for name, value in scope["headers"]:
        if name == b"authorization":
            scheme, _, token = value.decode("latin-1").partition(" ")
            return str(token.strip()) if scheme.lower() == "bearer" else ""
    return None


def client_of(scope: Scope) -> str:
    return household(scope["client"][0] if scope.get("client") else "")


@lru_cache(maxsize=4096)
def household(address: str) -> str:
    """Who an address counts as. In IPv6, one household has a whole /64."""
    try:
        ip = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))


class SocketEndpoint:
    def __init__(self, service: Service) -> None:
        self._service = service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with suppress(OSError, RuntimeError):
            await receive()
            await send({"type": "websocket.accept"})
            line = _Line(receive, send)
            if code := await self._service.follow(line, scope["path_params"]["id"], client_of(scope)):
                await send({"type": "websocket.close", "code": code})


class _Line:
    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive, self._send = receive, send

    async def receive(self) -> bytes:
        message = await self._receive()
        if message["type"] == "websocket.disconnect":
            raise ConnectionError
        return bytes(message.get("bytes") or message.get("text", "").encode())

    async def send(self, text: str) -> None:
        try:
            await self._send({"type": "websocket.send", "text": text})
        except (OSError, RuntimeError):  # the second is for a socket that uvicorn has itself begun to close
            raise ConnectionError from None
