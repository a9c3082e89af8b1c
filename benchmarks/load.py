"""Many live tables on real sockets, beside a bare insert: python -m benchmarks.load

Every table has two players, each with a socket. The moves first come at a set rate, and a move's delay runs
from when it was due to when the opponent has its frame. Then they come as fast as the server takes them.
"""

import asyncio
import gc
import json
import random
import subprocess
import sys
import time
from collections import deque
from contextlib import suppress
from itertools import count

import psutil
import uvloop
from space_dominoes.server._server import allow_many_sockets
from websockets.asyncio.client import connect

from benchmarks._clients import Connection, arguments, next_round, percentile, seat_two, serving
from tests.support.server import free_port

CLIENTS = 64


class Table:
    def __init__(self, path, tokens):
        self.path, self.tokens = path, tokens
        self.views = [None, None]
        self._arrived = asyncio.Event()

    async def follow(self, port, seat):
        async with connect(
            f"ws://127.0.0.1:{port}{self.path}/live", proxy=None, ping_interval=None
        ) as socket:
            await socket.send(json.dumps({"token": self.tokens[seat]}))
            async for frame in socket:
                self.views[seat] = json.loads(frame)
                self._arrived.set()

    async def shown(self, version):
        while not all(view and view["version"] >= version for view in self.views):
            self._arrived.clear()
            await self._arrived.wait()

    async def move(self, connection):
        """Play a random move, and give the time by which both sockets had shown it."""
        seat = self.views[0]["turn"]
        body = {"version": self.views[seat]["version"], "move": random.choice(self.views[seat]["legal"])}
        view = await connection.must(f"{self.path}/moves", body, self.tokens[seat])
        await self.shown(view["version"])
        shown_at = time.perf_counter()
        if view["result"]:
            await self.shown(
                (await next_round(connection, self.path, self.tokens, view["version"]))["version"]
            )
        return shown_at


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
    return delays, time.perf_counter() - start


async def flat_out(port, seconds, request):
    """Requests a second, from clients that each send the next as soon as they can."""
    done, start = count(), time.perf_counter()

    async def client():
        connection = Connection(port)
        while time.perf_counter() < start + seconds:
            await request(connection)
            next(done)
        connection.close()

    await asyncio.gather(*(client() for _ in range(CLIENTS)))
    return next(done) / (time.perf_counter() - start)


async def measure_tables(server, options):
    setting_up, tables, sockets = Connection(server.port), deque(), []
    for _ in range(options.tables):
        tables.append(table := Table(*await seat_two(setting_up)))
        sockets += [asyncio.create_task(table.follow(server.port, seat)) for seat in (0, 1)]
        await table.shown(1)

    async def move(connection):
        table = tables.popleft()
        await table.move(connection)
        tables.append(table)

    gc.disable()  # the client's own pauses are not the server's delay
    process = psutil.Process(server.process.pid)
    # Going flat out first also spreads the tables over their rounds: a long history makes a larger view.
    most = await flat_out(server.port, options.seconds, move)
    used = sum(process.cpu_times()[:2])
    delays, took = await at_a_set_rate(tables, server.port, options.rate, options.seconds)
    used = sum(process.cpu_times()[:2]) - used
    print(f"  {len(tables):,} tables, {len(sockets):,} sockets, {len(delays) / took:.0f} moves a second:")
    print("    move to opponent's frame:", *(f"p{p} {1000 * percentile(delays, p):.1f} ms" for p in (50, 99)))
    print(f"    server: {process.memory_info().rss / 1e6:.0f} MB, {used / took:.0%} of one core")
    for socket in sockets:
        socket.cancel()
    await asyncio.gather(*sockets, return_exceptions=True)
    return most


async def measure_baseline(database, seconds):
    """The better of a route on a thread and one on the event loop."""
    port, body = free_port(), {"version": 1, "move": "draw"}
    with subprocess.Popen([sys.executable, "-m", "benchmarks._bare_insert", database, str(port)]) as bare:
        try:
            while bare.poll() is None:
                with suppress(OSError):
                    await Connection(port).must("/on-the-loop", body)
                    break
                await asyncio.sleep(0.1)
            routes = ("/on-a-thread", "/on-the-loop")
            return max(
                [await flat_out(port, seconds, lambda c, r=route: c.must(r, body)) for route in routes]
            )
        finally:
            bare.kill()


def main():
    options = arguments(__doc__, tables=1000, rate=500, seconds=10)
    allow_many_sockets()
    for kind in options.db:
        print(kind)
        with serving(kind) as server:
            most = uvloop.run(measure_tables(server, options))
            server.stop()
            bare = uvloop.run(measure_baseline(server.db, options.seconds / 3))
        print(f"  flat out: {most:,.0f} moves a second; bare insert: {bare:,.0f}; ratio {most / bare:.2f}")


if __name__ == "__main__":
    main()
