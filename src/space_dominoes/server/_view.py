"""A table as one caller sees it. Every answer and frame about a table is built here."""

from typing import Any

from pydantic_core import to_json

from space_dominoes import Match
from space_dominoes.server._position import position, reveal
from space_dominoes.tables._live import Live
from space_dominoes.tables._moment import Moment
from space_dominoes.tables._table import Table


def view_json(live: Live, moment: Moment, seat: int | None) -> bytes:
    table, clock = moment.table, moment.clock
    match = table.match or table.new_match(dealer=0)
    pictures = live.pictures if table is live.table else {}
    if seat not in pictures:
        pictures[seat] = round_fields(table, seat) if table.round else _lobby_fields(table, match, seat)
    return to_json(
        pictures[seat]
        | {
            "id": live.id,
            "version": table.version,
            "phase": table.phase,
            "rounds": match.played if match.stopped else match.rounds,
            "turn_seconds": table.settings.turn_seconds,
            "seats": [_seat_fields(moment, number, seat) for number in range(len(table.seats))],
            "host": table.host,
            "winners": match.winners or None,
            "commitment": table.commitment,
            "can_host": seat is not None and moment.can_host(seat),
            "can_undo": seat is not None and table.can_undo(seat),
            "can_hint": seat is not None and table.can_hint(seat),
            "clock": clock and {"for": clock.purpose, "seconds": round(max(clock.seconds, 0), 1)},
            "notices": table.notices,
            "reactions": [reaction._asdict() for reaction in live.reactions],
        }
    )


def round_fields(table: Table, seat: int | None) -> dict[str, Any]:
    assert table.round is not None
    seen = position(table.round.view(seat, table.match))
    assert table.match is not None
    points = table.round.result.points if table.round.result else (0,) * len(table.seats)
    seen["scores_before"] = [
        s - (max(p, 0) if len(points) == 2 else p) for s, p in zip(table.match.scores, points, strict=True)
    ]
    return seen | {"reveal": reveal(table.round, table.origin.proof)} | _heading(table)


def _heading(table: Table) -> dict[str, Any]:
    return {
        "match": table.match_number,
        "round": table.round_number,
        "set_up": table.origin.set_up is not None,
        "names": [seat.name for seat in table.seats],
    }


def _lobby_fields(table: Table, match: Match, seat: int | None) -> dict[str, Any]:
    return {
        "players": match.players,
        "hand_limit": match.rules.hand_limit,
        "seat": seat,
        "scores": match.scores,
        "target": match.target,
        "stock_size": 0,
        "linked": False,
        "fits": {},
        "misfits": {},
        **dict.fromkeys(("dealer", "starter", "ends", "turn", "result", "reveal", "no_draw")),
        "scores_before": match.scores,
        **dict.fromkeys(("hand", "history", "legal", "hand_sizes", "drawn", "took", "goes_on"), ()),
        **_heading(table),
    }


def _seat_fields(moment: Moment, number: int, caller: int | None) -> dict[str, Any]:
    seats = moment.table.seats
    seat = seats[number]
    return {
        "kind": seat.kind,
        "name": seat.name,
        "level": seat.name if seat.kind == "bot" else None,
        "stand_in": seat.stand_in,
        "mine": caller is not None and seat.device == seats[caller].device,
        "ready": not seat.awaited,
        "away": number in moment.away,
        "replaceable": moment.replaceable(number),
    }
