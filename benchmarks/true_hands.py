"""What `master` gains when it is told the true hands: python -m benchmarks.true_hands

One seat is told them, though not the order of the stock, and plays ordinary `master`s. So no better way to
guess could gain more, with the same search. Each deal is played with that seat in every place. Nothing is
hidden once two hands are open, so a short search scores the round there.
"""

import argparse
from functools import cache
from typing import Any
from unittest.mock import patch

import numpy as np

from space_dominoes import Move, Round, bots
from space_dominoes.arena.statistics import Sample
from space_dominoes.engine.beliefs import _LIKELIHOODS
from space_dominoes.engine.conversion import position_of, reading_of
from space_dominoes.engine.endgame import endgame_of
from space_dominoes.engine.masks import READINGS
from space_dominoes.search.guesswork import Guesswork, guessed_turn
from space_dominoes.search.judge import Judge, new_judge
from space_dominoes.search.open_hands import judge_of_hands
from space_dominoes.search.tree import searched_turn
from space_dominoes.search.weights import open_net

SCORING_BUDGET = 30_000


def told_move(round: Round) -> Move:
    def told_turn(judge: Judge, deep: Judge, guesswork: Guesswork, *rest: Any) -> int:
        likelihoods = guesswork.world[_LIKELIHOODS:].view(np.float32).reshape(-1, READINGS)
        likelihoods[:] = 0
        for seat, hand in enumerate(round.hands):
            likelihoods[seat, [*map(reading_of, hand)]] = 1
        return guessed_turn(judge, deep, guesswork, *rest)

    with patch("space_dominoes.bots._learned.guessed_turn", told_turn):
        return bots.load("master").choose(round.view(round.turn))


def score(round: Round, seat: int) -> float:
    if round.result:
        return round.result.points[seat]
    endgame = endgame_of(position_of(round))
    _, value = searched_turn(
        judge_of_hands(open_net(), endgame), new_judge(open_net()).worth, endgame, SCORING_BUDGET
    )
    return value if round.turn == seat else -value


def gain(opening: Round) -> float:
    @cache  # the games are one until the seat that is told first plays differently
    def usual_move(round: Round) -> Move:
        return bots.load("master").choose(round.view(round.turn))

    total = 0.0
    for seat in range(opening.players):
        round = opening
        while not round.over and (round.stock_size or round.players > 2):
            round = round.play(told_move(round) if round.turn == seat else usual_move(round))
        total += score(round, seat)
    return total / opening.players


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4, 5])
    parser.add_argument("--rounds", type=int, default=400, help="for each number of players")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    for players in options.players:
        gains = Sample()
        for number in range(options.rounds // players):
            gains.add(gain(Round.deal(players, options.seed * 10**6 + number)))
        mean, _, high = gains.interval()
        print(f"{players} players: {mean:+.2f} ± {high - mean:.2f} points a round", flush=True)


if __name__ == "__main__":
    main()
