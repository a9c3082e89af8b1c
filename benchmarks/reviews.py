"""How long a review takes over HTTP, and what it does to a live table: python -m benchmarks.reviews"""

import asyncio
import time
from statistics import median

from benchmarks._clients import Connection, next_round, percentile, seat_two, serving
from space_dominoes import Round, bots
from space_dominoes.arena.contest import play_round
from space_dominoes.records.code import round_code

ROUNDS = 30
POLL_SECONDS, MOVE_SECONDS, QUIET_SECONDS = 0.1, 0.02, 10


def expert_round(seed):
    """Two experts make the longest rounds, with the largest hands."""
    return round_code(play_round(Round.deal(2, seed), [bots.load("expert")] * 2))


async def review_seconds(connection, code):
    start = time.perf_counter()
    while "total" in await connection.must(f"/api/_page/rounds/{code}/review"):
        await asyncio.sleep(POLL_SECONDS)
    return time.perf_counter() - start


async def keep_playing(connection, milliseconds):
    path, tokens = await seat_two(connection)
    view = await connection.must(path)
    while True:
        if view["result"]:
            view = await next_round(connection, path, tokens, view["version"])
        token = tokens[view["turn"]]
        view = await connection.must(path, token=token)
        start = time.perf_counter()
        view = await connection.must(
            f"{path}/moves", {"version": view["version"], "move": view["legal"][0]}, token
        )
        milliseconds.append(1000 * (time.perf_counter() - start))
        await asyncio.sleep(MOVE_SECONDS)


async def measure(port, codes):
    student, moves = Connection(port), []
    print(f"the server's first review: {await review_seconds(student, codes[0]):.2f} s")
    table = asyncio.create_task(keep_playing(Connection(port), moves))
    await asyncio.sleep(QUIET_SECONDS)
    quiet = len(moves)
    seconds = [await review_seconds(student, code) for code in codes[1:]]
    assert table.cancel(), table.exception()
    print(f"{len(seconds)} more: median {median(seconds):.2f} s, longest {max(seconds):.2f} s")
    for name, times in (("alone", moves[:quiet]), ("during reviews", moves[quiet:])):
        print(f"a move {name}: median {median(times):.1f} ms, 99th percentile {percentile(times, 99):.1f} ms")


if __name__ == "__main__":
    rounds = [expert_round(seed) for seed in range(ROUNDS + 1)]
    with serving("sqlite") as server:
        asyncio.run(measure(server.port, rounds))
