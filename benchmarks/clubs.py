"""What clubs cost a server: python -m benchmarks.clubs

scale      The start, the idle memory and a member's Home, with many clubs stored, beside a database with one
           empty club. Each club has four members and 20 slow games in play, and the founder sits at half.
free_host  A club on a tenth of one core, on PostgreSQL: the server is stopped for 90 ms of every 100.
"""

import asyncio
import os
import signal
import threading
import time
from contextlib import closing, suppress
from statistics import median

import psutil

from benchmarks._clients import Connection, arguments, serving, store_of
from tests.support.family import Family, asking
from tests.support.memory_service import MemoryService
from tests.support.server import wait_for

NAMES = ("Ana", "Luis", "Eva", "Sam")
GAMES_A_CLUB = 20


def fill(server, clubs):
    """Clubs are made by a service in memory, whose entries are stored many at a time. Gives the last."""
    with store_of(server) as store:
        for _ in range(clubs):
            with closing(MemoryService()) as service:
                service.clock.advance(time.time() - service.clock.now())
                family, entries, append = Family(service.ask, *NAMES), [], service.log.append
                service.log.append = lambda entry, kept=entries, append=append: (
                    kept.append(entry) or append(entry)
                )
                for nth in range(GAMES_A_CLUB):
                    one, other = NAMES[nth % 4], NAMES[(nth + 1) % 4]
                    made = family.do(one, "tables", members=[family.numbers[other]], pace="days")
                    seated = next(
                        each
                        for each in family.view(other, "?brief=true")["tables"]
                        if each["id"] == made["id"]
                    )
                    for token in (made["token"], seated["token"]):
                        service.ask(f"/api/tables/{made['id']}/next", {"version": 1}, token)
                key = f"c-{family.id}"
                store.append(
                    [entries[0]._replace(table_id=key, rows=service.log.stored[key], summary=None), *entries]
                )
    return family


async def home_milliseconds(port, family, visits):
    with closing(Connection(port)) as connection:
        took = []
        for _ in range(visits):
            began = time.perf_counter()
            await connection.must(f"{family.path}?brief=true", token=family.tokens["Ana"])
            took.append(1000 * (time.perf_counter() - began))
    return took[0], median(took)


def visit(server, family):
    server.stop()
    began = time.perf_counter()
    server.start()
    start = time.perf_counter() - began
    time.sleep(1.5)
    memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
    return start, memory, *asyncio.run(home_milliseconds(server.port, family, 200))


def scale(options):
    for kind in options.db:
        with serving(kind) as empty, serving(kind) as full:
            families = {empty: Family(asking(empty), *NAMES), full: fill(full, options.clubs)}
            runs = [[visit(*each) for each in families.items()] for _ in range(options.runs)]
        print(f"{kind}: {options.clubs:,} clubs, {options.clubs * GAMES_A_CLUB:,} games")
        for nth, label in enumerate(("start, s", "idle memory, MB", "first Home, ms", "later Home, ms")):
            few, many = (median(run[which][nth] for run in runs) for which in (0, 1))
            print(f"  {label:18}{many:7.2f} against {few:7.2f} when empty: {many / few:.2f} times")


def free_host(_):
    with serving("postgresql") as server:
        server.stop()
        stopped, done = server.process, threading.Event()

        def throttle():
            process = psutil.Process(wait_for(lambda: server.process is not stopped and server.process.pid))
            process.cpu_affinity([max(os.sched_getaffinity(0))])
            with suppress(psutil.Error):
                while not done.wait(0.01):
                    process.send_signal(signal.SIGSTOP)
                    time.sleep(0.09)
                    process.send_signal(signal.SIGCONT)

        threading.Thread(target=throttle, daemon=True).start()
        began = time.perf_counter()
        server.start()
        start, process = time.perf_counter() - began, psutil.Process(server.process.pid)
        family = Family(asking(server), *NAMES)
        family.view("Ana", "/push")
        game, took = family.start(*NAMES), []
        while who := game.on_turn():
            view, began = game.view(who), time.perf_counter()
            game.do(who, "moves", version=view["version"], move=view["legal"][0])
            took.append(1000 * (time.perf_counter() - began))
        done.set()
        print(f"free host: up in {start:.0f} s, with {len(process.children())} other processes")
        print(f"  {len(took)} moves: median {median(took):.0f} ms, worst {max(took):.0f} ms")
        print(f"  {process.memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    parts = {"scale": scale, "free_host": free_host}
    chosen = arguments(__doc__, parts, clubs=1000, runs=5)
    for part in chosen.parts:
        parts[part](chosen)
