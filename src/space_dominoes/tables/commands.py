"""What players may do in a match. Each command checks a moment, and answers with the events to store."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from space_dominoes import Move, Round, Rules
from space_dominoes.rules.match import MAX_ROUNDS
from space_dominoes.rules.shuffle import CONTRIBUTION, digest, new_secret
from space_dominoes.tables import events
from space_dominoes.tables.errors import RefusalError
from space_dominoes.tables.events import Event, Settings, Setup
from space_dominoes.tables.moment import Moment
from space_dominoes.tables.seat import Seat
from space_dominoes.tables.table import Table

STAND_IN_LEVEL = "tips"
TOURNAMENT_STAND_IN_LEVEL = "hasty"
"""A weak one, or a beginner would lose less by letting the clock run out than by playing on."""


def stand_in_level(table: Table) -> str:
    return TOURNAMENT_STAND_IN_LEVEL if table.settings.duplicate else STAND_IN_LEVEL


def create(settings: Settings, seats: Sequence[Seat]) -> list[Event]:
    if not any(seat.is_player for seat in seats):
        raise RefusalError("bad_seats")
    if settings.setup:
        if any(seat.kind == "open" for seat in seats):
            raise RefusalError("setup_is_private")
        setup = _checked_setup(settings.setup, len(seats), settings.rules)
        rounds = settings.rounds or (None if settings.target else 1)
        settings = replace(settings, setup=setup, lobby=False, rounds=rounds)
    return [events.Created(settings, tuple(seats), new_secret())]


def _checked_setup(setup: Setup, players: int, rules: Rules) -> Setup:
    round = Round.from_deck(setup.deck, players, setup.dealer, rules)
    for move in setup.moves:
        round = round.play(move)
    return Setup(tuple(map(str, round.deck)), round.dealer, tuple(str(move) for _, move in round.history))


def play(moment: Moment, seat: int, version: int, move: str) -> list[Event]:
    return play_turn(moment, seat, version, [move])


def play_turn(moment: Moment, seat: int, version: int, moves: Sequence[str]) -> list[Event]:
    """Several moves of one turn: all of them, or none."""
    check_version(moment, version)
    round = moment.table.round
    if round is None or moment.table.turn != seat or moment.table.seats[seat].dismissed:
        raise RefusalError("not_your_turn")
    parsed = [Move.parse(move) for move in moves]
    # A refusal of what follows a draw, or a turn's end, would tell of a card that the seat has not seen.
    for move in parsed[:-1]:
        round = round.play(move)
        if move.kind != "double" or round.over:
            raise RefusalError("not_one_turn")
    # Applying the last event checks that its move is legal.
    return [*come_back(moment, seat), *(events.Played(str(move)) for move in parsed)]


def take_back(moment: Moment, seat: int, version: int) -> list[Event]:
    check_version(moment, version)
    if not moment.table.can_undo(seat):
        raise RefusalError("cannot_undo")
    return [events.TookBack(seat)]


def contribute(moment: Moment, seat: int, version: int, contribution: str) -> list[Event]:
    """Add to the next deal's randomness, without being ready for it."""
    table, given = moment.table, storable(contribution)
    late = version < table.dealt_version if table.settings.slow else _dealt_since(moment, version)
    unwanted = table.settings.duplicate or table.is_closed or table.seats[seat].has_contributed
    if late or unwanted or table.seats[seat].contribution == given:
        return []
    return [events.Contributed(seat, given)]


def be_ready(
    moment: Moment, seat: int, version: int, contribution: str | None, *, rematch: bool
) -> list[Event]:
    if rematch:
        check_ordinary(moment)
    if _dealt_since(moment, version):
        return []
    if rematch != (moment.table.phase == "match_over"):
        raise RefusalError("match_not_over" if rematch else "match_over")
    return [*come_back(moment, seat), *readiness(moment.table.seats[seat], seat, contribution)]


def _dealt_since(moment: Moment, version: int) -> bool:
    """Whether a request about the next deal, made at `version`, has arrived after that deal."""
    if not moment.table.round_ended_version <= version <= moment.table.version:
        raise RefusalError("stale_version")
    return moment.table.phase == "playing"


