"""Add daily deals up to a date: python scripts/daily_deals.py 2036-12-31

Each day is written as soon as it is found, so a run that was stopped can simply be started again.
"""

import argparse
from datetime import date, timedelta
from itertools import count

from space_dominoes import Round, bots
from space_dominoes.arena.contest import play_round
from space_dominoes.coach.daily import OPPONENT, PAR_SETTER, SEAT, DailyDeal, last_day, opening
from space_dominoes.coach.shipped import DAILY_DEALS
from space_dominoes.records.code import round_code

PLAIN_RESULTS = range(-14, 9)
"""Of plain play in the player's seat: the cards alone neither win by much nor lose by much."""
LEAST_PAR, LEAST_GAIN = 6, 10
SEEDS_A_DAY = 1000


def played_by(level: str, seed: int) -> tuple[Round, int]:
    table = [bots.load(level if seat == SEAT else OPPONENT) for seat in range(2)]
    finished = play_round(opening(seed), table)
    assert finished.result
    return finished, finished.result.points[SEAT]


def deal_for(day: date) -> DailyDeal:
    """The day's first deal in which play matters."""
    seeds = count(int(day.strftime("%Y%m%d")) * SEEDS_A_DAY)
    while True:
        _, plain = played_by(OPPONENT, seed := next(seeds))
        if plain in PLAIN_RESULTS:
            finished, par = played_by(PAR_SETTER, seed)
            if par >= max(LEAST_PAR, plain + LEAST_GAIN):
                return DailyDeal(day, seed, par, round_code(finished).removeprefix(round_code(opening(seed))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("until", type=date.fromisoformat)
    until, last = parser.parse_args().until, last_day()
    with DAILY_DEALS.open("a", buffering=1, encoding="ascii", newline="\n") as file:
        for days in range((until - last).days):
            print(deal_for(last + timedelta(days + 1)), file=file)


if __name__ == "__main__":
    main()
