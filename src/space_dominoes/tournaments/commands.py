"""What may be done in a tournament. Each command checks it, and answers with the events to store."""

from collections.abc import Sequence

from msgspec.structs import replace

from space_dominoes.rules.board import MIN_PLAYERS
from space_dominoes.rules.shuffle import new_secret
from space_dominoes.tables.commands import STAND_IN_LEVEL, storable
from space_dominoes.tables.errors import RefusalError
from space_dominoes.tables.events import Duplicate, Settings
from space_dominoes.tables.names import clean_name
from space_dominoes.tables.seat import Seat
from space_dominoes.tables.secrets import hashed, new_device, new_key, table_id_of
from space_dominoes.tables.table import Table
from space_dominoes.tournaments import events
from space_dominoes.tournaments.events import MAX_ENTRANTS, Event, Plan
from space_dominoes.tournaments.pairing import Tables
from space_dominoes.tournaments.scoring import standings
from space_dominoes.tournaments.tournament import Tournament

MAX_TITLE = 80


def create(plan: Plan, token: str) -> list[Event]:
    return [
        events.Opened(replace(plan, title=clean_name(plan.title, MAX_TITLE)), hashed(token), new_secret())
    ]


def enter(tournament: Tournament, name: str, token: str) -> list[Event]:
    """Whoever comes late plays from the next stage."""
    if any(entrant.token_hash == hashed(token) for entrant in tournament.entrants):
        return []  # a repeat
    _check_stages_remain(tournament)
    if len(tournament.entrants) >= MAX_ENTRANTS:
        raise RefusalError("tournament_full", limit=MAX_ENTRANTS)
    name = clean_name(name)
    # Somebody who was removed may have played, and their name is in those records.
    played = {number for stage in tournament.stages for table in stage.tables for number in table}
    taken = (
        each.name for n, each in enumerate(tournament.entrants) if each.state != "removed" or n in played
    )
    if name.casefold() in map(str.casefold, taken):
        raise RefusalError("name_taken", name=name)
    return [events.Entered(name, hashed(token), new_device())]


def be_ready(tournament: Tournament, token: str, contribution: str | None) -> list[Event]:
    """It also brings back somebody who had left."""
    number = _entrant(tournament, token)
    _check_stages_remain(tournament)
    entrant = tournament.entrants[number]
    given = storable(contribution) if contribution else entrant.contribution
    return [] if entrant.ready and given == entrant.contribution else [events.Readied(number, given)]


def leave(tournament: Tournament, token: str) -> list[Event]:
    number = _entrant(tournament, token)
    return [events.Withdrew(number, removed=False)] if tournament.entrants[number].state == "in" else []


def remove(tournament: Tournament, token: str, entrant: int) -> list[Event]:
    _check_organiser(tournament, token)
    if entrant >= len(tournament.entrants):
        raise RefusalError("no_such_entrant")
    return [] if tournament.entrants[entrant].state == "removed" else [events.Withdrew(entrant, removed=True)]


def to_pair(tournament: Tournament, token: str) -> tuple[list[int], int, list[Tables]]:
    """What `pair` needs for the next stage. It is apart from `start` because a large field takes a while."""
    _check_organiser(tournament, token)
    if tournament.phase == "playing":
        raise RefusalError("stage_in_play")
    _check_stages_remain(tournament)
    ranked = [
        each.entrant for each in standings(tournament) if tournament.entrants[each.entrant].state == "in"
    ]
    if len(ranked) < MIN_PLAYERS:
        raise RefusalError("too_few_players")
    return ranked, tournament.plan.players, [stage.tables for stage in tournament.stages]


def start(tournament: Tournament, stage: int, tables: Tables) -> list[Event]:
    if stage != len(tournament.stages) + 1:
        raise RefusalError("stage_in_play")
    return [events.Paired(tables, tuple(table_id_of(new_key()) for _ in tables), new_secret())]


def close(tournament: Tournament, token: str, stage: int | None) -> list[Event]:
    """With `stage`, a repeat that arrives late does not close the one after it."""
    _check_organiser(tournament, token)
    return close_stage(tournament, stage or len(tournament.stages))


def close_stage(tournament: Tournament, stage: int) -> list[Event]:
    still_open = (
        tournament.phase == "playing" and stage == len(tournament.stages) and not tournament.stages[-1].closed
    )
    return [events.Closed()] if still_open else []


def release(tournament: Tournament, stage: int, tables: Sequence[Table | None]) -> list[Event]:
    """The deals that all of a stage's tables have finished. `None` is a table that is damaged."""
    if stage != len(tournament.stages):
        return []
    finished = min((len(table.results) for table in tables if table), default=tournament.plan.deals)
    return [
        events.Released(tuple(table.results[deal] if table else None for table in tables))
        for deal in range(len(tournament.stages[-1].released), finished)
    ]


def table_plan(tournament_id: str, tournament: Tournament, number: int) -> tuple[Settings, list[Seat]]:
    """One of the latest stage's tables. An entrant's token is good for their seat at it."""
    stage, plan = tournament.stages[-1], tournament.plan
    duplicate = Duplicate(tournament_id, len(tournament.stages), stage.secrets, stage.contributions)
    seated = (None if each is None else tournament.entrants[each] for each in stage.tables[number])
    seats = [
        Seat("person", e.name, e.token_hash, e.device) if e else Seat("bot", STAND_IN_LEVEL) for e in seated
    ]
    return Settings(rounds=plan.deals, turn_seconds=plan.turn_seconds, duplicate=duplicate), seats


def dismissed_seats(tournament: Tournament, number: int) -> list[int]:
    """Those that a bot plays for the rest of the latest stage, at one of its tables."""
    stage = tournament.stages[-1]
    return [
        seat
        for seat, entrant in enumerate(stage.tables[number])
        if entrant is not None and (stage.closed or tournament.entrants[entrant].state != "in")
    ]


def _entrant(tournament: Tournament, token: str) -> int:
    if (number := tournament.entrant_of(token)) is None:
        raise RefusalError("bad_token")
    return number


def _check_organiser(tournament: Tournament, token: str) -> None:
    if not tournament.is_organiser(token):
        raise RefusalError("bad_token" if tournament.entrant_of(token) is None else "not_organiser")


def _check_stages_remain(tournament: Tournament) -> None:
    if len(tournament.stages) == tournament.plan.stages:
        raise RefusalError("no_more_stages")
