"""Commands about who sits where: the lobby, bots that stand in, and moving a seat to another device."""

from collections.abc import Mapping, Sequence

from space_dominoes.rules.board import MIN_PLAYERS
from space_dominoes.tables import events
from space_dominoes.tables.commands import (
    STAND_IN_LEVEL,
    check_host,
    check_ordinary,
    check_version,
    readiness,
    resign,
    stand_in_level,
)
from space_dominoes.tables.errors import RefusalError
from space_dominoes.tables.events import Event
from space_dominoes.tables.moment import Moment
from space_dominoes.tables.seat import Heir, Seat, checked_level, open_or_bot
from space_dominoes.tables.secrets import hashed, hashed_code, new_device
from space_dominoes.tables.terms import Terms

CODE_SECONDS = 600


def join(moment: Moment, player: Seat) -> list[Event]:
    seats = moment.table.seats
    if moment.table.settings.club and player.member is None:
        raise RefusalError("club_table")
    if any(seat.token_hash == player.token_hash for seat in seats):
        return []  # a repeat
    for number, seat in enumerate(() if moment.table.is_closed else seats):
        if seat.kind == "open":
            return [events.Joined(number, player)]
    raise RefusalError("table_full")


def leave(moment: Moment, seat: int) -> list[Event]:
    """Give up a seat in the lobby, lend it to a bot in a match, or decline a rematch. In a club, resign."""
    if moment.table.settings.club:
        return resign(moment, seat)
    if moment.table.phase == "lobby":
        return [events.Left(seat)]
    leaver = moment.table.seats[seat]
    level = leaver.stand_in or stand_in_level(moment.table)
    return [] if leaver.left else [events.HandedOver(seat, level, "left")]


def reseat(moment: Moment, seat: int, version: int, seats: Sequence[int | str]) -> list[Event]:
    check_version(moment, version)
    _check_host_in_lobby(moment, seat)
    kept = [each for each in seats if isinstance(each, int)]
    if len(set(kept)) < len(kept) or not set(kept) <= set(range(len(moment.table.seats))):
        raise RefusalError("bad_seats")
    # A host who has been gone for long must still find a seat on returning.
    if seat not in kept or moment.table.host not in kept:
        raise RefusalError("host_must_stay")
    return [
        events.Reseated(tuple(each if isinstance(each, int) else open_or_bot(each) for each in seats), seat)
    ]


def change_terms(moment: Moment, seat: int, version: int, changed: Mapping[str, int | None]) -> list[Event]:
    check_version(moment, version)
    _check_host_in_lobby(moment, seat)
    before = moment.table.settings.by_name
    after = {**before, **changed}
    return [] if after == before else [events.TermsChanged(Terms(**after), seat)]


def start(moment: Moment, seat: int, contribution: str | None) -> list[Event]:
    _check_host_in_lobby(moment, seat)
    seats = moment.table.seats
    taken = tuple(number for number, each in enumerate(seats) if each.kind != "open")
    if len(taken) < MIN_PLAYERS:
        raise RefusalError("too_few_players")
    closing: list[Event] = [events.Reseated(taken, seat)] if len(taken) < len(seats) else []
    return [*readiness(seats[seat], seat, contribution), *closing, events.Started()]


def stand_in(moment: Moment, seat: int, absent: int, level: str | None) -> list[Event]:
    if moment.table.settings.club is None or moment.table.settings.slow:
        check_ordinary(moment)
    level = checked_level(level or STAND_IN_LEVEL)
    held, over = _player(moment, absent), moment.table.phase == "match_over"
    if held.left if over else held.stand_in:
        return []
    if not moment.replaceable(absent):
        raise RefusalError("seat_in_use")
    return [events.HandedOver(absent, level, "left" if over else "stand_in", seat)]


def issue_code(moment: Moment, seat: int, moving: int, code: str) -> list[Event]:
    check_ordinary(moment)
    if _player(moment, moving).device != moment.table.seats[seat].device:
        check_host(moment, seat)
        if not moment.gone(moving):
            raise RefusalError("seat_in_use")
    return [events.CodeIssued(moving, hashed_code(code), moment.now + CODE_SECONDS, seat)]


def claim(moment: Moment, code: str, token: str) -> list[Event]:
    if moment.table.caller(token):
        return []  # a repeat
    for number, seat in enumerate(moment.table.seats):
        if seat.code_hash == hashed_code(code) and moment.now < seat.code_expires:
            if not seat.on_offer:
                return [events.Claimed(number, hashed(token), new_device())]
            # Whoever made the code may be the one who claims it, so another's code never shows a dealt hand.
            if moment.away(number):
                return [events.Promised(number, Heir(hashed(token), new_device()))]
    raise RefusalError("wrong_code")


def revoke_offers(moment: Moment, device: str | None) -> list[Event]:
    """A device has given a sign of life, so its seats are no longer anybody else's to give away."""
    seats = moment.table.seats
    return [events.CodeRevoked(n) for n, seat in enumerate(seats) if seat.on_offer and seat.device == device]


def _player(moment: Moment, number: int) -> Seat:
    seats = moment.table.seats
    if number >= len(seats) or not seats[number].is_player:
        raise RefusalError("not_a_player", seat=number)
    return seats[number]


def _check_host_in_lobby(moment: Moment, seat: int) -> None:
    check_host(moment, seat)
    if moment.table.phase != "lobby":
        raise RefusalError("not_in_lobby")
