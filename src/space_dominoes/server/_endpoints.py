"""The service's routes and its socket, as Starlette endpoints."""

import asyncio
import ipaddress
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.websockets import WebSocket, WebSocketDisconnect

from space_dominoes import service
from space_dominoes.records import MAX_BYTES
from space_dominoes.service.calls import JSON
from space_dominoes.service.limits import BODY_BYTES, WAIT_SECONDS
from space_dominoes.service.routes import Route
from space_dominoes.tables.errors import RefusalError


class Endpoint(NamedTuple):
    """A route under `/api`: how it is answered, and what the OpenAPI document says of it."""

    method: str
    path: str
    answer: Callable[[Request], Awaitable[Response]]
    takes: type | None = None
    token: str = "none"
    status: int = 200
    media_type: str = JSON


def service_endpoint(tables: service.Service, route: Route) -> Endpoint:
    async def answer(request: Request) -> Response:
        limit = MAX_BYTES if route.takes is bytes else BODY_BYTES
        body = await read_body(request, limit) if route.method == "POST" else b""
        target = f"{request.scope['path']}?{request.scope['query_string'].decode('latin-1')}"
        call = service.Request(route.method, target, body, _token(request), client_of(request))
        return Response(*await tables.answer_route(route, request.path_params, call))

    return Endpoint(
        route.method, route.path, answer, route.takes, route.token, route.status, route.media_type
    )


async def read_body(request: Request, limit: int = BODY_BYTES) -> bytes:
    if int(request.headers.get("content-length", 0)) > limit:
        raise RefusalError("too_large", limit=limit)
    body = bytearray()
    try:
        async with asyncio.timeout(WAIT_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise RefusalError("too_large", limit=limit)
    except TimeoutError:
        raise RefusalError("too_slow") from None
    return bytes(body)


def _token(request: Request) -> str | None:
    """A malformed header is a wrong token, not a spectator."""
    if "authorization" not in request.headers:
        return None
    scheme, _, token = request.headers["authorization"].partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def client_of(connection: HTTPConnection) -> str:
    return household(connection.client.host if connection.client else "")


@lru_cache(maxsize=4096)
def household(address: str) -> str:
    """Who an address counts as. In IPv6, one household has a whole /64."""
    try:
        ip = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))


async def follow_table(tables: service.Service, socket: WebSocket) -> None:
    with suppress(OSError, RuntimeError, WebSocketDisconnect):
        await socket.accept()
        if code := await tables.follow(_Line(socket), socket.path_params["id"], client_of(socket)):
            await socket.close(code)


class _Line:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket

    async def receive(self) -> bytes:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise ConnectionError
        return bytes(message.get("bytes") or message.get("text", "").encode())

    async def send(self, text: str) -> None:
        try:
            await self._socket.send_text(text)
        except (WebSocketDisconnect, RuntimeError):  # the second is for a socket that has begun to close
            raise ConnectionError from None
