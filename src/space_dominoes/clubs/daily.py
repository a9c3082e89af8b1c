"""The club's scoreboard for the daily deal."""

from space_dominoes import Round, bots
from space_dominoes.clubs.club import Club
from space_dominoes.clubs.events import DailyPlayed, Event
from space_dominoes.coach.daily import OPPONENT, SEAT
from space_dominoes.records.code import round_code, round_from_code
from space_dominoes.tables.errors import RefusalError


def replayed(start: Round, code: str) -> Round:
    """A whole try at the day's deal, in which the opponent made the moves that it really makes."""
    claimed, round, opponent = round_from_code(code), start, bots.load(OPPONENT)
    if (claimed.deck, claimed.players, claimed.dealer, claimed.rules) != (
        start.deck,
        start.players,
        start.dealer,
        start.rules,
    ):
        raise RefusalError("not_the_daily_deal")
    for seat, move in claimed.history:
        if seat != SEAT and move != opponent.choose(round.view(seat)):
            raise RefusalError("not_the_daily_deal")
        round = round.play(move)
    return round


def enter_try(club: Club, token: str, day: str, round: Round) -> list[Event]:
    """A member's first counts."""
    member = club.caller(token)
    if round.result is None:
        raise RefusalError("not_the_daily_deal")
    if (day, member) in club.daily:
        return []
    return [DailyPlayed(member, day, round.result.points[SEAT], round_code(round))]
