"""Is the coach right? python -m benchmarks.coach [--deals N] [--seed S]

Every level plays `tips` from both seats of the same deals, and the coach judges each decision.
"""

import argparse
from collections import defaultdict
from statistics import fmean

from joblib import Parallel, delayed

from space_dominoes import Round, bots
from space_dominoes.arena._statistics import Sample
from space_dominoes.arena.contest import play_round
from space_dominoes.coach._appraisal import appraise
from space_dominoes.coach._choices import Choices
from space_dominoes.coach._trials import STRONG, play_out
from space_dominoes.coach.luck import luck_of
from space_dominoes.coach.review import SLIPS, decisions, verdict
from space_dominoes.engine.beliefs import advance
from space_dominoes.engine.conversion import action_of, position_of
from space_dominoes.engine.random import new_stream, shuffle
from space_dominoes.engine.state import DECK, NEXT_CARD, STATE_SIZE
from space_dominoes.records.code import rounds_along

PLAYOUTS = 8
LUCK_DEALS = 8  # for each deal that is judged


def against_tips(level, seed):
    """A deal, played from each seat in turn."""
    for seat in range(2):
        table = [bots.load(level if other == seat else "tips", seed) for other in range(2)]
        yield seat, play_round(Round.deal(2, seed), table)


def played_out(judge, round, turn):
    """The mean points after a turn, with the true hands, a shuffled stock and the net in every seat."""
    stream, won = new_stream(0), []
    for _ in range(PLAYOUTS):
        position = position_of(round)
        shuffle(stream, position[DECK + position[NEXT_CARD] : STATE_SIZE])
        for move in turn:
            advance(position, action_of(move))
        won.append(play_out(judge, position, stream, round.turn, STRONG, STRONG))
    return fmean(won)


def given_up(finished, seat, checks):
    total = 0.0
    for _, before, played in decisions(list(rounds_along(finished))):
        if before.turn == seat:
            choices = Choices(before.view(seat))
            found = appraise(choices, played)
            total += found.given_up
            if found.given_up and before.stock_size:
                best, own = (played_out(choices.judge, before, turn) for turn in (found.best, played))
                checks.append((verdict(found), found.given_up, best - own))
    return total


def judge_deal(seed):
    """For each level its points and points given up, the gap to `master`, and the verdicts' checks."""
    figures, checks = defaultdict(list), []
    for level in bots.LEVELS:
        for seat, finished in against_tips(level, seed):
            figures[level, "points"].append(finished.result.points[seat])
            figures[level, "given up"].append(given_up(finished, seat, checks))
            if level == "master":
                figures["gap"].append(given_up(finished, 1 - seat, checks) - figures[level, "given up"][-1])
    return {name: fmean(values) for name, values in figures.items()}, checks


def luck_in_deal(players, seed):
    """That of `expert`, from one seat only: playing every seat would cancel the luck of the deal."""
    table = [bots.load("tips" if seat else "expert") for seat in range(players)]
    return luck_of(play_round(Round.deal(players, seed, dealer=seed % players), table))[0]


def interval(values):
    sample = Sample()
    for value in values:
        sample.add(float(value))
    mean, _, high = sample.interval()
    return f"{mean:+6.2f} ± {high - mean:.2f}"


def report_judging(seeds, parallel):
    deals, checks = zip(*parallel(delayed(judge_deal)(seed) for seed in seeds), strict=True)
    print(f"{len(deals)} deals against tips: points won, and given up, a round")
    for level in bots.LEVELS:
        print(
            f"  {level:8}",
            *(interval(deal[level, name] for deal in deals) for name in ("points", "given up")),
        )
    gaps, won = [deal["gap"] for deal in deals], [deal["master", "points"] for deal in deals]
    print(f"master over tips: by the coach {interval(gaps)}, by the results {interval(won)}")
    print("With cards hidden: points given up by the coach's estimate, and when both turns are played out")
    for name in ("close", *SLIPS):
        rows = [check for deal in checks for check in deal if check[0] == name]
        if len(rows) > 1:
            print(
                f"  {name:10} {len(rows):5} {fmean(row[1] for row in rows):6.2f}",
                interval(row[2] for row in rows),
            )


def report_luck(seeds, parallel):
    print(f"Mean luck of expert against tips, in {len(seeds)} rounds")
    for players in (2, 3, 4, 5):
        print(
            f"  {players} players", interval(parallel(delayed(luck_in_deal)(players, seed) for seed in seeds))
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    first, parallel = options.seed * 10**6, Parallel(n_jobs=-1, prefer="threads")
    report_judging(range(first, first + options.deals), parallel)
    report_luck(range(first, first + LUCK_DEALS * options.deals), parallel)


if __name__ == "__main__":
    main()
