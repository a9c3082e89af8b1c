"""Does a verdict cost what the coach says? python -m benchmarks.verdicts [--deals N] [--seed S]

Each level below `master` plays `tips`. Wherever the coach prefers another turn while cards are hidden,
both turns are played out on the true hands, with a shuffled stock and the net in every seat.
"""

import argparse
from statistics import fmean

from joblib import Parallel, delayed

from benchmarks.coach import interval
from space_dominoes import Round, bots
from space_dominoes.arena.contest import play_round
from space_dominoes.coach._appraisal import appraise
from space_dominoes.coach._choices import Choices
from space_dominoes.coach._trials import STRONG, play_out
from space_dominoes.coach.review import SLIPS, decisions, verdict
from space_dominoes.engine.beliefs import advance
from space_dominoes.engine.conversion import action_of, position_of
from space_dominoes.engine.random import new_stream, shuffle
from space_dominoes.engine.state import DECK, NEXT_CARD, STATE_SIZE
from space_dominoes.records.code import rounds_along

PLAYOUTS = 8
LEVELS = bots.LEVELS[:-1]


def played_out(judge, round, turn):
    stream, won = new_stream(0), []
    for _ in range(PLAYOUTS):
        position = position_of(round)
        shuffle(stream, position[DECK + position[NEXT_CARD] : STATE_SIZE])
        for move in turn:
            advance(position, action_of(move))
        won.append(play_out(judge, position, stream, round.turn, STRONG, STRONG))
    return fmean(won)


def check_round(seed, players):
    """For each turn that the coach would change: its verdict, its estimate, and the cost played out."""
    level, seat, checks = LEVELS[seed % len(LEVELS)], seed // len(LEVELS) % players, []
    table = [bots.load(level if other == seat else "tips", seed) for other in range(players)]
    finished = play_round(Round.deal(players, seed), table)
    for _, before, played in decisions(list(rounds_along(finished))):
        if before.turn == seat and (before.stock_size or players > 2):
            choices = Choices(before.view(seat))
            if (found := appraise(choices, played)).given_up:
                best, own = (played_out(choices.judge, before, turn) for turn in (found.best, played))
                checks.append((verdict(found), found.given_up, best - own))
    return checks


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=-1)
    options = parser.parse_args()
    seeds = range(options.seed * 10**6, options.seed * 10**6 + options.deals)
    rounds = Parallel(options.jobs, prefer="threads")(delayed(check_round)(s, options.players) for s in seeds)
    print("Verdict    Decisions  By the coach  Played out")
    for name in ("close", *SLIPS):
        rows = [check for checks in rounds for check in checks if check[0] == name]
        if len(rows) > 1:
            estimate, cost = fmean(row[1] for row in rows), interval(row[2] for row in rows)
            print(f"{name:10} {len(rows):9} {estimate:13.2f} {cost}")


if __name__ == "__main__":
    main()
