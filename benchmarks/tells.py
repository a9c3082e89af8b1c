"""What `master` gains by guessing the hidden cards with the net `tells`: python -m benchmarks.tells

`master` plays itself without that net. Wherever the net would have changed a move, both turns are played
out on the true hands, with the stock in many orders and `master`'s net in every seat. A seat's gain in a
round is the sum of those differences, which varies far less than the round's points.
"""

import argparse

import numpy as np
from numba import njit

from space_dominoes.arena.statistics import Sample
from space_dominoes.bots._learned import GUESSES_FOR_MANY, GUESSES_FOR_TWO
from space_dominoes.engine.beliefs import Position, advance, clear_clues, new_position
from space_dominoes.engine.endgame import is_open
from space_dominoes.engine.random import Stream, new_stream, shuffle
from space_dominoes.engine.state import (
    DECK,
    LEFT,
    NEXT_CARD,
    OVER,
    PLAYERS,
    RIGHT,
    STANDARD_RULES,
    STATE_SIZE,
    TURN,
    deal,
    points,
    stock_size,
)
from space_dominoes.search.guesswork import guessed_turn, new_guesswork
from space_dominoes.search.judge import (
    Judge,
    best_turn,
    first_action,
    list_choices,
    new_judge,
    play_turn,
    rate_turns,
    seat_value,
    survey,
)
from space_dominoes.search.tells import TRAIL_COLUMNS, new_watcher, read_tells
from space_dominoes.search.weights import shipped_net, tells_net

ORDERS = 24
REPORT_EVERY = 100


@njit
def played_out(judge: Judge, position: Position, turn: int) -> float:
    future, seat = position.copy(), position[TURN]
    list_choices(judge, future)
    play_turn(judge, future, turn)
    while not (future[OVER] or is_open(future)):
        play_turn(judge, future, best_turn(judge, future))
    if future[OVER]:
        return points(future, seat)
    return seat_value(judge, future, future[TURN]) * (1 if future[TURN] == seat else -1)


def lead(judge: Judge, position: Position, stream: Stream, turn: int, other: int) -> float:
    world, total = position.copy(), 0.0
    for _ in range(ORDERS):
        shuffle(stream, world[DECK + world[NEXT_CARD] : STATE_SIZE])
        total += played_out(judge, world, turn) - played_out(judge, world, other)
    return total / ORDERS


def gain(position: Position, stream: Stream) -> float:
    """The mean over the seats."""
    players, total, trail = int(position[PLAYERS]), 0.0, []
    judge, deep = (new_judge(shipped_net("master", players)) for _ in range(2))
    budget = GUESSES_FOR_TWO if players == 2 else GUESSES_FOR_MANY

    def search(*, with_tells: bool) -> int:
        rate_turns(judge, position, survey(judge, position, seat), start, stop)
        guesswork = new_guesswork()
        guesswork.world[:] = position
        if with_tells:
            moves = np.array(trail, np.int64).reshape(-1, TRAIL_COLUMNS)
            read_tells(new_watcher(tells_net()), guesswork.world, moves, seat)
        return guessed_turn(judge, deep, guesswork, position, stream.copy(), start, stop, budget)

    while not (position[OVER] or is_open(position)):
        seat, (start, stop), stock = int(position[TURN]), list_choices(judge, position), stock_size(position)
        turn, told = (
            (search(with_tells=False), search(with_tells=True)) if stop - start > 1 else (start, start)
        )
        action = first_action(judge, position, turn)
        if first_action(judge, position, told) != action:
            total += lead(deep, position, stream, told, turn)
        move = [seat, action, position[LEFT], position[RIGHT]]
        advance(position, action)
        trail.append([*move, stock - stock_size(position)])
    return total / players


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4, 5])
    parser.add_argument("--rounds", type=int, default=2000, help=f"it reports after every {REPORT_EVERY}")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    streams = {players: new_stream(options.seed) for players in options.players}
    gains = {players: Sample() for players in options.players}
    for number in range(1, options.rounds + 1):
        for players, stream in streams.items():
            deal(position := new_position(), stream, players, 0, STANDARD_RULES)
            clear_clues(position)
            gains[players].add(gain(position, stream))
        if number % REPORT_EVERY == 0 or number == options.rounds:
            found = {players: sample.interval() for players, sample in gains.items()}
            each = (
                f"{players} players {mean:+.2f} ± {high - mean:.2f}"
                for players, (mean, _, high) in found.items()
            )
            print(f"{number} rounds:", ", ".join(each), flush=True)


if __name__ == "__main__":
    main()
