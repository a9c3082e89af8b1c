"""The daily deal: the same cards and the same opponent for everyone, on any device and in any release.

Each line of `daily.txt` is a day: its date, the deal's seed, par, and the moves of the round in which
`master` made that par, as in a round's code. Lines are only ever added, by `scripts/daily_deals.py`.
"""

from datetime import date
from functools import cache
from typing import NamedTuple

from space_dominoes import Round, SpaceDominoesError
from space_dominoes.coach.shipped import DAILY_DEALS
from space_dominoes.records.code import round_code

FIRST_DAY = date(2026, 1, 1)
OPPONENT = "tips"
"""It never changes, and uses neither floating point nor chance."""
PAR_SETTER = "master"
SEAT = 0
"""The player's seat, which goes first."""


class DailyDeal(NamedTuple):
    day: date
    seed: int
    par: int
    par_moves: str

    @property
    def par_code(self) -> str:
        """The code of the round that made par."""
        return round_code(opening(self.seed)) + self.par_moves

    def __str__(self) -> str:
        return " ".join(map(str, self))


def opening(seed: int) -> Round:
    return Round.deal(2, seed, dealer=1 - SEAT)


@cache
def _lines() -> list[str]:
    return DAILY_DEALS.read_text(encoding="ascii").splitlines()


def last_day() -> date:
    return date.fromordinal(FIRST_DAY.toordinal() + len(_lines()) - 1)


def daily_deal(day: date) -> DailyDeal:
    if not FIRST_DAY <= day <= last_day():
        raise SpaceDominoesError("no_daily_deal", first=str(FIRST_DAY), last=str(last_day()))
    _, seed, par, moves = _lines()[(day - FIRST_DAY).days].split()
    return DailyDeal(day, int(seed), int(par), moves)
