"""How well `master` plays two open hands: python -m benchmarks.open_hands {duel RIVAL,errors}

The positions are those at which the stock runs out when `master`'s net plays itself.
`duel` plays each from both sides against any contestant, such as an older checkout's `master`.
`errors` compares `master`'s turns with perfect play, where a long search can find that.
"""

import argparse
from collections.abc import Iterator
from functools import cache
from itertools import count, islice

from benchmarks.best_response import Net
from space_dominoes import Round, bots
from space_dominoes.arena.contestants import Contestant
from space_dominoes.arena.statistics import Sample
from space_dominoes.bots._learned import MasterBot
from space_dominoes.engine.conversion import position_of
from space_dominoes.engine.endgame import UNSOLVED, Solver, new_solver, solve

PERFECT_FROM = 16  # cards: every release's `master` solves these
SOLVABLE = range(19, 23)  # cards: more than `master` solves, but few enough for a long search
NODES, TABLE_BITS = 50_000_000, 22
HASTY_MASTER = MasterBot(effort=0.02)
REPORT_EVERY = 50


def open_positions(seed: int) -> Iterator[Round]:
    for number in count():
        round = Round.deal(2, seed * 10**6 + number)
        while round.stock_size and not round.over:
            round = round.play(Net().choose(round.view(round.turn)))
        if not round.over:
            yield round


def after_turn(round: Round, bot: bots.Bot) -> Round:
    seat = round.turn
    while round.turn == seat and not round.over:
        round = round.play(bot.choose(round.view(seat)))
    return round


def perfect_points(round: Round, seat: int, solver: Solver) -> int | None:
    if round.result:
        return round.result.points[seat]
    value = solve(solver, position_of(round), NODES)
    return None if value == UNSOLVED else value if round.turn == seat else -value


def with_interval(sample: Sample) -> str:
    mean, _, high = sample.interval()
    return f"{mean:+.2f} ± {high - mean:.2f}"


def gain_from_both_sides(start: Round, master: bots.Bot, rival: bots.Bot, solver: Solver) -> float:
    """The two games are one until the players first disagree, so each turn is worked out once."""

    @cache
    def turn(round: Round, is_masters: bool) -> Round:
        return after_turn(round, master if is_masters else rival)

    total = 0
    for seat in range(2):
        round = start
        while not round.over and sum(round.hand_sizes) > PERFECT_FROM:
            round = turn(round, round.turn == seat)
        points = perfect_points(round, seat, solver)
        assert points is not None
        total += points
    return total / 2


def duel(rival_spec: str, positions: Iterator[Round]) -> None:
    gains, solver = Sample(), new_solver(18)
    with Contestant(rival_spec, timeout=300).seated(seed=0) as rival:
        for start in positions:
            gains.add(gain_from_both_sides(start, bots.load("master"), rival, solver))
            if gains.size % REPORT_EVERY == 0:
                print(f"{gains.size} positions: {with_interval(gains)} points a round", flush=True)


def errors(positions: Iterator[Round]) -> None:
    costs, erred, unsolved, solver = Sample(), Sample(), 0, new_solver(TABLE_BITS)
    for number, round in enumerate(positions, 1):
        while not round.over and sum(round.hand_sizes) > max(SOLVABLE):
            round = after_turn(round, HASTY_MASTER)
        if sum(round.hand_sizes) in SOLVABLE and len(round.legal_moves()) > 1:
            best = perfect_points(round, round.turn, solver)
            got = perfect_points(after_turn(round, bots.load("master")), round.turn, solver)
            if best is None or got is None:
                unsolved += 1
            else:
                costs.add(best - got)
                erred.add(got < best)
        if number % REPORT_EVERY == 0 and costs.size:
            rate, low, high = erred.rate_interval()
            print(
                f"{costs.size} turns solved and {unsolved} not.",
                f"It errs in {rate:.1%} ({low:.1%} to {high:.1%}),",
                f"and gives up {with_interval(costs)} points a turn",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["duel", "errors"])
    parser.add_argument("rival", nargs="?", default="expert")
    parser.add_argument("--positions", type=int, default=500, help=f"it reports after every {REPORT_EVERY}")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    positions = islice(open_positions(options.seed), options.positions)
    if options.part == "duel":
        duel(options.rival, positions)
    else:
        errors(positions)


if __name__ == "__main__":
    main()
