"""`master` against that of an earlier commit: python -m benchmarks.rival [COMMIT] [--players N] [--match]

The other one runs in a process of its own and speaks the line protocol. The deals are the arena's, each from
every seat. Both bots have seed 0, so they play alike until they truly disagree, which narrows the interval.
"""

import argparse
import shlex
import sys
from functools import lru_cache

from benchmarks._clients import FIRST_RELEASE, source_of
from space_dominoes import bots
from space_dominoes.arena._statistics import Sample
from space_dominoes.arena.contest import Contest
from space_dominoes.arena.contestants import Contestant

DEALS_A_REPORT = 25
PATIENCE = 600  # seconds for a move, the first of which compiles


class Remembering:
    """Asks a bot only once about a view, since the rounds of a deal begin alike."""

    def __init__(self, bot):
        self.choose = lru_cache(maxsize=4096)(bot.choose)


def master_of(release):
    python = ["env", f"PYTHONPATH={source_of(release)}", sys.executable]
    return Contestant(f"{shlex.join(python)} -m space_dominoes bot master", PATIENCE).seated(0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=FIRST_RELEASE)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--match", action="store_true", help="play matches to 50")
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--seed", type=int, default=2029)
    options = parser.parse_args()
    contest = Contest("master", "rival", options.players, options.seed, match=options.match)
    points, wins = Sample(), Sample()
    with master_of(options.commit) as rival:
        pair = Remembering(bots.load("master")), Remembering(rival)
        for deal in range(1, options.deals + 1):
            outcome = contest._from_every_seat(deal, *pair, games=None)
            points.add(outcome.points)
            wins.add(outcome.wins)
            if deal % DEALS_A_REPORT == 0 or deal == options.deals:
                (mean, _, high), rate = points.interval(), wins.rate_interval()
                won = "wins {:.1%} ({:.1%} to {:.1%})".format(*rate)
                print(f"{deal:5} deals: {mean:+.2f} ± {high - mean:.2f} points, {won}", flush=True)


if __name__ == "__main__":
    main()
