"""A table as one caller sees it. The page's types are generated from these: `scripts/page_types.py`."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict, cast

from space_dominoes import Match, Round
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


class Heading(TypedDict):
    """Which round it is, and whose."""

    match: int
    round: int
    set_up: bool
    names: Sequence[str | None]
    levels: Sequence[str | None]
    bot_played: Sequence[str | None]
    scores: Sequence[int]
    scores_before: Sequence[int]
    target: int | None


class RoundView(Position, Heading):
    """A finished round."""


class Surroundings(Heading):
    """What a move leaves as it was, unless it ends the round or is a stand-in's."""

    id: str
    tournament: str | None
    sealed: bool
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
    notices: Sequence[Notice]


class Instant(TypedDict):
    version: int
    can_undo: bool
    can_hint: bool
    clock: ClockView | None
    reactions: Sequence[Reaction]


class TableView(Position, Surroundings, Instant):
    """In a lobby, and for a spectator of a `sealed` deal, `dealer`, `starter` and `ends` are null too."""


class Viewer:
    """Builds one table's views. A move changes little of one, so it keeps the parts that still hold."""

    def __init__(self, table_id: str) -> None:
        self._table_id = table_id
        self._positions: dict[int | None, tuple[Round, Position]] = {}
        self._surroundings: dict[Caller, Surroundings] = {}
        self._surroundings_from: object = None

    def parts(
        self, moment: Moment, caller: Caller, reactions: Sequence[Reaction]
    ) -> tuple[Position, Surroundings, Instant]:
        """Together they are a `TableView`. A part that has not changed is the same object as before."""
        table, seat = moment.table, caller.seat
        sources = (
            table.seats,
            table.match,
            table.secret,
            table.settings,
            table.notices,
            moment.attendance,
            moment.released,
        )
        if sources != self._surroundings_from:
            self._positions, self._surroundings, self._surroundings_from = {}, {}, sources
        if (around := self._surroundings.get(caller)) is None:
            around = self._surroundings[caller] = _surroundings(self._table_id, moment, caller)
        kept = self._positions.get(seat)
        seen = kept[1] if kept and kept[0] is table.round else _position(table, seat, sealed=moment.sealed)
        if table.round:
            self._positions[seat] = table.round, seen
        return seen, around, _instant(moment, seat, reactions)


def round_view(table: Table) -> RoundView:
    return {**_position(table, None), **_heading(table)}


def _position(table: Table, seat: int | None, *, sealed: bool = False) -> Position:
    if table.round is None or (sealed and seat is None):
        return _undealt(_match(table), seat)
    seen = position(table.round.view(seat))
    if table.turn is None:
        seen["reveal"] = shown = reveal(table.round, table.origin.proof)
        if shown and sealed:
            shown["deck"], shown["proof"] = (), None
    return seen


def _heading(table: Table) -> Heading:
    match, seats = _match(table), table.seats
    return {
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


def _surroundings(table_id: str, moment: Moment, caller: Caller) -> Surroundings:
    table, match, duplicate = moment.table, _match(moment.table), moment.table.settings.duplicate
    around: Surroundings = {
        **_heading(table),
        "id": table_id,
        "tournament": duplicate.tournament if duplicate else None,
        "sealed": moment.sealed,
        "phase": table.phase,
        "rounds": match.played if match.stopped else match.rounds,
        "turn_seconds": table.settings.turn_seconds,
        "terms": table.settings.by_name,
        "seats": _seats(moment, caller),
        "host": table.host,
        "awaited_seat": caller.awaited_seat,
        "winners": match.winners or None,
        "commitment": None if duplicate else table.commitment,
        "can_host": caller.seat is not None and moment.can_host(caller.seat),
        "notices": table.notices,
    }
    if moment.sealed and caller.seat is None:  # a score says which seat has the good cards
        around["scores"] = around["scores_before"] = (0,) * match.players
        around["winners"] = None
    return around


def _instant(moment: Moment, seat: int | None, reactions: Sequence[Reaction]) -> Instant:
    table, countdown = moment.table, moment.countdown
    return {
        "version": table.version,
        "can_undo": seat is not None and table.can_undo(seat),
        "can_hint": seat is not None and table.can_hint(seat),
        "clock": {"for": countdown.purpose, "seconds": round(max(countdown.seconds, 0), 1)}
        if countdown
        else None,
        "reactions": reactions,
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
