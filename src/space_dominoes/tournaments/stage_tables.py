"""The latest stage's tables: how each is opened, and how its seats follow what becomes of the entrants."""

from space_dominoes.tables import events
from space_dominoes.tables.commands import STAND_IN_LEVEL, TOURNAMENT_STAND_IN_LEVEL
from space_dominoes.tables.events import Duplicate, Event, Settings
from space_dominoes.tables.seat import Heir, Seat
from space_dominoes.tables.table import Table
from space_dominoes.tournaments.tournament import Tournament


def table_plan(tournament_id: str, tournament: Tournament, number: int) -> tuple[Settings, list[Seat]]:
    """An entrant's token is good for their seat."""
    stage, plan = tournament.stages[-1], tournament.plan
    duplicate = Duplicate(tournament_id, len(tournament.stages), stage.secrets, stage.contributions)
    seated = (None if each is None else tournament.entrants[each] for each in stage.tables[number])
    seats = [
        Seat("person", e.name, e.token_hash, e.device) if e else Seat("bot", STAND_IN_LEVEL) for e in seated
    ]
    return Settings(rounds=plan.deals, turn_seconds=plan.turn_seconds, duplicate=duplicate), seats


def seat_changes(tournament: Tournament, number: int, table: Table) -> list[Event]:
    """What a table must store to agree with its tournament."""
    stage = tournament.stages[-1]
    closed = stage.closed or tournament.finished
    changes: list[Event] = []
    for at, each in enumerate(stage.tables[number] if table.phase != "match_over" else ()):
        if each is None:
            continue
        entrant, seat = tournament.entrants[each], table.seats[at]
        plays = entrant.state == "in" and not closed
        if plays and seat.dismissed:
            changes.append(events.Returned(at))
        elif not plays and not seat.dismissed:
            excused = entrant.state == "in" and seat.stand_in is None
            changes.append(events.Dismissed(at, TOURNAMENT_STAND_IN_LEVEL, excused))
        # An entry that has moved takes its seat at the next deal, so nobody is shown a hand in play.
        if entrant.token_hash != (seat.heir or seat).token_hash:
            changes.append(events.Promised(at, Heir(entrant.token_hash, entrant.device)))
    return changes
