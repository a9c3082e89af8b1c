"""What may be done in a tournament. Each command checks it, and answers with the events to store."""

from collections.abc import Sequence

from msgspec.structs import replace

from space_dominoes.rules.board import MIN_PLAYERS
from space_dominoes.rules.shuffle import new_secret
from space_dominoes.tables.commands import storable
from space_dominoes.tables.errors import RefusalError
from space_dominoes.tables.names import MAX_TITLE, clean_name, look_of
from space_dominoes.tables.seating import CODE_SECONDS
from space_dominoes.tables.secrets import hashed, hashed_code, new_device, new_key, table_id_of
from space_dominoes.tables.table import Table
from space_dominoes.tournaments import events
from space_dominoes.tournaments.events import MAX_ENTRANTS, Event, Plan
from space_dominoes.tournaments.pairing import Tables
from space_dominoes.tournaments.scoring import add_deal
from space_dominoes.tournaments.tournament import Tournament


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
    _check_name_is_free(tournament, name)
    return [events.Entered(name, hashed(token), new_device())]


def be_ready(tournament: Tournament, token: str, contribution: str | None) -> list[Event]:
    """It also brings back somebody who had left, to their seat too if they have one."""
    number = _entrant(tournament, token)
    entrant = tournament.entrants[number]
    if entrant.state == "in" or tournament.finished:
        _check_stages_remain(tournament)
    given = storable(contribution) if contribution else entrant.contribution
    return [] if entrant.ready and given == entrant.contribution else [events.Readied(number, given)]


def leave(tournament: Tournament, token: str) -> list[Event]:
    number = _entrant(tournament, token)
    plays_on = tournament.entrants[number].state == "in" and not tournament.finished
    return [events.Withdrew(number, removed=False)] if plays_on else []


def remove(tournament: Tournament, token: str, entrant: int) -> list[Event]:
    _check_organiser(tournament, token)
    if entrant >= len(tournament.entrants):
        raise RefusalError("no_such_entrant")
    return [] if tournament.entrants[entrant].state == "removed" else [events.Withdrew(entrant, removed=True)]


def issue_code(tournament: Tournament, token: str, entrant: int, code: str, now: float) -> list[Event]:
    """For one use, so that the organiser cannot go on seeing the hands of whoever used it."""
    _check_organiser(tournament, token)
    _check_not_over(tournament)
    _check_can_return(tournament, entrant)
    return [events.CodeIssued(entrant, hashed_code(code), now + CODE_SECONDS)]


def claim(tournament: Tournament, code: str, token: str, now: float) -> list[Event]:
    if tournament.entrant_of(token) is not None:
        return []  # a repeat
    _check_not_over(tournament)
    code_hash = hashed_code(code)
    for number, entrant in enumerate(tournament.entrants):
        if entrant.code_hash == code_hash and now < entrant.code_expires:
            _check_can_return(tournament, number)
            return [events.Claimed(number, hashed(token), new_device())]
    raise RefusalError("wrong_code")


def to_pair(tournament: Tournament, token: str) -> tuple[list[int], int, list[Tables]]:
    """What `pair` needs for the next stage. It is apart from `start` because a large field takes a while."""
    _check_organiser(tournament, token)
    if tournament.phase == "playing":
        raise RefusalError("stage_in_play")
    _check_stages_remain(tournament)
    present = [number for number, entrant in enumerate(tournament.entrants) if entrant.state == "in"]
    if len(present) < MIN_PLAYERS:
        raise RefusalError("too_few_players")
    # Lots are drawn among equals, from the secret that was committed to, so joining first brings nothing.
    present.sort(key=lambda n: (-tournament.totals[n].score, hashed(f"lot:{tournament.secret}:{n}")))
    return present, tournament.plan.players, [stage.tables for stage in tournament.stages]


def start(tournament: Tournament, stage: int, tables: Tables) -> list[Event]:
    if stage != len(tournament.stages) + 1:
        raise RefusalError("stage_in_play")
    _check_not_over(tournament)
    return [events.Paired(tables, tuple(table_id_of(new_key()) for _ in tables), new_secret())]


def finish(tournament: Tournament, token: str) -> list[Event]:
    """A deal that some table has yet to finish counts for nobody."""
    _check_organiser(tournament, token)
    return [] if tournament.finished else [events.Finished(tournament.totals)]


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
    if stage != len(tournament.stages) or tournament.finished:
        return []
    latest, plan, totals = tournament.stages[-1], tournament.plan, tournament.totals
    finished = min((len(table.results) for table in tables if table), default=plan.deals)
    happened: list[Event] = []
    for deal in range(len(latest.released), finished):
        results = tuple(table.results[deal] if table else None for table in tables)
        totals = add_deal(totals, latest.tables, results)
        happened.append(events.Released(results))
    if happened and finished == plan.deals and stage == plan.stages:
        happened.append(events.Finished(totals))
    return happened


def _entrant(tournament: Tournament, token: str) -> int:
    if (number := tournament.entrant_of(token)) is None:
        raise RefusalError("bad_token")
    return number


def _check_organiser(tournament: Tournament, token: str) -> None:
    if not tournament.is_organiser(token):
        raise RefusalError("bad_token" if tournament.entrant_of(token) is None else "not_organiser")


def _check_stages_remain(tournament: Tournament) -> None:
    if not tournament.has_next_stage:
        raise RefusalError("no_more_stages")


def _check_not_over(tournament: Tournament) -> None:
    if tournament.finished:
        raise RefusalError("tournament_over")


def _check_name_is_free(tournament: Tournament, name: str) -> None:
    if look_of(name) in (look_of(each.name) for each in tournament.entrants if each.state != "removed"):
        raise RefusalError("name_taken", name=name)


def _check_can_return(tournament: Tournament, number: int) -> None:
    if number >= len(tournament.entrants):
        raise RefusalError("no_such_entrant")
    if (entrant := tournament.entrants[number]).state == "removed":
        _check_name_is_free(tournament, entrant.name)
