"""The pieces that events' effects are put together from."""

from typing import Any

from msgspec.structs import replace

from space_dominoes.tables.seat import Seat
from space_dominoes.tables.table import Notice, Table

Changes = dict[str, Any]
"""New values for some of a table's fields."""

_NOTICES_KEPT = 5


def in_seat(table: Table, number: int, **fields: Any) -> Changes:
    return occupant(table, number, replace(table.seats[number], **fields))


def occupant(table: Table, number: int, seat: Seat) -> Changes:
    return {"seats": with_host((*table.seats[:number], seat, *table.seats[number + 1 :]))}


def with_host(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """Where there is no host, the first player becomes it. Being ready as a guest was not pressing Start."""
    if any(seat.host for seat in seats):
        return seats
    first = next((seat for seat in seats if seat.is_player), None)
    return tuple(replace(seat, host=True, ready=False) if seat is first else seat for seat in seats)


def notice(table: Table, code: str, seat: int, by: int | None = None) -> Changes:
    return notices(table, code, [table.seats[seat]], None if by is None or by == seat else table.seats[by])


def notices(table: Table, code: str, about: list[Seat], by: Seat | None = None) -> Changes:
    told = (Notice(table.version + 1, code, seat.name, by.name if by else None) for seat in about)
    return {"notices": (*table.notices, *told)[-_NOTICES_KEPT:]}
