"""What each event does to a table. Nothing here is random: one log always gives the same table."""

from dataclasses import replace
from typing import Any, assert_never

from space_dominoes import Match, Round
from space_dominoes.records import Origin
from space_dominoes.rules.shuffle import Proof
from space_dominoes.tables import _events as events
from space_dominoes.tables._seat import OPEN, Seat
from space_dominoes.tables._table import Notice, Table

PATIENCE_SECONDS = 60.0
"""How long a table waits for a player before it may go on without them."""
START_SECONDS = 5.0
_NOTICES_KEPT = 5

Changes = dict[str, Any]
"""New values for some of a table's fields."""


def apply(table: Table | None, event: events.Event, at: float) -> Table:
    """The table after an event that happened at the time `at`."""
    if isinstance(event, events.Created):
        return Table(event.settings, _with_host(event.seats), event.secret)
    assert table is not None, "a log begins with its table's creation"
    return replace(table, version=table.version + 1, **_changes(table, event, at))


def _changes(table: Table, event: events.Change, at: float) -> Changes:
    match event:
        case events.Played(move):
            return _played(table, move) | {"waiting_since": at}
        case events.TookBack(seat):
            back = {"round": table.earlier[-1], "earlier": table.earlier[:-1], "waiting_since": at}
            return back | _notice(table, "undone", seat)
        case events.Dealt(next_secret):
            return _dealt(table) | {"secret": next_secret, "waiting_since": at, "deal_at": None}
        case events.Readied(seat, contribution):
            return _seat(table, seat, ready=True, contribution=contribution) | _wait_for_rest(table, seat, at)
        case events.Started():
            return {"deal_at": at + START_SECONDS}
        case events.Ended(by):
            return _ended(table) | _notice(table, "last_round", by)
        case events.Joined(seat, player):
            deal_at = None if table.deal_at is None else at + PATIENCE_SECONDS
            return _occupant(table, seat, player) | {"deal_at": deal_at} | _told(table, "joined", player.name)
        case events.Left(seat):
            return _occupant(table, seat, OPEN) | {"deal_at": None} | _notice(table, "left", seat)
        case events.Reseated(seats, by):
            return _reseated(table, seats, by)
        case events.HandedOver(seat, level, why, by):
            return _seat(table, seat, stand_in=level) | _notice(table, why, seat, by)
        case events.Returned(seat):
            clock = {"waiting_since": at} if table.turn == seat else {}
            return _seat(table, seat, stand_in=None) | clock | _notice(table, "returned", seat)
        case events.CodeIssued(seat, code_hash, expires, by):
            code = _seat(table, seat, code_hash=code_hash, code_expires=expires)
            return code | _notice(table, "code_issued", seat, by)
        case events.Claimed(seat, token_hash, device):
            moved = _seat(table, seat, token_hash=token_hash, device=device, code_hash=None, stand_in=None)
            return moved | _notice(table, "seat_moved", seat)
    assert_never(event)


def _dealt(table: Table) -> Changes:
    proof = Proof(table.secret, tuple(seat.contribution for seat in table.seats))
    setup = table.settings.setup if table.match is None else None
    match, match_number = table.match, table.match_number
    if match is None or match.over:
        match_number += match is not None
        match = table.new_match(setup.dealer if setup else proof.first_dealer)
    round = Round.from_deck(setup.deck if setup else proof.deck, match.players, match.dealer, match.rules)
    for move in setup.moves if setup else ():
        round = round.play(move)
    origin = Origin(set_up=len(setup.moves)) if setup else Origin(proof)
    begun = {"match_number": match_number, "origin": origin, "earlier": ()}
    return begun | _reached(table, round, match) | _nobody_ready(table)


def _played(table: Table, move: str) -> Changes:
    before, earlier = table.round, table.earlier
    assert before is not None
    assert table.match is not None
    after = before.play(move)
    if after.over or after.stock_size < before.stock_size:
        earlier = ()
    elif earlier and earlier[-1].turn == before.turn:
        earlier = (*earlier, before)
    else:
        earlier = (before,)  # the last mover has now seen another's move, so theirs stand
    return _reached(table, after, table.match) | {"earlier": earlier}


def _reached(table: Table, round: Round, match: Match) -> Changes:
    if round.over:
        return {"round": round, "match": match.add(round), "round_ended_version": table.version + 1}
    return {"round": round, "match": match}


def _wait_for_rest(table: Table, number: int, at: float) -> Changes:
    """Begin to count the others' time: in a lobby once the host is ready, and later once the first is."""
    seat = table.seats[number]
    if table.phase == "lobby":
        return {"deal_at": at + PATIENCE_SECONDS} if seat.host and table.deal_at is None else {}
    # A program is ready at once, and must not hurry people who are reading the result.
    leaders = [each for each in table.seats if each.kind == "person" and not each.stand_in] or table.seats
    if seat not in leaders or any(each.ready for each in leaders):
        return {}
    # Nobody is dealt into a rematch unasked, though after a while a bot can be given their seat.
    return {"waiting_since": at} if table.phase == "match_over" else {"deal_at": at + PATIENCE_SECONDS}


def _ended(table: Table) -> Changes:
    assert table.match is not None
    if table.phase == "playing":
        return {"match": replace(table.match, rounds=table.round_number)}
    # Being ready for another round is not asking for a rematch.
    return {"match": table.match.stop(), "deal_at": None} | _nobody_ready(table)


def _nobody_ready(table: Table) -> Changes:
    return {"seats": tuple(replace(seat, ready=False, contribution="") for seat in table.seats)}


def _reseated(table: Table, seats: tuple[int | Seat, ...], by: int) -> Changes:
    gone = [seat for number, seat in enumerate(table.seats) if seat.is_player and number not in seats]
    removals = [Notice(table.version + 1, "removed", seat.name, table.seats[by].name) for seat in gone]
    return {
        "seats": _with_host(tuple(table.seats[seat] if isinstance(seat, int) else seat for seat in seats)),
        "notices": (*table.notices, *removals)[-_NOTICES_KEPT:],
        "deal_at": None,
    }


def _seat(table: Table, number: int, **changes: Any) -> Changes:
    return _occupant(table, number, replace(table.seats[number], **changes))


def _occupant(table: Table, number: int, seat: Seat) -> Changes:
    return {"seats": _with_host((*table.seats[:number], seat, *table.seats[number + 1 :]))}


def _with_host(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """Where there is no host, the first player becomes it."""
    if any(seat.host for seat in seats):
        return seats
    first = next((seat for seat in seats if seat.is_player), None)
    return tuple(replace(seat, host=True) if seat is first else seat for seat in seats)


def _notice(table: Table, code: str, seat: int, by: int | None = None) -> Changes:
    return _told(
        table, code, table.seats[seat].name, None if by is None or by == seat else table.seats[by].name
    )


def _told(table: Table, code: str, name: str | None, by: str | None = None) -> Changes:
    return {"notices": (*table.notices, Notice(table.version + 1, code, name, by))[-_NOTICES_KEPT:]}
