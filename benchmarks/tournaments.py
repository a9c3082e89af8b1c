"""What duplicate deals are worth, and what a large stage costs: python -m benchmarks.tournaments

evenings  Twelve bots of known strength play the same evening with duplicate deals and with separate ones.
start     From the organiser's request until every entrant has their hand, on a real server.
"""

import asyncio
import random
import time
from itertools import combinations
from statistics import fmean, stdev

from benchmarks._clients import Connection, arguments, serving
from space_dominoes import Round, bots
from space_dominoes.tables.table import DealResult
from space_dominoes.tournaments.pairing import pair
from space_dominoes.tournaments.scoring import deal_scores

FIELD = ("sprinter", *["tips"] * 3, *["hoarder"] * 3, *["blocker"] * 3, *["hasty"] * 2)
"""In the ladder's order, so the first is the best."""
STAGES = 3


def points_of(players, seed):
    round = Round.deal(len(players), seed)
    while round.result is None:
        round = round.play(players[round.turn].choose(round.view(round.turn)))
    return round.result.points


def final_scores(evening, seats, deals, *, duplicate):
    """With separate deals, a score is the points themselves."""
    rng = random.Random(evening)
    players = [bots.load(level, rng.getrandbits(32)) for level in FIELD]
    scores, earlier = dict.fromkeys(rng.sample(range(len(FIELD)), len(FIELD)), 0), []
    for _ in range(STAGES):
        earlier.append(tables := pair(sorted(scores, key=lambda each: -scores[each]), seats, earlier))
        for _ in range(deals):
            seeds = [rng.getrandbits(48) for _ in tables]
            earned = [
                points_of([players[each] for each in table], seeds[0] if duplicate else seed)
                for table, seed in zip(tables, seeds, strict=True)
            ]
            if duplicate:
                earned = deal_scores([DealResult(points, (False,) * seats) for points in earned])
            for table, gains in zip(tables, earned, strict=True):
                for entrant, gain in zip(table, gains, strict=True):
                    scores[entrant] += gain
    return scores


def best_wins(scores):
    winners = [entrant for entrant, score in scores.items() if score == max(scores.values())]
    return (0 in winners) / len(winners)


def stronger_is_ahead(scores):
    """Over all pairs of bots of different levels. A tie counts half."""
    pairs = [(a, b) for a, b in combinations(range(len(FIELD)), 2) if FIELD[a] != FIELD[b]]
    return fmean((scores[a] > scores[b]) + (scores[a] == scores[b]) / 2 for a, b in pairs)


def percent(values):
    return f"{100 * fmean(values):.1f} ± {196 * stdev(values) / len(values) ** 0.5:.1f}%"


def evenings(options):
    for seats in (2, 4):
        played = [
            [final_scores(n, seats, options.deals, duplicate=way) for n in range(options.evenings)]
            for way in (False, True)
        ]
        for measure in (best_wins, stronger_is_ahead):
            separate, duplicate = (list(map(measure, each)) for each in played)
            gains = [after - before for before, after in zip(separate, duplicate, strict=True)]
            print(f"Tables of {seats}, {measure.__name__.replace('_', ' ')}:", end=" ")
            print(
                f"{percent(separate)} with separate deals, {percent(duplicate)} with duplicate ones;", end=" "
            )
            print(f"the gain is {percent(gains)}", flush=True)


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
    parts = {part.__name__: part for part in (evenings, start)}
    chosen = arguments(__doc__, parts, evenings=1000, deals=2, entrants=200)
    for name in chosen.parts:
        parts[name](chosen)
