"""Is the coach right? python -m benchmarks.coach [--deals N] [--seed S]

Every level plays `tips` from both seats of the same deals, and the coach judges each decision.
"""

import argparse
from collections import defaultdict
from statistics import fmean

from joblib import Parallel, delayed

from space_dominoes import Round, bots
from space_dominoes.arena.contest import play_round
from space_dominoes.arena.statistics import Sample
from space_dominoes.coach._appraisal import appraise
from space_dominoes.coach._choices import Choices
from space_dominoes.coach.luck import luck_of
from space_dominoes.coach.review import decisions
from space_dominoes.records.code import rounds_along

LUCK_DEALS = 8  # for each deal that is judged


def against_tips(level, seed):
    """A deal, played from each seat in turn."""
    for seat in range(2):
        table = [bots.load(level if other == seat else "tips", seed) for other in range(2)]
        yield seat, play_round(Round.deal(2, seed), table)


def given_up(finished, seat):
    made = [each for each in decisions(list(rounds_along(finished))) if each.before.turn == seat]
    return sum(appraise(Choices(before.view(seat)), played).given_up for _, before, played in made)


def judge_deal(seed):
    """For each level its points and points given up, and the gap to `master`."""
    figures = defaultdict(list)
    for level in bots.LEVELS:
        for seat, finished in against_tips(level, seed):
            figures[level, "points"].append(finished.result.points[seat])
            figures[level, "given up"].append(given_up(finished, seat))
            if level == "master":
                figures["gap"].append(given_up(finished, 1 - seat) - figures[level, "given up"][-1])
    return {name: fmean(values) for name, values in figures.items()}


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
    deals = parallel(delayed(judge_deal)(seed) for seed in seeds)
    print(f"{len(deals)} deals against tips: points won, and given up, a round")
    for level in bots.LEVELS:
        print(
            f"  {level:8}",
            *(interval(deal[level, name] for deal in deals) for name in ("points", "given up")),
        )
    gaps, won = [deal["gap"] for deal in deals], [deal["master", "points"] for deal in deals]
    print(f"master over tips: by the coach {interval(gaps)}, by the results {interval(won)}")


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
