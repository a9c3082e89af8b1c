"""Times `master` in the same views, natively and in Pyodide."""

import time

from space_dominoes import Match, Round, bots


def choice_times(players, rounds=4):
    master, tips, times = bots.load("master"), bots.load("tips"), []
    for seed in range(rounds):
        round = Round.deal(players, seed)
        while not round.over:
            view = round.view(round.turn, Match.start(players))
            if len(view.legal_moves()) > 1:
                start = time.perf_counter()
                master.choose(view)
                times.append(time.perf_counter() - start)
            # Play that owes nothing to rounding, and draws enough to reach the endgame.
            draws = len(round.history) % 3 == 0 and "draw" in view.legal_moves()
            round = round.play("draw" if draws else tips.choose(view))
    return times
