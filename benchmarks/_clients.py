"""What the server's benchmarks share: a server to measure, and clients light enough to leave it a core."""

import argparse
import asyncio
import json
import tempfile
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from space_dominoes.storage._database import open_database
from space_dominoes.storage._store import Meter, Store
from tests.support.postgres import Postgres
from tests.support.server import Server

DATABASES = ("sqlite", "postgresql")
ROOT = Path(__file__).parents[1]


def arguments(description, parts=(), **numbers):
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--db", choices=DATABASES, nargs="+", default=DATABASES)
    if parts:
        parser.add_argument("--parts", choices=list(parts), nargs="+", default=list(parts))
    for name, default in numbers.items():
        parser.add_argument(f"--{name}", type=int, default=default, help=f"default: {default}")
    return parser.parse_args()


@contextmanager
def serving(kind):
    """A server with a new database of that kind."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        db = stack.enter_context(Postgres(fsync=True)).new_database() if kind == "postgresql" else None
        server = Server(folder, db=db).start()
        stack.callback(server.kill)
        yield server


def store_of(server):
    return closing(Store(open_database(server.db), Meter()))


class Connection:
    """One keep-alive connection. httpx would spend more on a request than the server does."""

    def __init__(self, port):
        self._port = port
        self._streams = None

    async def call(self, path, body=None, token=None):
        """A POST of `body`, or with none a GET. Gives the status and the answer."""
        reader, writer = self._streams = self._streams or await asyncio.open_connection(
            "127.0.0.1", self._port
        )
        text = "" if body is None else json.dumps(body)
        head = [f"{'POST' if text else 'GET'} {path} HTTP/1.1", "Host: 127.0.0.1"]
        head += ["Content-Type: application/json", f"Content-Length: {len(text)}"]
        head += [f"Authorization: Bearer {token}"] if token else []
        try:
            writer.write("\r\n".join([*head, "", text]).encode())
            headers = await reader.readuntil(b"\r\n\r\n")
            length = int(headers.partition(b"content-length:")[2].partition(b"\r")[0])
            return int(headers[9:12]), json.loads(await reader.readexactly(length))
        except (OSError, EOFError):
            self.close()
            raise

    async def must(self, path, body=None, token=None):
        status, answer = await self.call(path, body, token)
        assert status < 300, answer
        return answer

    def close(self):
        if self._streams:
            self._streams[1].close()
        self._streams = None


async def seat_two(connection, **settings):
    """A table of two people on two devices, whose match outlasts any benchmark: its path and tokens."""
    body = {"name": "Ana", "seats": ["me", "open"], "rounds": 1000} | settings
    host = await connection.must("/api/tables", body)
    path = f"/api/tables/{host['id']}"
    guest = await connection.must(f"{path}/join", {"name": "Luis"})
    return path, [host["token"], guest["token"]]


async def next_round(connection, path, tokens, version):
    for token in tokens:
        view = await connection.must(f"{path}/next", {"version": version}, token)
    return view


def percentile(values, percent):
    return sorted(values)[min(len(values) * percent // 100, len(values) - 1)]
