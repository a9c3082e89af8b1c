"""Commands about who sits where: the lobby, bots that stand in, and moving a seat to another device."""

from collections.abc import Sequence

from space_dominoes.rules.board import MIN_PLAYERS
from space_dominoes.tables._commands import STAND_IN_LEVEL, check_host, check_version, readiness
from space_dominoes.tables._errors import TableError
from space_dominoes.tables._events import (
    Claimed,
    CodeIssued,
    Event,
    HandedOver,
    Joined,
    Left,
    Reseated,
    Started,
)
from space_dominoes.tables._moment import Moment
from space_dominoes.tables._seat import Seat, checked_level, open_or_bot
from space_dominoes.tables._secrets import hashed, hashed_code, new_device

CODE_SECONDS = 600


def join(moment: Moment, player: Seat) -> list[Event]:
    for number, seat in enumerate(moment.table.seats):
        if seat.kind == "open":
            return [Joined(number, player)]
    raise TableError("table_full")


def leave(moment: Moment, seat: int) -> list[Event]:
    if moment.table.phase == "lobby":
        return [Left(seat)]
    return [] if moment.table.seats[seat].stand_in else [HandedOver(seat, STAND_IN_LEVEL, "left")]


def reseat(moment: Moment, seat: int, version: int, seats: Sequence[int | str]) -> list[Event]:
    check_version(moment, version)
    _check_host_in_lobby(moment, seat)
    kept = [each for each in seats if isinstance(each, int)]
    if len(set(kept)) < len(kept) or not set(kept) <= set(range(len(moment.table.seats))):
        raise TableError("bad_seats")
    # A host who has gone to another app to send the link is away, and must still find a seat on returning.
    if seat not in kept or moment.table.host not in kept:
        raise TableError("host_must_stay")
    return [Reseated(tuple(each if isinstance(each, int) else open_or_bot(each) for each in seats), seat)]


def start(moment: Moment, seat: int, contribution: str | None) -> list[Event]:
    _check_host_in_lobby(moment, seat)
    seats = moment.table.seats
    taken = tuple(number for number, each in enumerate(seats) if each.kind != "open")
    if len(taken) < MIN_PLAYERS:
        raise TableError("too_few_players")
    closing: list[Event] = [Reseated(taken, seat)] if len(taken) < len(seats) else []
    return [*readiness(seats[seat], seat, contribution), *closing, Started()]


def stand_in(moment: Moment, seat: int, absent: int, level: str | None) -> list[Event]:
    level = checked_level(level or STAND_IN_LEVEL)
    if _player(moment, absent).stand_in:
        return []
    if not moment.replaceable(absent):
        raise TableError("seat_in_use")
    return [HandedOver(absent, level, "stand_in", seat)]


def issue_code(moment: Moment, seat: int, moving: int, code: str) -> list[Event]:
    if _player(moment, moving).device != moment.table.seats[seat].device:
        check_host(moment, seat)
        if moving not in moment.away:  # or a host could read anybody's hand
            raise TableError("seat_in_use")
    return [CodeIssued(moving, hashed_code(code), moment.now + CODE_SECONDS, seat)]


def claim(moment: Moment, code: str, token: str) -> list[Event]:
    for number, seat in enumerate(moment.table.seats):
        if seat.code_hash == hashed_code(code) and moment.now < seat.code_expires:
            return [Claimed(number, hashed(token), new_device())]
    raise TableError("wrong_code")


def _player(moment: Moment, number: int) -> Seat:
    seats = moment.table.seats
    if number >= len(seats) or not seats[number].is_player:
        raise TableError("not_a_player", seat=number)
    return seats[number]


def _check_host_in_lobby(moment: Moment, seat: int) -> None:
    check_host(moment, seat)
    if moment.table.phase != "lobby":
        raise TableError("not_in_lobby")
