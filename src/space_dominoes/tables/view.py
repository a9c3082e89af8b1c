"""A table as one caller sees it. The page's types are generated from these: `scripts/page_types.py`."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict, cast

from space_dominoes import Match
from space_dominoes.tables.moment import Moment
from space_dominoes.tables.position import Position, position, reveal
from space_dominoes.tables.seat import Kind
from space_dominoes.tables.table import Caller, Notice, Phase, Table


class SeatView(TypedDict):
    kind: Kind
    name: str | None
    level: str | None
    stand_in: str | None
    left: bool
    bot_helped: bool
    mine: bool
    ready: bool
    away: bool
    gone: bool
    replaceable: bool


ClockView = TypedDict("ClockView", {"for": Literal["move", "deal"], "seconds": float})


class Reaction(TypedDict):
    id: str
    seat: int
    reaction: str


class RoundView(Position):
    """A round at a table. In a lobby, `dealer`, `starter` and `ends` are null too."""

    match: int
    round: int
    set_up: bool
    names: Sequence[str | None]
    levels: Sequence[str | None]
    bot_played: Sequence[str | None]
    scores: Sequence[int]
    scores_before: Sequence[int]
    target: int | None


class TableView(RoundView):
    id: str
    version: int
    phase: Phase
    rounds: int | None
    turn_seconds: int | None
    terms: Mapping[str, int | None]
    seats: Sequence[SeatView]
    host: int | None
    awaited_seat: int | None
    winners: Sequence[int] | None
    commitment: str | None
    can_host: bool
    can_undo: bool
    can_hint: bool
    clock: ClockView | None
    notices: Sequence[Notice]
    reactions: Sequence[Reaction]


def table_view(
    table_id: str, moment: Moment, caller: Caller, shown: RoundView, reactions: Sequence[Reaction]
) -> TableView:
    """`shown` is the caller's `round_view`, which changes less often than the rest."""
    table, countdown, seat = moment.table, moment.countdown, caller.seat
    match, phase = _match(table), table.phase
    return {
        **shown,
        "id": table_id,
        "version": table.version,
        "phase": phase,
        "rounds": match.played if match.stopped else match.rounds,
        "turn_seconds": table.settings.turn_seconds,
        "terms": table.settings.by_name,
        "seats": _seats(moment, caller),
        "host": table.host,
        "awaited_seat": caller.awaited_seat,
        "winners": match.winners if phase == "match_over" else None,
        "commitment": table.commitment,
        "can_host": seat is not None and moment.can_host(seat),
        "can_undo": seat is not None and table.can_undo(seat),
        "can_hint": seat is not None and table.can_hint(seat),
        "clock": {"for": countdown.purpose, "seconds": round(max(countdown.seconds, 0), 1)}
        if countdown
        else None,
        "notices": table.notices,
        "reactions": reactions,
    }


def round_view(table: Table, seat: int | None) -> RoundView:
    match, round, seats = _match(table), table.round, table.seats
    seen = position(round.view(seat)) if round else _undealt(match, seat)
    if round and seen["result"]:
        seen["reveal"] = reveal(round, table.origin.proof)
    return {
        **seen,
        "match": table.match_number,
        "round": table.round_number,
        "set_up": table.origin.set_up is not None,
        "names": [each.name for each in seats],
        "levels": [each.level for each in seats],
        "bot_played": [each.bot_played for each in seats],
        "scores": match.scores,
        "scores_before": table.scores_before or match.scores,
        "target": match.target,
    }


def _match(table: Table) -> Match:
    """In a lobby, the match that would begin."""
    return table.match or table.settings.new_match(len(table.seats), dealer=0)


def _undealt(match: Match, seat: int | None) -> Position:
    nothing: dict[str, object] = {
        **dict.fromkeys(("dealer", "starter", "ends", "turn", "no_draw", "result", "reveal")),
        **dict.fromkeys(("hand", "history", "legal", "hand_sizes", "drawn", "took", "goes_on"), ()),
        "stock_size": 0,
        "linked": False,
        "fits": {},
        "misfits": {},
    }
    return cast(
        Position, {"players": match.players, "hand_limit": match.rules.hand_limit, "seat": seat} | nothing
    )


def _seats(moment: Moment, caller: Caller) -> list[SeatView]:
    return [
        {
            "kind": seat.kind,
            "name": seat.name,
            "level": seat.level,
            "stand_in": seat.stand_in,
            "left": seat.left,
            "bot_helped": seat.bot_helped,
            "mine": caller.seat is not None and seat.device == caller.device,
            "ready": not seat.awaited,
            "away": away,
            "gone": gone,
            "replaceable": replaceable,
        }
        for seat, (away, gone, replaceable) in zip(moment.table.seats, moment.attendance, strict=True)
    ]
