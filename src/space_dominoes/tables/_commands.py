"""What players may do in a match. Each command checks a moment, and answers with the events to store."""

import re
from collections.abc import Sequence
from dataclasses import replace

from space_dominoes import Move, Round, Rules
from space_dominoes.rules.shuffle import CONTRIBUTION, digest, new_secret
from space_dominoes.tables._errors import TableError
from space_dominoes.tables._events import (
    Created,
    Dealt,
    Ended,
    Event,
    HandedOver,
    Played,
    Readied,
    Returned,
    Settings,
    Setup,
    TookBack,
)
from space_dominoes.tables._moment import Moment
from space_dominoes.tables._seat import Seat

STAND_IN_LEVEL = "tips"


def create(settings: Settings, seats: Sequence[Seat]) -> list[Event]:
    if not any(seat.is_player for seat in seats):
        raise TableError("bad_seats")
    if settings.setup:
        if any(seat.kind == "open" for seat in seats):
            raise TableError("setup_is_private")
        setup = _checked_setup(settings.setup, len(seats), Rules(settings.hand_limit))
        rounds = settings.rounds or (None if settings.target else 1)
        settings = replace(settings, setup=setup, lobby=False, rounds=rounds)
    return [Created(settings, tuple(seats), new_secret())]


def _checked_setup(setup: Setup, players: int, rules: Rules) -> Setup:
    round = Round.from_deck(setup.deck, players, setup.dealer, rules)
    for move in setup.moves:
        round = round.play(move)
    return Setup(tuple(map(str, round.deck)), round.dealer, tuple(str(move) for _, move in round.history))


def play(moment: Moment, seat: int, version: int, text: str) -> list[Event]:
    check_version(moment, version)
    if moment.table.turn != seat:
        raise TableError("not_your_turn")
    return [*come_back(moment, seat), Played(str(Move.parse(text)))]  # applying it checks that it is legal


def take_back(moment: Moment, seat: int, version: int) -> list[Event]:
    check_version(moment, version)
    if not moment.table.can_undo(seat):
        raise TableError("cannot_undo")
    return [TookBack(seat)]


def be_ready(
    moment: Moment, seat: int, version: int, contribution: str | None, *, rematch: bool
) -> list[Event]:
    table = moment.table
    if not table.round_ended_version <= version <= table.version:
        raise TableError("stale_version")
    if table.phase == "playing":
        return []  # a repeat that arrives after the deal
    if rematch != (table.phase == "match_over"):
        raise TableError("match_not_over" if rematch else "match_over")
    return [*come_back(moment, seat), *readiness(moment.table.seats[seat], seat, contribution)]


def readiness(occupant: Seat, seat: int, contribution: str | None) -> list[Event]:
    """The first counts. A contribution that a record could not hold is replaced by its SHA-256."""
    if occupant.ready:
        return []
    if contribution and not re.fullmatch(CONTRIBUTION, contribution):
        contribution = digest(contribution)
    return [Readied(seat, contribution or "")]


def come_back(moment: Moment, seat: int) -> list[Event]:
    """Take back from the bots every seat on this seat's device."""
    seats = moment.table.seats
    return [
        Returned(n) for n, each in enumerate(seats) if each.stand_in and each.device == seats[seat].device
    ]


def end(moment: Moment, seat: int) -> list[Event]:
    check_host(moment, seat)
    table = moment.table
    if table.match is None or table.match.target is not None:
        raise TableError("cannot_end")
    return [] if table.match.over or table.match.rounds == table.round_number else [Ended(seat)]


def due(moment: Moment) -> list[Event]:
    """What must happen now, though nobody asks for it."""
    table, clock = moment.table, moment.clock
    late = clock is not None and clock.seconds <= 0
    if table.turn is not None:
        return [HandedOver(table.turn, STAND_IN_LEVEL, "timed_out")] if late else []
    if table.has_open_seat:
        return []
    unasked = table.phase == "lobby" and not table.settings.lobby
    # Bots alone never begin a round, or a table that everybody has left would play on for ever.
    agreed = any(seat.ready for seat in table.seats) and not any(seat.awaited for seat in table.seats)
    return [Dealt(new_secret())] if unasked or agreed or late else []


def check_version(moment: Moment, version: int) -> None:
    if version != moment.table.version:
        raise TableError("stale_version")


def check_host(moment: Moment, seat: int) -> None:
    if not moment.can_host(seat):
        raise TableError("not_host")
