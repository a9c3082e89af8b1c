"""One net against another, with no search: python -m benchmarks.nets A B

A net is a file, or the name of one that ships. Each deal is played with A in every seat. A two-player round
that reaches open hands is scored there by the net for open hands, since `master` uses neither net after that.
"""

import argparse
from pathlib import Path

from numba import njit

from space_dominoes import Rules
from space_dominoes.arena.statistics import Sample
from space_dominoes.engine.beliefs import Position, clear_clues, new_position
from space_dominoes.engine.endgame import endgame_of, is_open
from space_dominoes.engine.random import new_stream
from space_dominoes.engine.state import OVER, TURN, deal, points
from space_dominoes.rules.options import packed
from space_dominoes.search.judge import Judge, best_turn, new_judge, play_turn
from space_dominoes.search.net import POINTS_SCALE
from space_dominoes.search.open_hands import judge_of_hands, rate_endgame
from space_dominoes.search.weights import FOLDER, open_net, read_net


@njit
def play_until_open(a: Judge, b: Judge, position: Position, seat: int) -> None:
    while not (position[OVER] or is_open(position)):
        judge = a if position[TURN] == seat else b
        play_turn(judge, position, best_turn(judge, position))


def score(a: Judge, b: Judge, position: Position, seat: int) -> float:
    play_until_open(a, b, position, seat)
    if position[OVER]:
        return points(position, seat)
    judge = judge_of_hands(open_net(), endgame := endgame_of(position))
    rate_endgame(judge, endgame)
    return float(POINTS_SCALE * judge.units[0] * (1 if position[TURN] == seat else -1))


def judge_named(name: str) -> Judge:
    return new_judge(read_net(Path(name) if name.endswith(".npz") else FOLDER / f"{name}.npz"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("a", type=judge_named)
    parser.add_argument("b", type=judge_named)
    parser.add_argument("--players", type=int, nargs="+", default=[2])
    parser.add_argument("--deals", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--draw-by-choice", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()
    rules = packed(Rules(draw_by_choice=options.draw_by_choice))
    for players in options.players:
        position, stream, gains = new_position(), new_stream(options.seed), Sample()
        for _ in range(options.deals):
            deal(position, stream, players, 0, rules)
            clear_clues(position)
            gains.add(
                sum(score(options.a, options.b, position.copy(), seat) for seat in range(players)) / players
            )
        mean, _, high = gains.interval()
        print(f"{players} players: {mean:+.2f} ± {high - mean:.2f} points a round", flush=True)


if __name__ == "__main__":
    main()
