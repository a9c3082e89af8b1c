"""Whether a tournament is fair, and what a large one costs: python -m benchmarks.tournaments

order   Equal players' shares of the wins, by their order of joining.
tricks  What an entrant gains by timing out when behind, leaving when ahead, or never playing.
start   From the organiser's request until every entrant has their hand, on a real server.
ready   What a `ready` costs in the first stage and after 200 deals.
"""

import asyncio
import time
from contextlib import closing
from itertools import product
from statistics import fmean, median, stdev

from scipy.stats import chisquare

from benchmarks._clients import Connection, arguments, serving
from benchmarks._evenings import STAGES, TRICKS, play_evening, win_shares
from space_dominoes.tables.table import DealResult
from space_dominoes.tournaments.entries import advance, log_key, replay
from space_dominoes.tournaments.events import Released
from tests.support.memory_service import MemoryService
from tests.support.tournament import Night

FIELDS = range(3, 13)
LEVELS = ("hasty", "novice")
"""The bot that stands in, and the one opponent on the ladder that is weaker."""


def interval(values):
    return f"{fmean(values):+.1f} ± {1.96 * stdev(values) / len(values) ** 0.5:.1f}"


def order(options):
    for entrants in FIELDS:
        evenings = [win_shares(play_evening(n, entrants, LEVELS[0])) for n in range(options.evenings)]
        wins = [sum(own) for own in zip(*evenings, strict=True)]
        shares = " ".join(f"{100 * each / options.evenings:.1f}" for each in wins)
        print(f"{entrants} entrants win {shares}%; p = {chisquare(wins).pvalue:.2f} if equal", flush=True)


def tricks(options):
    for level, trick in product(LEVELS, TRICKS):
        for entrants in FIELDS:
            points, wins = [], []
            for n in range(options.evenings):
                honest, tricky = (play_evening(n, entrants, level, way) for way in (None, trick))
                points.append(tricky[0] - honest[0])
                wins.append(100 * (win_shares(tricky)[0] - win_shares(honest)[0]))
            print(
                f"{level} {trick}, of {entrants}: {interval(points)} points, {interval(wins)}% of wins",
                flush=True,
            )


def ready(options):
    """The service alone, with its log in memory."""

    def cost(night, stage):
        times = []
        for name in [name for name in night.tokens if name != "organiser"][:100]:
            began = time.process_time()
            night.do(name, "ready", contribution=f"stage-{stage}", brief=True)
            times.append(time.process_time() - began)
        return 1000 * median(times)

    with closing(MemoryService()) as service:
        night = Night(service, 0, stages=19, deals=12)
        for number in range(options.entrants):
            night.join(f"P{number}")
        for stage in range(1, 19):
            night.start()
            if stage in (1, 18):
                print(f"After {12 * (stage - 1)} deals: {cost(night, stage):.2f} ms", flush=True)
            skip_stage(service, night)


def skip_stage(service, night):
    """Store made-up results, since playing 40,000 rounds would show nothing more."""
    key, tables = log_key(night.id), len(night.view()["pairings"])
    results = tuple(DealResult((table % 30, -(table % 30)), (False, False)) for table in range(tables))
    state = replay(None, service.log.stored[key])
    service.finish(service.log.append(advance(key, state, [Released(results)] * 12, service.clock.now())[1]))


async def time_stages(port, entrants):
    connection = Connection(port)
    made = await connection.must("/api/tournaments", {"title": "Friday", "stages": STAGES, "deals": 1})
    path = f"/api/tournaments/{made['id']}"
    tokens = [(await connection.must(f"{path}/join", {"name": f"P{n}"}))["token"] for n in range(entrants)]

    async def sit_down(token):
        phone = Connection(port)
        table = (await phone.must(path, token=token))["table"]
        assert (await phone.must(f"/api/tables/{table['id']}", token=table["token"]))["hand"]
        phone.close()

    for stage in range(1, STAGES + 1):
        began = time.perf_counter()
        await connection.must(f"{path}/start", {}, made["token"])
        dealt = time.perf_counter() - began
        await asyncio.gather(*map(sit_down, tokens))
        seated = time.perf_counter() - began
        print(
            f"  stage {stage}: dealt in {dealt:.2f} s; all {entrants} have their hands after {seated:.2f} s"
        )
        await connection.must(f"{path}/close", {}, made["token"])
        while (await connection.must(path))["phase"] == "playing":
            await asyncio.sleep(0.2)


def start(options):
    for kind in options.db:
        print(kind)
        with serving(kind) as server:
            asyncio.run(time_stages(server.port, options.entrants))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (order, tricks, start, ready)}
    chosen = arguments(__doc__, parts, evenings=300, entrants=200)
    for name in chosen.parts:
        parts[name](chosen)
