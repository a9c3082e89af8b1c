"""Tables of two whose players move as a page or a program would, each with a socket."""

import asyncio
import random
import time
from collections import deque

import msgspec
from websockets.asyncio.client import connect

from benchmarks._clients import Connection, seat_two


class Table:
    """With `on_socket`, commands go on the sockets, which get only changes. Otherwise they are requests."""

    def __init__(self, port, path, tokens, on_socket):
        self._port, self._path, self._tokens, self._on_socket = port, path, tokens, on_socket
        self.views, self.sockets, self._followers = [{}, {}], [], []
        self._arrived = asyncio.Event()

    async def open(self):
        for seat, token in enumerate(self._tokens):
            url = f"ws://127.0.0.1:{self._port}{self._path}/live"
            socket = await connect(url, proxy=None, ping_interval=None, compression=None)
            await socket.send(msgspec.json.encode({"token": token, "changes": self._on_socket}), text=True)
            self.sockets.append(socket)
            self._followers.append(asyncio.create_task(self._follow(socket, self.views[seat])))
        await self._shown(1)

    def close(self):
        for socket, follower in zip(self.sockets, self._followers, strict=True):
            follower.cancel()
            socket.transport.abort()

    async def move(self, connection):
        """Play a random move, and give the time by which both sockets had shown it."""
        seat = self.views[0]["turn"]
        await self._command(connection, seat, "moves", move=random.choice(self.views[seat]["legal"]))
        shown_at = time.perf_counter()
        if self.views[0]["result"]:
            for seat in (0, 1):
                await self._command(connection, seat, "next")
        return shown_at

    async def _command(self, connection, seat, command, **body):
        body["version"] = version = self.views[seat]["version"]
        if self._on_socket:
            call = {"call": version, "command": command, "body": body}
            await self.sockets[seat].send(msgspec.json.encode(call), text=True)
        else:
            await connection.must(f"{self._path}/{command}", body, self._tokens[seat])
        await self._shown(version + 1)

    async def _follow(self, socket, view):
        async for text in socket:
            frame = msgspec.json.decode(text)
            if "error" in frame or "code" in frame:
                raise SystemExit(text)
            view |= frame.get("set", {}) if self._on_socket else frame
            for name, items in frame.get("add", {}).items():
                view[name] += items
            self._arrived.set()

    async def _shown(self, version):
        while not all(view.get("version", 0) >= version for view in self.views):
            self._arrived.clear()
            await self._arrived.wait()


async def open_tables(port, count, *, on_socket, spread=True):
    """With `spread` they are at all stages of their rounds, since a long history makes a larger view."""
    tables = []

    async def open_some(share):
        connection = Connection(port)
        for _ in share:
            tables.append(table := Table(port, *await seat_two(connection), on_socket))
            await table.open()
            for _ in range(random.randrange(50) * spread):
                await table.move(connection)
        connection.close()

    await asyncio.gather(*(open_some(range(first, count, 100)) for first in range(100)))
    return tables


async def at_a_set_rate(tables, port, rate, seconds):
    """Each move's delay. A move is due whether or not the earlier ones have been answered."""
    free_tables, connections, delays = asyncio.Queue(), deque(), []
    for table in tables:
        free_tables.put_nowait(table)

    async def move(due):
        table, connection = await free_tables.get(), connections.pop() if connections else Connection(port)
        delays.append(await table.move(connection) - due)
        free_tables.put_nowait(table)
        connections.append(connection)

    start = time.perf_counter()
    async with asyncio.TaskGroup() as moves:
        for number in range(rate * seconds):
            due = start + number / rate
            await asyncio.sleep(due - time.perf_counter())
            moves.create_task(move(due))
    for connection in connections:
        connection.close()
    return delays
