"""The cost of a move against the rounds played and the tables stored: python -m benchmarks.move_cost

"Live" is the median time to answer a move. "Loaded" is the same for a table's first move,
which reads the table from the database. Stored tables are written straight to the log, each with a deal
and a few moves.
"""

import asyncio
import random
import time
from itertools import cycle, islice
from statistics import median

from benchmarks._clients import Connection, arguments, next_round, serving, store_of
from space_dominoes.tables.entries import Entry, advance
from space_dominoes.tables.events import Created, Dealt, Played, Readied, Settings
from space_dominoes.tables.seat import player
from space_dominoes.tables.secrets import new_key, table_id_of

TOKENS = ("first", "second")
MEASURED_TABLES = 16
LIVE_MOVES = 10


def history(rounds):
    """The entries, one a deal, of so many rounds of random play and four more moves."""
    rng = random.Random(rounds)
    seats = tuple(player(token, token, token, program=False) for token in TOKENS)
    table, entries = None, []

    def store(*events):
        nonlocal table
        table, entry = advance("", table, events, time.time())
        if entry.checkpoint or not entries:
            entries.append(entry)
        else:
            entries[-1].rows.extend(entry.rows)

    store(Created(Settings(rounds=1000), seats, rng.randbytes(32).hex()))
    for played in range(rounds + 1):
        store(Readied(0, ""), Readied(1, ""), Dealt(rng.randbytes(32).hex()))
        while table.phase == "playing" and (played < rounds or len(table.round.history) < 4):
            store(Played(str(rng.choice(table.round.legal_moves()))))
    return entries


def store_copies(store, entries, count):
    ids = [table_id_of(new_key()) for _ in range(count)]
    for start in range(0, count, 2000):
        store.append([Entry(id, e.rows, e.checkpoint) for id in ids[start : start + 2000] for e in entries])
    return ids


async def timed_move(connection, table_id, view):
    """Seconds to answer a move in `view`, and the next view that has a move."""
    path, start = f"/api/tables/{table_id}", time.perf_counter()
    body = {"version": view["version"], "move": random.choice(view["legal"])}
    after = await connection.must(f"{path}/moves", body, TOKENS[view["turn"]])
    seconds = time.perf_counter() - start
    if after["result"]:
        after = await next_round(connection, path, TOKENS, after["version"])
    return seconds, await connection.must(path, token=TOKENS[after["turn"]])


async def measure(port, groups):
    """The groups take turns, so that whatever else the machine does falls on all alike."""
    connection, times = Connection(port), {name: ([], []) for name in groups}
    for name in islice(cycle(groups), len(groups) * (MEASURED_TABLES - 1)):
        ids = groups[name]
        # Copies are alike, so one that stays unplayed says what to play at the others, without loading them.
        turn = (await connection.must(f"/api/tables/{ids[0]}"))["turn"]
        view, table_id = await connection.must(f"/api/tables/{ids[0]}", token=TOKENS[turn]), ids.pop()
        for number in range(1 + LIVE_MOVES):
            seconds, view = await timed_move(connection, table_id, view)
            times[name][number > 0].append(seconds)
    for name, (loaded, live) in times.items():
        print(f"  {name:36} live {1000 * median(live):5.2f} ms, loaded {1000 * median(loaded):5.2f} ms")


def main():
    options = arguments(__doc__, tables=100_000)
    filler, histories = history(0), {rounds: history(rounds) for rounds in (10, 100)}
    for kind in options.db:
        print(kind)
        with serving(kind) as server, store_of(server) as store:
            stored = 0
            for wanted in (options.tables // 10, options.tables):
                stored += len(store_copies(store, filler, wanted - stored))
                groups = {
                    f"{wanted:,} tables, {rounds} rounds": store_copies(store, entries, MEASURED_TABLES)
                    for rounds, entries in histories.items()
                }
                asyncio.run(measure(server.port, groups))


if __name__ == "__main__":
    main()
