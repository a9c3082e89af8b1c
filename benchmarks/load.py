"""What moves and idle pages cost the server, beside the first release: python -m benchmarks.load

cost   The server's CPU time for a move, with the two releases taking turns at the same rate of moves.
delay  From when a move was due to when the opponent has its frame, at many tables.
idle   The server's share of a core while pages only keep their sockets alive, as each release's page does.
       It begins after a minute, when each table has told its pages that the player on turn is late.
bots   A move's delay while other tables play against master.
"""

import asyncio
import gc
import random
import time

import psutil
import uvloop

from benchmarks._clients import FIRST_RELEASE, Connection, arguments, percentile, serving
from benchmarks._tables import at_a_set_rate, open_tables
from space_dominoes.server.process import allow_many_sockets

TURNS = 4
PING_SECONDS = {FIRST_RELEASE: 2.5, None: 25}
"""How often an idle page pings, in each release."""


def cpu_seconds(server):
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


def close(tables):
    for table in tables:
        table.close()


async def cost(kind, options):
    with serving(kind, FIRST_RELEASE) as old, serving(kind) as new:
        ways = {"the first release": (old, False), "plain HTTP": (new, False), "the page's path": (new, True)}
        count, spent = options.tables // 5, dict.fromkeys(ways, 0.0)
        tables = {
            way: await open_tables(server.port, count, on_socket=on) for way, (server, on) in ways.items()
        }
        rate, seconds = options.rate // 2, max(options.seconds // TURNS, 1)
        for _ in range(TURNS):
            for way, (server, _) in ways.items():
                before = cpu_seconds(server)
                await at_a_set_rate(tables[way], server.port, rate, seconds)
                spent[way] += (cpu_seconds(server) - before) / (TURNS * rate * seconds)
        for way, seconds in spent.items():
            close(tables[way])
            ratio = spent["the first release"] / max(seconds, 1e-9)
            print(f"  CPU for a move at {rate} a second, {way}: {seconds * 1e6:.0f} µs ({ratio:.2f}× lower)")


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
    async def ping(socket, seconds):
        await asyncio.sleep(random.uniform(0, seconds))
        while True:
            await socket.send('{"ping":1}')
            await asyncio.sleep(seconds)

    for release, seconds in PING_SECONDS.items():
        with serving(kind, release) as server:
            tables = await open_tables(server.port, options.pages // 2, on_socket=not release, spread=False)
            pings = [
                asyncio.create_task(ping(socket, seconds)) for table in tables for socket in table.sockets
            ]
            await asyncio.sleep(6.5 * options.seconds)
            before = cpu_seconds(server)
            await asyncio.sleep(3 * options.seconds)
            share = (cpu_seconds(server) - before) / (3 * options.seconds)
            assert not any(each.done() for each in pings), "a socket was dropped"
            print(f"  {len(pings):,} idle pages, {release or 'this release'}: {share:.1%} of a core")
            for each in pings:
                each.cancel()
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

    for release in PING_SECONDS:
        with serving(kind, release) as server:
            tables, started = await open_tables(server.port, 10, on_socket=False), asyncio.Event()
            alone = await at_a_set_rate(tables, server.port, 20, options.seconds)
            playing = [
                asyncio.create_task(play_master(server.port, started)) for _ in range(options.tables // 10)
            ]
            await started.wait()
            beside = await at_a_set_rate(tables, server.port, 20, options.seconds)
            assert all(each.cancel() for each in playing)
            print(f"  {release or 'this release'}: a move alone, {percentiles(alone)}")
            print(f"    beside {len(playing)} tables against master, {percentiles(beside)}")
            close(tables)


def main():
    parts = {part.__name__: part for part in (cost, delay, idle, bots)}
    options = arguments(__doc__, parts, tables=1000, rate=1000, seconds=10, pages=10_000)
    allow_many_sockets()
    gc.disable()  # the client's own pauses are not the server's delay
    for kind in options.db:
        print(kind)
        for name in options.parts:
            uvloop.run(parts[name](kind, options))
            gc.collect()


if __name__ == "__main__":
    main()
