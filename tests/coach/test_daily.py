"""The daily deals that ship."""

from datetime import date, timedelta
from hashlib import sha256

import pytest

from space_dominoes import SpaceDominoesError, bots
from space_dominoes.arena.contest import play_round
from space_dominoes.coach.daily import FIRST_DAY, OPPONENT, SEAT, daily_deal, last_day, opening
from space_dominoes.coach.shipped import DAILY_DEALS
from space_dominoes.records.code import round_from_code, rounds_along

RELEASED_DAYS, RELEASED_DIGEST = 4018, "67b683cefc2e13d1"
"""When days are added, raise the first and renew the second. Nothing else may change them."""


def test_ten_years_ship_and_no_released_day_ever_changes():
    lines = DAILY_DEALS.read_text(encoding="ascii").splitlines()
    assert sha256("\n".join(lines[:RELEASED_DAYS]).encode()).hexdigest()[:16] == RELEASED_DIGEST
    assert [line.split()[0] for line in lines] == [str(FIRST_DAY + timedelta(n)) for n in range(len(lines))]
    assert last_day() >= date(2036, 12, 31)


@pytest.mark.parametrize("every", [40, pytest.param(1, marks=pytest.mark.full)])
def test_par_was_made_against_the_opponent_and_plain_play_falls_well_short(every):
    opponent = bots.load(OPPONENT)
    for days in range(0, (last_day() - FIRST_DAY).days + 1, every):
        deal = daily_deal(FIRST_DAY + timedelta(days))
        made = round_from_code(deal.par_code)
        assert made.result.points[SEAT] == deal.par > 0
        for before, (seat, move) in zip(rounds_along(made), made.history, strict=False):
            assert seat == SEAT or move == opponent.choose(before.view(seat))
        assert play_round(opening(deal.seed), [opponent] * 2).result.points[SEAT] <= deal.par - 10


@pytest.mark.parametrize("day", [date(2025, 12, 31), date(9999, 1, 1)])
def test_a_day_without_a_deal_says_which_days_have_one(day):
    with pytest.raises(SpaceDominoesError, match="from 2026-01-01 to 20"):
        daily_deal(day)
