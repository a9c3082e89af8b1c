"""What `master` gains by guessing the hidden cards with the net `tells`: python -m benchmarks.tells

Two `master`s play without that net. Wherever the net would have changed a move, both turns are played
out on the true hands, with the stock in many orders and `master`'s net in both seats. A seat's gain in a
round is the sum of those differences, which varies far less than the round's points.
"""

import argparse

import numpy as np
from numba import njit

from space_dominoes.arena.statistics import Sample
from space_dominoes.bots._learned import GUESSES_FOR_TWO
from space_dominoes.engine.beliefs import Position, advance, clear_clues, new_position
from space_dominoes.engine.endgame import is_open
from space_dominoes.engine.random import Stream, new_stream, shuffle
from space_dominoes.engine.state import (
    DECK,
    LEFT,
    NEXT_CARD,
    OVER,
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
    total, trail = 0.0, []
    judge, deep = (new_judge(shipped_net("master", 2)) for _ in range(2))

    def search(*, with_tells: bool) -> int:
        rate_turns(judge, position, survey(judge, position, seat), start, stop)
        guesswork = new_guesswork()
        guesswork.world[:] = position
        if with_tells:
            moves = np.array(trail, np.int64).reshape(-1, TRAIL_COLUMNS)
            read_tells(new_watcher(tells_net()), guesswork.world, moves, seat)
        return guessed_turn(judge, deep, guesswork, position, stream.copy(), start, stop, GUESSES_FOR_TWO)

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
    return total / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1700, help=f"it reports after every {REPORT_EVERY}")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    position, stream, gains = new_position(), new_stream(options.seed), Sample()
    for number in range(1, options.rounds + 1):
        deal(position, stream, 2, 0, STANDARD_RULES)
        clear_clues(position)
        gains.add(gain(position, stream))
        if number % REPORT_EVERY == 0 or number == options.rounds:
            mean, _, high = gains.interval()
            print(f"{number} rounds: {mean:+.2f} ± {high - mean:.2f} points a round", flush=True)


if __name__ == "__main__":
    main()
