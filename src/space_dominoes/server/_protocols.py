"""uvicorn's protocols, with bounds on what it would let a client grow or hold open."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from space_dominoes.server._endpoints import raw_headers
from space_dominoes.service.calls import refusal
from space_dominoes.tables.errors import RefusalError

HEADER_BYTES = 32 * 1024
HEAD_SECONDS = 60.0
FRAME_BYTES = 1024


class BoundedHttp(HttpToolsProtocol):
    """Refuses a request's head once it is too long or too slow; httptools would buffer any amount."""

    _head_bytes: int | None = 0
    """How much of the head has come; None while in the body."""
    _head_deadline: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._head_deadline = self.loop.call_later(HEAD_SECONDS, transport.close)

    def connection_lost(self, exc: Exception | None) -> None:
        self._head_deadline.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        room = len(data) if self._head_bytes is None else HEADER_BYTES - self._head_bytes
        if self._head_bytes is not None:
            self._head_bytes += min(room, len(data))
        super().data_received(data[:room])
        if len(data) <= room or self.transport.is_closing() or self.transport.get_protocol() is not self:
            return
        if self._head_bytes == HEADER_BYTES:
            self._refuse()
        else:
            self.data_received(data[room:])

    def on_message_begin(self) -> None:
        self._head_deadline.cancel()
        self._head_deadline = self.loop.call_later(HEAD_SECONDS, self.transport.close)
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head_deadline.cancel()
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def _refuse(self) -> None:
        answer = refusal(RefusalError("too_large", limit=HEADER_BYTES))
        headers = b"".join(b"%s: %s\r\n" % header for header in raw_headers(answer))
        self.transport.write(
            b"HTTP/1.1 431 Request Header Fields Too Large\r\n%s\r\n%s" % (headers, answer.body)
        )
        self.transport.close()


class BoundedSocket(WebSocketsSansIOProtocol):
    def pause_writing(self) -> None:
        """Drop a client that has stopped reading. uvicorn would go on buffering the answers to its pings."""
        self.transport.abort()

    def send_receive_event_to_app(self) -> None:
        if self.ping_timer is not None:  # a client that has just spoken need not be asked whether it is there
            self.ping_timer.cancel()
            self.schedule_ping()
        # Stop reading only if a message is already waiting. uvicorn would stop and start for each one.
        self.read_paused = self.queue.empty()
        super().send_receive_event_to_app()
