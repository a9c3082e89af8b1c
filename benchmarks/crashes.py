"""kill -9 at random moments under load: python -m benchmarks.crashes

Tables of two people and a bot play as fast as they can, and resend whatever gets no answer. At the end each
table plays on, and its log is compared with the moves that the server acknowledged. Each kill costs a start
of the server, so `--kills 20` is the quick version.
"""

import asyncio
import json
import random
import sys
from contextlib import suppress

from benchmarks._clients import Connection, arguments, seat_two, serving, store_of
from space_dominoes.tables.entries import replay


class Table:
    def __init__(self, port, path, tokens):
        self.path, self.tokens = path, tokens
        self.sent = {}
        self.acknowledged = {}
        """The moves that were sent and those answered with 200, by the version that each made."""
        self._connection = Connection(port)

    async def call(self, path, body=None, token=None):
        while True:
            with suppress(OSError, EOFError):
                return await self._connection.call(self.path + path, body, token)
            await asyncio.sleep(0.1)

    async def play(self):
        while True:
            _, view = await self.call("")
            if view["result"]:
                for token in self.tokens:
                    await self.call("/next", {"version": view["version"]}, token)
            elif view["turn"] < len(self.tokens):
                await self._move(self.tokens[view["turn"]])

    async def _move(self, token):
        _, view = await self.call("", token=token)
        version = view["version"]
        self.sent[version + 1] = move = random.choice(view["legal"])
        status, answer = await self.call("/moves", {"version": version, "move": move}, token)
        assert status in (200, 409), answer
        if status == 200:
            self.acknowledged[version + 1] = move

    def logged(self, store):
        """The people's moves in the log, by version. Replaying the log checks that it is a legal game."""
        table, moves = None, {}
        for row in store.rows(self.path.rpartition("/")[2], after=0):
            if row.kind == "Played" and table.turn < len(self.tokens):
                moves[row.version] = json.loads(row.data)["move"]
            table = replay(table, [row])
            assert table.version == row.version
        return moves


async def play_on(tables, moves):
    """Wait until every table has had so many more moves acknowledged."""
    goals = [len(table.acknowledged) + moves for table in tables]
    async with asyncio.timeout(120):
        while any(len(table.acknowledged) < goal for table, goal in zip(tables, goals, strict=True)):
            await asyncio.sleep(0.01)


async def crash(server, options):
    setting_up, seats = Connection(server.port), ["me", "open", "bot:tips"]
    tables = [Table(server.port, *await seat_two(setting_up, seats=seats)) for _ in range(options.tables)]
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(table.play()) for table in tables]
        for _ in range(options.kills):
            await play_on(tables, moves=1)
            await asyncio.sleep(random.uniform(0, 0.3))
            await asyncio.to_thread(server.restart)
        await play_on(tables, moves=5)
        for task in playing:
            task.cancel()
    return tables


def main():
    options, faults = arguments(__doc__, kills=100, tables=30), 0
    for kind in options.db:
        with serving(kind) as server, store_of(server) as store:
            tables = asyncio.run(crash(server, options))
            logs = [(table, table.logged(store).items()) for table in tables]
        lost = sum(len(table.acknowledged.items() - logged) for table, logged in logs)
        doubled = sum(len(logged - table.sent.items()) for table, logged in logs)
        unanswered = sum(len(logged - table.acknowledged.items()) for table, logged in logs)
        acknowledged = sum(len(table.acknowledged) for table in tables)
        print(f"{kind}: {options.kills} kills, after which all {len(tables)} tables play on")
        print(f"  {acknowledged:,} moves acknowledged, {lost} lost, {doubled} doubled")
        print(f"  {unanswered} stored whose answer the kill cut off")
        faults += lost + doubled
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
