"""The engine and the rules beside their nearest peers, in one run: python benchmarks/speed.py

Each plays whole games, deal included, with a uniformly random legal move each time. The contestants take
turns, and each figure is the median of its turns. Each card that OpenSpiel deals counts as one of its moves.

To see another CPU's code at work, name it: NUMBA_CPU_NAME=haswell NUMBA_CPU_FEATURES= gives AVX2 alone.
"""

import ctypes
import platform
import random
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

import dominoes
import pyspiel
from joblib import cpu_count

from space_dominoes.arena.speed import Work, engine_moves, moves_per_second, on_all_cores, rules_moves
from space_dominoes.engine.playouts import LANES, play_out
from space_dominoes.engine.random import new_stream

TURNS, SECONDS = 9, 0.4
C_BUILDS = {"C": [], "C with pdep": ["-DPDEP"]} if platform.machine() == "x86_64" else {}
CRAZY_EIGHTS = pyspiel.load_game("crazy_eights", {"players": 2})


def c_moves(*options: str) -> Work:
    """`playouts.c`, once it has been seen to play the same rounds as the engine."""
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("playouts.c"), f"{folder}/playouts.so"
        subprocess.run(
            ["gcc", "-O3", "-march=haswell", "-shared", "-fPIC", *options, source, "-o", built], check=True
        )
        library = ctypes.CDLL(built)

    def totals(seed: int) -> tuple[int, ...]:
        library.play_out(ctypes.c_uint64(seed), 500 * LANES, found := (ctypes.c_int64 * 2)())
        return tuple(found)

    assert totals(1) == play_out(new_stream(1), 2, 500)
    return lambda seed: totals(seed)[0]


def crazy_eights_moves(seed: int) -> int:
    rng, moves = random.Random(seed), 0
    for _ in range(50):
        state = CRAZY_EIGHTS.new_initial_state()
        while legal := state.legal_actions():
            state.apply_action(rng.choice(legal))
        moves += state.move_number()
    return moves


def dominoes_moves(seed: int) -> int:
    rng, moves = random.Random(seed), 0
    for _ in range(50):
        game = dominoes.Game.new()
        while game.result is None:
            game.make_move(*rng.choice(game.valid_moves))
            moves += 1
    return moves


def main() -> None:
    contestants = {
        "engine": lambda: moves_per_second(engine_moves, SECONDS),
        **{name: partial(moves_per_second, c_moves(*options), SECONDS) for name, options in C_BUILDS.items()},
        "crazy_eights": lambda: moves_per_second(crazy_eights_moves, SECONDS),
        "rules": lambda: moves_per_second(rules_moves, SECONDS),
        "dominoes": lambda: moves_per_second(dominoes_moves, SECONDS),
        f"engine on {cpu_count()} cores": lambda: on_all_cores(engine_moves, SECONDS, "threading"),
    }
    turns = [[measure() for measure in contestants.values()] for _ in range(TURNS)]
    rates = dict(zip(contestants, map(median, zip(*turns, strict=True)), strict=True))
    engines_peers = [("engine", peer) for peer in (*C_BUILDS, "crazy_eights")]
    for ours, peer in (*engines_peers, ("rules", "dominoes"), (list(rates)[-1], "engine")):
        ratio = rates[ours] / rates[peer]
        print(f"{ours}: {rates[ours]:,.0f} moves/s, {ratio:.2f}× {peer} ({rates[peer]:,.0f})")


if __name__ == "__main__":
    main()
