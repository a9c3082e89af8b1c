"""Times `master`'s whole turns against itself, natively and in Pyodide."""

import time

from space_dominoes import Match, Round, bots


def turn_times(players, rounds=4):
    master, times = bots.load("master"), []
    for seed in range(rounds):
        round = Round.deal(players, seed)
        while not round.over:
            seat, start = round.turn, time.perf_counter()
            while round.turn == seat and not round.over:
                round = round.play(master.choose(round.view(seat, Match.start(players))))
            times.append(time.perf_counter() - start)
    return times
