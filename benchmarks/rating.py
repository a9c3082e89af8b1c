"""Does the page's rating find a known one? python -m benchmarks.rating [--careers N] [LEVEL ...]

A bot of the ladder takes the place of a newcomer. It plays real matches, always against the opponent that
Home's Play would offer, and the page's own `rating.js` rates it.
"""

import argparse
import json
import subprocess
from pathlib import Path
from statistics import fmean

import playwright

from space_dominoes import Match, bots
from space_dominoes.arena.contest import play_round
from space_dominoes.bots.ratings import ratings
from space_dominoes.service.page_files import PAGE

MATCHES = 20
NODE = Path(playwright.__file__).with_name("driver") / "node"
RATE = f"""
import {{ readFileSync }} from "node:fs";
import {{ ratingHistory }} from "{(PAGE / "history/rating.js").as_uri()}";
const [careers, opponents] = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(careers.map((duels) => ratingHistory(duels, opponents))));
"""


def histories(careers):
    """For each list of duels, the page's estimate after each."""
    given = json.dumps([careers, ratings()])
    command = [NODE, "--input-type=module", "--eval", RATE]
    return json.loads(subprocess.run(command, input=given, text=True, capture_output=True, check=True).stdout)


def career(wins):
    """Twenty matches up the ladder. `wins(opponent, number)` plays one."""
    duels, rung = [], 0
    for number in range(MATCHES):
        won = wins(bots.LADDER[rung], number)
        duels.append({"level": bots.LADDER[rung], "won": won, "rated": True})
        rung = min(rung + won, len(bots.LADDER) - 1)
    return duels


def played_career(level, seed):
    def wins(opponent, number):
        first_deal = (seed * MATCHES + number) * 1000
        table, match = [bots.load(level, seed), bots.load(opponent, seed + 1)], Match.start(seed=first_deal)
        while not match.over:
            match = match.add(play_round(match.deal(first_deal + match.played), table, match))
        return match.winners == (0,)

    return career(wins)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=["hasty", "hoarder", "tips", "skilled"])
    parser.add_argument("--careers", type=int, default=30)
    options = parser.parse_args()
    print(f"After {MATCHES} matches, over {options.careers} careers")
    for level in options.levels:
        careers = [played_career(level, seed) for seed in range(options.careers)]
        truth, found = ratings()[level], [history[-1] for history in histories(careers)]
        covered = fmean(abs(each["rating"] - truth) <= 2 * each["doubt"] for each in found)
        print(
            f"  {level:10} is {truth:4}: mean estimate {fmean(each['rating'] for each in found):4.0f},",
            f"mean error {fmean(abs(each['rating'] - truth) for each in found):3.0f},",
            f"doubt shown ± {fmean(each['doubt'] for each in found):3.0f},",
            f"within twice that {covered:.0%}",
            flush=True,
        )


if __name__ == "__main__":
    main()
