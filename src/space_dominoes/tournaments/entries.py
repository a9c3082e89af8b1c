"""What each event does to a tournament, and the rows that store it."""

from typing import Any, assert_never

from msgspec.structs import replace

from space_dominoes.tables.entries import Journal
from space_dominoes.tournaments import events
from space_dominoes.tournaments.events import STORED_AS, Event
from space_dominoes.tournaments.scoring import add_deal, worst_result
from space_dominoes.tournaments.tournament import Entrant, Stage, Tournament


def log_key(tournament_id: str) -> str:
    """Tournaments share the tables' log, under keys that no table can have."""
    return f"t-{tournament_id}"


def _apply(state: Tournament | None, event: Event, at: float) -> Tournament:
    if isinstance(event, events.Opened):
        return Tournament(event.plan, event.organiser_hash, event.secret)
    assert state is not None, "a log begins with its tournament's opening"
    state = replace(state, version=state.version + 1)
    match event:
        case events.Entered(name, token_hash, device):
            entrants = (*state.entrants, Entrant(name, token_hash, device))
            return replace(state, entrants=entrants, totals=(*state.totals, state.absentee))
        case events.Readied(entrant, contribution):
            return _entrant(state, entrant, state="in", ready=True, contribution=contribution)
        case events.Withdrew(entrant, removed):
            return _entrant(
                state, entrant, state="removed" if removed else "left", ready=False, code_hash=None
            )
        case events.CodeIssued(entrant, code_hash, expires):
            return _entrant(state, entrant, code_hash=code_hash, code_expires=expires)
        case events.Claimed(entrant, token_hash, device):
            return _entrant(state, entrant, state="in", token_hash=token_hash, device=device, code_hash=None)
        case events.Paired(tables, table_ids, next_secret):
            given = tuple(entrant.contribution for entrant in state.entrants)
            return replace(
                state,
                secret=next_secret,
                entrants=tuple(replace(entrant, ready=False, contribution="") for entrant in state.entrants),
                stages=(*state.stages, Stage(tables, table_ids, state.next_secrets, given, at)),
                totals=tuple(total.with_new_stage() for total in state.totals),
                absentee=state.absentee.with_new_stage(),
            )
        case events.Closed():
            return _stage(state, closed=True)
        case events.Released(results):
            released = _stage(state, released=(*state.stages[-1].released, results))
            totals = add_deal(state.totals, state.stages[-1].tables, results)
            return replace(
                released, totals=totals, absentee=state.absentee.with_missed(worst_result(results))
            )
        case events.Finished(totals):
            return replace(state, totals=totals, finished=True)
    assert_never(event)


def _entrant(tournament: Tournament, number: int, /, **fields: Any) -> Tournament:
    entrants = list(tournament.entrants)
    entrants[number] = replace(entrants[number], **fields)
    return replace(tournament, entrants=tuple(entrants))


def _stage(tournament: Tournament, **fields: Any) -> Tournament:
    return replace(tournament, stages=(*tournament.stages[:-1], replace(tournament.stages[-1], **fields)))


_JOURNAL = Journal[Tournament](STORED_AS, _apply, "damaged_tournament")
advance, replay = _JOURNAL.advance, _JOURNAL.replay
