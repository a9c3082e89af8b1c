"""`/api/tables/{id}/live`: the caller's view, at once and on each change."""

import asyncio
import json
import secrets
from contextlib import suppress
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from space_dominoes import SpaceDominoesError
from space_dominoes.server._context import client, hall_of
from space_dominoes.server._limits import WAIT_SECONDS, parse_frame
from space_dominoes.server._refusals import error_text, status_of
from space_dominoes.server._view import view_json
from space_dominoes.tables import _commands
from space_dominoes.tables._errors import TableError
from space_dominoes.tables._live import Live, Watcher

router = APIRouter()

_PRIVATE_CLOSE_CODES = 4000


@router.websocket("/api/tables/{id}/live")
async def live_table(socket: WebSocket, id: str) -> None:
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            with socket.app.state.limiter.socket(client(socket)):
                await _follow(socket, id)
        except SpaceDominoesError as error:
            await _send(socket, {"type": "websocket.send", "text": error_text(error)})
            await _send(socket, {"type": "websocket.close", "code": _PRIVATE_CLOSE_CODES + status_of(error)})


async def _follow(socket: WebSocket, table_id: str) -> None:
    hall, token = hall_of(socket), await _first_frame(socket)
    live = await hall.look(table_id, token)
    if token is not None and any(seat.stand_in for seat in live.table.seats):
        await hall.act(live, token, _commands.come_back)
    with hall.watch(live, token) as watcher:
        tasks = [
            asyncio.create_task(work) for work in (_show(socket, live, watcher, token), _answer_pings(socket))
        ]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        done.pop().result()


async def _first_frame(socket: WebSocket) -> str | None:
    try:
        frame = await asyncio.wait_for(_receive(socket), WAIT_SECONDS)
    except TimeoutError:
        raise TableError("too_slow") from None
    token = frame.get("token")
    if token is not None and not isinstance(token, str):
        raise TableError("bad_token")
    return token


async def _show(socket: WebSocket, live: Live, watcher: Watcher, token: str | None) -> None:
    while True:
        await watcher.changed.wait()
        watcher.changed.clear()
        moment = live.moment()
        # Looked up each time: the seat may have been renumbered, or taken from this token.
        seat = None if token is None else moment.seat(token)
        await _send(socket, {"type": "websocket.send", "text": view_json(live, moment, seat).decode()})


async def _answer_pings(socket: WebSocket) -> None:
    this_socket = secrets.token_hex(8)
    while True:
        frame = await _receive(socket)
        socket.app.state.limiter.spend("frames", this_socket)
        if isinstance(frame.get("ping"), int):
            await _send(socket, {"type": "websocket.send", "text": json.dumps({"pong": frame["ping"]})})


async def _receive(socket: WebSocket) -> dict[str, Any]:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return parse_frame(message.get("bytes") or message.get("text", "").encode())


async def _send(socket: WebSocket, message: dict[str, Any]) -> None:
    try:
        await socket.send(message)
    except RuntimeError:  # how uvicorn refuses to send on a socket that it has itself begun to close
        raise WebSocketDisconnect from None
