"""A real connection between one device and the server, which a test can break as a bad network would."""

import socket
import threading
from contextlib import suppress

import pytest


class Line:
    """A TCP relay on loopback. A broken line closes nothing: bytes just vanish, as in a tunnel."""

    def __init__(self, server_port):
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self._up = self._down = True
        self.url = f"http://table.test:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self._up = self._down = False

    def lose_answers(self):
        """Requests reach the server, and nothing comes back."""
        self._down = False

    def mend(self):
        """Connections that lost bytes cannot go on, so they are dropped."""
        broken, self._sockets = self._sockets, []
        self._up = self._down = True
        _drop(*broken)

    def close(self):
        _drop(self._listener, *self._sockets)

    def _accept(self):
        with suppress(OSError):
            while True:
                self._relay(self._listener.accept()[0])

    def _relay(self, device):
        try:
            server = socket.create_connection(("127.0.0.1", self._server_port))
        except OSError:
            _drop(device)
            return
        self._sockets += [device, server]
        for way in ((device, server, lambda: self._up), (server, device, lambda: self._down)):
            way[1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=_carry, args=way, daemon=True).start()


def _carry(source, sink, works):
    with suppress(OSError):
        while data := source.recv(65536):
            if works():
                sink.sendall(data)
    if works():
        _drop(source, sink)


def _drop(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
        each.close()


@pytest.fixture
def line_to():
    """`line_to(server)` gives a `Line`; open its `url`."""
    lines = []

    def line_to(server):
        lines.append(Line(server.port))
        return lines[-1]

    yield line_to
    for line in lines:
        line.close()
