"""Each step of the ladder, and each opponent's rating: python -m benchmarks.ladder [FIRST [LAST]] [--write]

Every opponent plays matches to 50 against the one below it. Each series of deals is played from both
seats, as by `space-dominoes arena A B --match`. A step of `p` matches won is 400 log10(p / (1 - p)) points.
The opponent FIRST, and those below it, keep their shipped ratings.
"""

import argparse
import json
from itertools import pairwise
from math import ceil, log10

from joblib import Parallel, delayed

from space_dominoes import bots
from space_dominoes.arena.contest import Contest, batches_of
from space_dominoes.arena.statistics import Interval, Sample
from space_dominoes.bots.ratings import FILE, ratings

MASTER_SHARE = 0.5  # of the deals, since its moves cost most


def step(lower: str, upper: str, deals: int, seed: int, parallel: Parallel) -> tuple[Interval, int]:
    deals = ceil(deals * MASTER_SHARE) if upper == "master" else deals
    contest, wins = Contest(upper, lower, seed=seed, match=True), Sample()
    for outcomes in parallel(delayed(contest.play)(batch, 0, "") for batch in batches_of(deals)):
        for outcome in outcomes:
            wins.add(outcome.wins)
    return wins.rate_interval(), 2 * deals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", nargs="?", choices=bots.LADDER, default=bots.LADDER[0], metavar="FIRST")
    parser.add_argument("last", nargs="?", choices=bots.LADDER, default=bots.LADDER[-1], metavar="LAST")
    parser.add_argument("--deals", type=int, default=200, help="for each step; each gives two matches")
    parser.add_argument("--seed", type=int, default=2028)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--write", action="store_true", help="ship the ratings")
    options = parser.parse_args()
    rungs = bots.LADDER[bots.LADDER.index(options.first) : bots.LADDER.index(options.last) + 1]
    found = dict(ratings())
    print(f"{options.first:10} rating {found[options.first]:4}")
    with Parallel(options.jobs) as parallel:
        for lower, upper in pairwise(rungs):
            (won, low, high), matches = step(lower, upper, options.deals, options.seed, parallel)
            shrunk = (won * matches + 0.5) / (matches + 1)  # finite even after a clean sweep
            found[upper] = found[lower] + int(round(400 * log10(shrunk / (1 - shrunk)), -1))
            share = f"{won:.1%} ({low:.1%} to {high:.1%}) of {matches} matches"
            print(f"{upper:10} rating {found[upper]:4}, beats {lower} in {share}", flush=True)
    if options.write:
        FILE.write_text(json.dumps(found, indent=2) + "\n", encoding="ascii")


if __name__ == "__main__":
    main()
