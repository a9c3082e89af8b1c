"""What the events about who sits where do to a table."""

from typing import assert_never

from msgspec.structs import replace

from space_dominoes.tables import events
from space_dominoes.tables._changes import Changes, in_seat, notice, notices, occupant, with_host
from space_dominoes.tables.moment import PATIENCE_SECONDS
from space_dominoes.tables.seat import OPEN, Heir, Seat
from space_dominoes.tables.table import Table


def seating_changes(table: Table, event: events.Seating, at: float) -> Changes:
    match event:
        case events.Joined(seat, player):
            wait = {"patience": table.patience and PATIENCE_SECONDS, "waiting_since": at}
            return occupant(table, seat, player) | wait | notices(table, "joined", [player])
        case events.Left(seat):
            return occupant(table, seat, OPEN) | {"patience": None} | notice(table, "left", seat)
        case events.Reseated(seats, by):
            return _reseated(table, seats, by)
        case events.HandedOver(seat, level, "left", by) if table.phase == "match_over":
            return _declined(table, seat, level) | notice(table, "no_rematch", seat, by)
        case events.HandedOver(seat, level, why, by):
            return in_seat(table, seat, stand_in=level, left=why == "left") | notice(table, why, seat, by)
        case events.Dismissed(seat, level, excused):
            out = in_seat(table, seat, stand_in=level, left=True, dismissed=True, excused=excused)
            return out | notice(table, "stand_in", seat)
        case events.Returned(seat):
            clock = {"waiting_since": max(at, table.waiting_since)} if table.turn == seat else {}
            back = in_seat(table, seat, stand_in=None, left=False, dismissed=False)
            return back | clock | notice(table, "returned", seat)
        case events.CodeIssued(seat, code_hash, expires, by):
            on_offer = table.seats[by].device != table.seats[seat].device
            code = in_seat(
                table, seat, code_hash=code_hash, code_expires=expires, on_offer=on_offer, heir=None
            )
            return code | notice(table, "code_issued", seat, by)
        case events.CodeRevoked(seat):
            # What an heir said in the seat's name is not the owner's word.
            unsaid = {"ready": False, "contribution": ""} if table.seats[seat].heir else {}
            void = in_seat(table, seat, code_hash=None, on_offer=False, heir=None, **unsaid)
            return void | notice(table, "code_revoked", seat)
        case events.Claimed(seat, token_hash, device):
            moved = moved_to(table.seats[seat], Heir(token_hash, device))
            return occupant(table, seat, moved) | notice(table, "seat_moved", seat)
        case events.Promised(seat, heir):
            return in_seat(table, seat, code_hash=None, heir=heir) | notice(table, "seat_promised", seat)
    assert_never(event)


def moved_to(seat: Seat, heir: Heir) -> Seat:
    if not seat.dismissed:
        seat = replace(seat, stand_in=None, left=False)
    return replace(
        seat, token_hash=heir.token_hash, device=heir.device, code_hash=None, on_offer=False, heir=None
    )


def _declined(table: Table, number: int, level: str) -> Changes:
    """If too few remain, all offers lapse, so that a late change of heart deals nobody in unasked."""
    changes = in_seat(table, number, stand_in=level, left=True, ready=False)
    if replace(table, **changes).has_enough_players:
        return changes
    return {"seats": tuple(replace(seat, ready=False) for seat in changes["seats"])}


def _reseated(table: Table, seats: tuple[int | Seat, ...], by: int) -> Changes:
    removed = [seat for number, seat in enumerate(table.seats) if seat.is_player and number not in seats]
    seated = with_host(tuple(table.seats[seat] if isinstance(seat, int) else seat for seat in seats))
    return {"seats": seated, "patience": None} | notices(table, "removed", removed, table.seats[by])
