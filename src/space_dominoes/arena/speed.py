"""How fast the two copies of the rules play: two players, whole rounds, deal included, random legal moves."""

import random
import time
from collections.abc import Callable
from itertools import count

from joblib import Parallel, cpu_count, delayed

from space_dominoes import Round, bots
from space_dominoes.engine.playouts import play_out
from space_dominoes.engine.random import new_stream
from space_dominoes.rules.shuffle import digest

Work = Callable[[int], int]
"""Plays a little from a seed, and returns the moves that it made."""


def engine_moves(seed: int) -> int:
    return play_out(new_stream(seed), 2, 500)[0]


def rules_moves(seed: int) -> int:
    rng, moves = random.Random(seed), 0
    for deal in range(20 * seed, 20 * seed + 20):
        round = Round.deal(2, deal)
        while legal := round.legal_moves():
            round = round.play(rng.choice(legal))
        moves += len(round.history)
    return moves


def moves_per_second(work: Work, seconds: float) -> float:
    work(0)  # compiling and filling caches are not play
    moves, seeds, start = 0, count(1), time.perf_counter()
    while (elapsed := time.perf_counter() - start) < seconds:
        moves += work(next(seeds))
    return moves / elapsed


def on_all_cores(work: Work, seconds: float, backend: str) -> float:
    cores, timed = cpu_count(), delayed(moves_per_second)
    with Parallel(cores, backend) as parallel:
        parallel(timed(work, seconds / 10) for _ in range(cores))  # starts the workers
        return float(sum(parallel(timed(work, seconds) for _ in range(cores))))


def signature() -> str:
    """A hash of seeded play by the engine and by every level. It changes only if play does."""
    played: list[object] = [play_out(new_stream(1), players, 10) for players in range(2, 6)]
    for level in bots.LEVELS:
        for players in range(2, 6):
            bot, round = bots.load(level), Round.deal(players, seed=players)
            while round.result is None:
                round = round.play(bot.choose(round.view(round.turn)))
            played += [move for _, move in round.history]
    return digest(" ".join(map(str, played)))[:12]


def measure(seconds: float) -> dict[str, int | str]:
    return {
        "engine_moves_per_s": round(moves_per_second(engine_moves, seconds)),
        "engine_moves_per_s_all_cores": round(on_all_cores(engine_moves, seconds, "threading")),
        "rules_moves_per_s": round(moves_per_second(rules_moves, seconds)),
        "rules_moves_per_s_all_cores": round(on_all_cores(rules_moves, seconds, "loky")),
        "cores": cpu_count(),
        "signature": signature(),
    }
