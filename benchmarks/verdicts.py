"""Does a verdict cost what the coach says? python -m benchmarks.verdicts [--deals N] [--seed S] [--fit]

Each level below `master` plays `tips`. Wherever the coach prefers another turn while cards are hidden,
both turns are played out on the true hands, with a shuffled stock and the net in every seat.
`--fit` gives the scales of `coach/_appraisal.py` that suit these rounds; check them on another seed.
"""

import argparse
from statistics import fmean
from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed

from benchmarks.coach import interval
from space_dominoes import Round, bots
from space_dominoes.arena.contest import play_round
from space_dominoes.coach._appraisal import DRAW_POWER, DRAW_STOCKS, appraise, guessed
from space_dominoes.coach._choices import Choices
from space_dominoes.coach._trials import STRONG, play_out
from space_dominoes.coach.review import SLIPS, decisions, verdict
from space_dominoes.engine.beliefs import advance
from space_dominoes.engine.conversion import action_of, position_of
from space_dominoes.engine.random import new_stream, shuffle
from space_dominoes.engine.state import DECK, NEXT_CARD, STATE_SIZE
from space_dominoes.records.code import rounds_along
from space_dominoes.rules.move import DRAW

PLAYOUTS = 8
LEVELS = bots.LEVELS[:-1]


class Check(NamedTuple):
    verdict: str
    estimate: float
    played_out: float
    missed_draw_stock: int | None
    """The size of the stock, if the coach would have drawn."""


def played_out(judge, round, turn):
    stream, won = new_stream(0), []
    for _ in range(PLAYOUTS):
        position = position_of(round)
        shuffle(stream, position[DECK + position[NEXT_CARD] : STATE_SIZE])
        for move in turn:
            advance(position, action_of(move))
        won.append(play_out(judge, position, stream, round.turn, STRONG, STRONG))
    return fmean(won)


def check_round(seed, players, judge):
    """Each turn that `judge` would change."""
    level, seat, checks = LEVELS[seed % len(LEVELS)], seed // len(LEVELS) % players, []
    table = [bots.load(level if other == seat else "tips", seed) for other in range(players)]
    finished = play_round(Round.deal(players, seed), table)
    for _, before, played in decisions(list(rounds_along(finished))):
        if before.turn == seat and (before.stock_size or players > 2):
            choices = Choices(before.view(seat))
            if (found := judge(choices, played)).given_up:
                best, own = (played_out(choices.judge, before, turn) for turn in (found.best, played))
                stock = before.stock_size if found.best == (DRAW,) else None
                checks.append(Check(verdict(found), found.given_up, best - own, stock))
    return checks


def report_verdicts(checks):
    print("Verdict    Decisions  By the coach  Played out")
    for name in ("close", *SLIPS):
        rows = [check for check in checks if check.verdict == name]
        if len(rows) > 1:
            estimate, cost = fmean(row.estimate for row in rows), interval(row.played_out for row in rows)
            print(f"{name:10} {len(rows):9} {estimate:13.2f} {cost}")


def report_fit(checks):
    """Least squares, from the look ahead's own estimates to the costs played out."""
    draws = [check for check in checks if check.missed_draw_stock is not None]
    late = np.interp([check.missed_draw_stock for check in draws], DRAW_STOCKS, (1, 0))
    sizes = np.array([check.estimate for check in draws]) ** DRAW_POWER
    terms = np.column_stack([late * sizes, (1 - late) * sizes])
    scales, squares, *_ = np.linalg.lstsq(terms, [check.played_out for check in draws])
    margins = 1.96 * np.sqrt(np.diag(np.linalg.inv(terms.T @ terms)) * squares[0] / (len(draws) - 2))
    for stock, scale, margin in zip(DRAW_STOCKS, scales, margins, strict=True):
        print(f"The scale of a missed draw, at a stock of {stock}: {scale:.2f} ± {margin:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    seeds = range(options.seed * 10**6, options.seed * 10**6 + options.deals)
    judge, report = (guessed, report_fit) if options.fit else (appraise, report_verdicts)
    jobs = (delayed(check_round)(seed, options.players, judge) for seed in seeds)
    report([check for checks in Parallel(options.jobs, prefer="threads")(jobs) for check in checks])


if __name__ == "__main__":
    main()