def readiness(occupant: Seat, seat: int, contribution: str | None) -> list[Event]:
    """The first counts."""
    given = "" if occupant.has_contributed else storable(contribution or "")
    return [] if occupant.ready else [events.Readied(seat, given)]


def storable(contribution: str) -> str:
    """A contribution that a record could not hold is replaced by its SHA-256."""
    return (
        contribution if not contribution or re.fullmatch(CONTRIBUTION, contribution) else digest(contribution)
    )


def come_back(moment: Moment, seat: int) -> list[Event]:
    """Take back from the bots every seat on this seat's device."""
    seats = moment.table.seats
    return [
        events.Returned(n)
        for n, each in enumerate(seats)
        if each.stand_in and not each.dismissed and each.device == seats[seat].device
    ]


def end(moment: Moment, seat: int) -> list[Event]:
    check_host(moment, seat)
    table = moment.table
    if table.match is None or (table.match.target is not None and table.match.players == 2):
        raise RefusalError("cannot_end")
    return [] if table.match.over or table.match.rounds == table.round_number else [events.Ended(seat)]


def due(moment: Moment) -> list[Event]:
    """What must happen now, though nobody asks for it."""
    table, countdown = moment.table, moment.countdown
    late = countdown is not None and countdown.due_in <= 0
    if table.turn is not None:
        return [events.HandedOver(table.turn, stand_in_level(table), "timed_out")] if late else []
    if table.has_open_seat or table.is_closed:
        return []
    unasked = table.phase == "lobby" and not table.settings.lobby
    # Bots alone never begin a round, or a table that everybody has left would play on for ever.
    asked = table.settings.duplicate or any(seat.ready for seat in table.seats)
    agreed = asked and table.has_enough_players and not any(map(table.awaits, range(len(table.seats))))
    if not (unasked or agreed or late):
        return []
    return [events.Dealt(new_secret(), table.out_of_rematch, target_for_all=True)]


def after_round(moment: Moment) -> list[Event]:
    """A match ends when its record would be full."""
    table = moment.table
    full = table.phase == "round_over" and table.round_number >= MAX_ROUNDS
    return [events.Ended(table.host or 0)] if full else []


def formality(moment: Moment) -> list[Event]:
    """At a slow table, a step that nobody should wait a day for: a forced pass, or the next deal."""
    table = moment.table
    if not table.settings.slow or table.round is None:
        return []
    if table.phase == "round_over":
        return after_round(moment) or [events.Dealt(new_secret(), target_for_all=True)]
    must_pass = table.turn is not None and table.round.legal_moves()[0].kind == "pass"
    return [events.Played("pass")] if must_pass else []


def resign(moment: Moment, seat: int) -> list[Event]:
    """Give up a club's match, or decline it if it has not been dealt."""
    if moment.table.settings.club is None:
        raise RefusalError("not_a_club_table")
    phase = moment.table.phase
    return (
        []
        if phase == "match_over"
        else [events.Forfeited("declined" if phase == "lobby" else "resigned", (seat,))]
    )


def decline(moment: Moment, seat: int) -> list[Event]:
    """Unlike resigning, it cannot lose a match that was dealt while it was on its way."""
    if moment.table.match is not None:
        raise RefusalError("not_in_lobby")
    return resign(moment, seat)


def claim_match(moment: Moment, seat: int) -> list[Event]:
    """End a club's match against whoever has let the deadline pass."""
    if moment.table.forfeit and moment.table.forfeit.how == "claimed":
        return []  # a repeat, or another player was first
    if not moment.overdue or seat in moment.overdue:
        raise RefusalError("not_overdue")
    return [events.Forfeited("claimed", moment.overdue)]


def check_version(moment: Moment, version: int) -> None:
    if version != moment.table.version:
        raise RefusalError("stale_version")


def check_ordinary(moment: Moment) -> None:
    if moment.table.settings.duplicate:
        raise RefusalError("tournament_table")
    if moment.table.settings.club:
        raise RefusalError("club_table")


def check_host(moment: Moment, seat: int) -> None:
    check_ordinary(moment)
    if not moment.can_host(seat):
        raise RefusalError("not_host")
