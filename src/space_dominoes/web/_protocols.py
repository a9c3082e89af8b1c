"""uvicorn's protocols, with bounds on the two buffers that it lets grow."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from space_dominoes.tables._errors import TableError
from space_dominoes.web._limits import HEADER_BYTES
from space_dominoes.web._refusals import refusal


class BoundedHttp(HttpToolsProtocol):
    """Refuses a request's head once it is too long; httptools itself would buffer any amount."""

    _head_bytes: int | None = 0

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

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def _refuse(self) -> None:
        answer = refusal(TableError("too_large", limit=HEADER_BYTES))
        headers = b"".join(b"%s: %s\r\n" % header for header in answer.raw_headers)
        self.transport.write(
            b"HTTP/1.1 431 Request Header Fields Too Large\r\n%s\r\n%s" % (headers, answer.body)
        )
        self.transport.close()


class BoundedSocket(WebSocketsSansIOProtocol):
    """Drops a client that has stopped reading. uvicorn would go on buffering the answers to its pings."""

    def pause_writing(self) -> None:
        self.transport.abort()
