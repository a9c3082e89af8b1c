"""What moves and idle pages cost the server: python -m benchmarks.load

cost   The server's CPU time for a move, at a set rate of moves.
delay  From when a move was due to when the opponent has its frame, at many tables.
idle   The server's share of a core while pages only keep their sockets alive.
       It begins after a minute, when each table has told its pages that the player on turn is late.
bots   A move's delay while other tables play against master.
"""

import asyncio
import gc
import random
import time

import psutil
import uvloop

from benchmarks._clients import Connection, arguments, percentile, serving
from benchmarks._tables import at_a_set_rate, open_tables
from space_dominoes.server.process import allow_many_sockets

PING_SECONDS = 25
"""How often an idle page pings."""


def cpu_seconds(server):
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


def close(tables):
    for table in tables:
        table.close()


async def cost(kind, options):
    with serving(kind) as server:
        for way, on_socket in {"as the page plays": True, "over HTTP": False}.items():
            tables = await open_tables(server.port, options.tables // 5, on_socket=on_socket)
            before = cpu_seconds(server)
            moves = len(await at_a_set_rate(tables, server.port, options.rate, options.seconds))
            print(f"  CPU for a move, {way}: {(cpu_seconds(server) - before) / moves * 1e6:.0f} µs")
            close(tables)


async def delay(kind, options):
    with serving(kind) as server:
        tables = await open_tables(server.port, options.tables, on_socket=True)
        before, start = cpu_seconds(server), time.perf_counter()
        delays = await at_a_set_rate(tables, server.port, options.rate, options.seconds)
        took, memory = time.perf_counter() - start, psutil.Process(server.process.pid).memory_info().rss
        print(
            f"  {len(tables):,} tables, {len(delays) / took:,.0f} moves a second: {percentiles(delays)};",
            end=" ",
        )
        print(f"{(cpu_seconds(server) - before) / took:.0%} of a core, {memory / 1e6:.0f} MB")
        close(tables)


def percentiles(delays):
    return ", ".join(f"p{p} {1000 * percentile(delays, p):.1f} ms" for p in (50, 95, 99))


async def idle(kind, options):
    async def ping(socket):
        await asyncio.sleep(random.uniform(0, PING_SECONDS))
        while True:
            await socket.send('{"ping":1}')
            await asyncio.sleep(PING_SECONDS)

    with serving(kind) as server:
        tables = await open_tables(server.port, options.pages // 2, on_socket=True, spread=False)
        pings = [asyncio.create_task(ping(socket)) for table in tables for socket in table.sockets]
        await asyncio.sleep(6.5 * options.seconds)
        before = cpu_seconds(server)
        await asyncio.sleep(3 * options.seconds)
        share = (cpu_seconds(server) - before) / (3 * options.seconds)
        assert all(each.cancel() for each in pings), "a socket was dropped"
        print(f"  {len(pings):,} idle pages: {share:.1%} of a core")
        close(tables)


async def bots(kind, options):
    async def play_master(port, started):
        connection = Connection(port)
        made = await connection.must(
            "/api/tables", {"name": "Ana", "seats": ["me", "bot:master"], "rounds": 1000}
        )
        path, token = f"/api/tables/{made['id']}", made["token"]
        while True:
            view = await connection.must(path, token=token)
            if any(seat == 1 for seat, _ in view["history"]):
                started.set()
            if view["legal"] or view["result"]:
                body = {"version": view["version"], "move": random.choice(view["legal"] or [""])}
                await connection.must(f"{path}/{'next' if view['result'] else 'moves'}", body, token)
            await asyncio.sleep(random.uniform(0.25, 0.75))

    with serving(kind) as server:
        tables, started = await open_tables(server.port, 10, on_socket=False), asyncio.Event()
        alone = await at_a_set_rate(tables, server.port, 20, options.seconds)
        playing = [
            asyncio.create_task(play_master(server.port, started)) for _ in range(options.tables // 10)
        ]
        await started.wait()
        beside = await at_a_set_rate(tables, server.port, 20, options.seconds)
        assert all(each.cancel() for each in playing)
        print(f"  a move alone, {percentiles(alone)}")
        print(f"  beside {len(playing)} tables against master, {percentiles(beside)}")
        close(tables)


def main():
    parts = {part.__name__: part for part in (cost, delay, idle, bots)}
    options = arguments(__doc__, parts, tables=1000, rate=500, seconds=10, pages=10_000)
    allow_many_sockets()
    gc.disable()  # the client's own pauses are not the server's delay
    for kind in options.db:
        print(kind)
        for name in options.parts:
            uvloop.run(parts[name](kind, options))
            gc.collect()


if __name__ == "__main__":
    main()
