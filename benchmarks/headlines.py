"""Is a review's headline true? python -m benchmarks.headlines [--rounds N] [--seed S]

Each seat's headline is checked against the figures that the same page shows beneath it.
"""

import argparse
from collections import Counter
from random import Random

from joblib import Parallel, delayed

from space_dominoes import Round, bots
from space_dominoes.arena.contest import play_round
from space_dominoes.coach.review import review

PLAYERS = [name for name in bots.NAMES if name != "master"]
TABLES = (2, 2, 2, 3, 4, 5)

# What each cause says of the luck and the skill, both signed so that above zero favours the result.
CLAIMS = {
    "cards": lambda luck, skill: luck > 1 and luck >= skill,
    "play": lambda luck, skill: skill > 1 and skill >= luck,
    "both": lambda luck, skill: min(luck, skill) > 1,
    "against_cards": lambda luck, skill: luck < -1 and skill > 1,
    "against_play": lambda luck, skill: luck > 1 and skill < -1,
    "close": lambda luck, skill: max(abs(luck), abs(skill)) < 4,
    "upset": lambda luck, skill: luck + skill < 0,
}


def could_force_a_win(found, seat):
    """By what the page shows: the chart once it is solved, or a reason given for a decision."""
    solved = any(isinstance(row[seat], int) and row[seat] > 0 for row in found["expected"][:-1])
    reasons = {why["code"] for each in found["decisions"] if each["seat"] == seat for why in each["reasons"]}
    return solved or bool(reasons & {"coach.goes_out", "coach.wins"})


def false_claims(found, seat):
    account, headline = found["seats"][seat], found["summaries"][seat]["headline"]
    outcome, _, cause = headline.partition(".")
    side = (account["points"] > 0) - (account["points"] < 0)
    rivals = [other for other in range(len(found["seats"])) if other != seat]
    claims = {
        "result": outcome == ("even", "won", "lost")[side],
        "thrown": (cause == "thrown") == (side < 0 and could_force_a_win(found, seat)),
        "gift": cause != "gift" or any(could_force_a_win(found, rival) for rival in rivals),
        "cause": cause not in CLAIMS or CLAIMS[cause](side * account["luck"], side * account["skill"]),
    }
    return [name for name, holds in claims.items() if not holds]


def check_round(seed):
    random = Random(seed)
    table = [bots.load(random.choice(PLAYERS), seed) for _ in range(random.choice(TABLES))]
    found = review(play_round(Round.deal(len(table), seed), table))
    return [(found["summaries"][seat]["headline"], false_claims(found, seat)) for seat in range(len(table))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=-1)
    options = parser.parse_args()
    seeds = range(options.seed * 10**6, options.seed * 10**6 + options.rounds)
    checked = Parallel(options.jobs, prefer="threads", return_as="generator")(
        map(delayed(check_round), seeds)
    )
    headlines, false = Counter(), 0
    for seed, seats in zip(seeds, checked, strict=True):
        for seat, (headline, claims) in enumerate(seats):
            headlines[headline] += 1
            if claims:
                false += 1
                print(f"Seed {seed}, seat {seat}: {headline} is false about {', '.join(claims)}", flush=True)
    for headline, count in sorted(headlines.items()):
        print(f"  {headline:20} {count:5}")
    print(f"{false} false of {headlines.total()} headlines, in {options.rounds} rounds")
    raise SystemExit(bool(false))


if __name__ == "__main__":
    main()
