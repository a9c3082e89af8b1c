"""The engine and the rules beside their nearest peers, in one run: python benchmarks/speed.py

Each plays whole games, deal included, with a uniformly random legal move each time. The contestants take
turns, and each figure is the median of its turns. Each card that OpenSpiel deals counts as one of its moves.
"""

import random
from statistics import median

import dominoes
import pyspiel
from joblib import cpu_count

from space_dominoes.arena.speed import engine_moves, moves_per_second, on_all_cores, rules_moves

TURNS, SECONDS = 5, 1.0
CRAZY_EIGHTS = pyspiel.load_game("crazy_eights", {"players": 2})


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
        "crazy_eights": lambda: moves_per_second(crazy_eights_moves, SECONDS),
        "rules": lambda: moves_per_second(rules_moves, SECONDS),
        "dominoes": lambda: moves_per_second(dominoes_moves, SECONDS),
        f"engine on {cpu_count()} cores": lambda: on_all_cores(engine_moves, SECONDS, "threading"),
    }
    turns = [[measure() for measure in contestants.values()] for _ in range(TURNS)]
    rates = dict(zip(contestants, map(median, zip(*turns, strict=True)), strict=True))
    for ours, peer in (("engine", "crazy_eights"), ("rules", "dominoes"), (list(rates)[-1], "engine")):
        ratio = rates[ours] / rates[peer]
        print(f"{ours}: {rates[ours]:,.0f} moves/s, {ratio:.2f}× {peer} ({rates[peer]:,.0f})")


if __name__ == "__main__":
    main()
