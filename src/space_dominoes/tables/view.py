"""A table as one caller sees it. The page's types are generated from these: `scripts/page_types.py`."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict, cast

from space_dominoes import Match
from space_dominoes.rules.options import options_of
from space_dominoes.tables.events import Forfeited, Pace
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
    dismissed: bool
    bot_helped: bool
    mine: bool
    ready: bool
    away: bool
    gone: bool
    replaceable: bool
    member: int | None
    face: str | None


ClockView = TypedDict("ClockView", {"for": Literal["move", "deal"], "seconds": float})


class Reaction(TypedDict):
    id: str
    seat: int
    reaction: str


class ClubTerms(TypedDict):
    id: str | None
    """For players only, since a club's first link is its id."""
    pace: Pace
    days: int
    deadline: float | None
    overdue: Sequence[int]
    forfeit: Forfeited | None
    contribution: str | None
    """The caller's to the next deal, from whichever of their devices."""


class Heading(TypedDict):
    """Which round it is, and whose."""

    match: int
    round: int
    redeals: int
    set_up: bool
    names: Sequence[str | None]
    levels: Sequence[str | None]
    bot_played: Sequence[str | None]
    scores: Sequence[int]
    scores_before: Sequence[int]
    target: int | None


class RoundView(Position, Heading):
    """A finished round."""


class TableView(Position, Heading):
    """`dealer`, `starter` and `ends` are null in a lobby, after a forfeit, and where a deal is `sealed`."""

    id: str
    tournament: str | None
    club: ClubTerms | None
    sealed: bool
    phase: Phase
    rounds: int | None
    turn_seconds: int | None
    terms: Mapping[str, int | bool | None]
    seats: Sequence[SeatView]
    host: int | None
    awaited_seat: int | None
    winners: Sequence[int] | None
    commitment: str | None
    can_host: bool
    notices: Sequence[Notice]
    version: int
    can_undo: bool
    can_hint: bool
    clock: ClockView | None
    reactions: Sequence[Reaction]


def table_view(table_id: str, moment: Moment, caller: Caller, reactions: Sequence[Reaction]) -> TableView:
    table, seat, countdown = moment.table, caller.seat, moment.countdown
    match, duplicate, heading = _match(table), table.settings.duplicate, _heading(table)
    view: TableView = {
        **_position(table, seat, sealed=moment.sealed),
        **heading,
        "id": table_id,
        "version": table.version,
        "tournament": duplicate.tournament if duplicate else None,
        "club": _club(moment, seat),
        "sealed": moment.sealed,
        "phase": table.phase,
        "rounds": match.played if match.stopped else match.rounds,
        "turn_seconds": table.settings.turn_seconds,
        "terms": table.settings.by_name,
        "seats": _seats(moment, caller),
        "host": table.host,
        "awaited_seat": caller.awaited_seat,
        "winners": _winners(table, heading["scores"]),
        "commitment": None if duplicate else table.commitment,
        "can_host": seat is not None and moment.can_host(seat),
        "can_undo": seat is not None and table.can_undo(seat),
        "can_hint": seat is not None and table.can_hint(seat),
        "clock": None,
        "notices": table.notices,
        "reactions": reactions,
    }
    if countdown:
        view["clock"] = {"for": countdown.purpose, "seconds": round(max(countdown.seconds, 0), 1)}
    if moment.sealed and seat is None:  # a score says which seat has the good cards
        view["scores"] = view["scores_before"] = (0,) * match.players
        view["winners"] = None
    return view


def _winners(table: Table, scores: Sequence[int]) -> list[int] | None:
    if table.phase != "match_over":
        return None
    return [seat for seat, rank in enumerate(table.ranks(scores)) if rank == 1 and table.match]


def _club(moment: Moment, seat: int | None) -> ClubTerms | None:
    table = moment.table
    if (game := table.settings.club) is None:
        return None
    return {
        "id": None if seat is None else game.club,
        "pace": game.pace,
        "days": game.days,
        "deadline": table.deadline,
        "overdue": moment.overdue,
        "forfeit": table.forfeit,
        "contribution": None if seat is None else table.seats[seat].contribution or None,
    }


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
    scores, before = match.scores, table.scores_before or match.scores
    if table.settings.duplicate:
        scores, before = _tally(table, match.played), _tally(table, table.round_number - 1)
    return {
        "match": table.match_number,
        "round": table.round_number,
        "redeals": table.redeals,
        "set_up": table.origin.set_up is not None,
        "names": [each.name for each in seats],
        "levels": [each.level for each in seats],
        "bot_played": [each.bot_played for each in seats],
        "scores": scores,
        "scores_before": before,
        "target": match.target,
    }


def _tally(table: Table, deals: int) -> tuple[int, ...]:
    """A tournament counts what is lost too, even between two players."""
    return tuple(sum(each.counted[n] for each in table.results[:deals]) for n in range(len(table.seats)))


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
    return cast(Position, {"players": match.players, "seat": seat, **options_of(match.rules)} | nothing)


def _seats(moment: Moment, caller: Caller) -> list[SeatView]:
    table = moment.table
    return [
        {
            "kind": seat.kind,
            "name": seat.name,
            "level": seat.level,
            "stand_in": seat.stand_in,
            "left": seat.left,
            "dismissed": seat.dismissed,
            "bot_helped": seat.bot_helped,
            "mine": caller.seat is not None and seat.device == caller.device,
            "ready": not table.awaits(number) if table.turn is None else seat.bot_level is not None,
            "away": attendance.away,
            "gone": attendance.gone,
            "replaceable": attendance.replaceable,
            "member": seat.member,
            "face": seat.face,
        }
        for number, (seat, attendance) in enumerate(zip(table.seats, moment.attendance, strict=True))
    ]
