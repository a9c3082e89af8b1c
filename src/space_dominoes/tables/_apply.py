"""What each event does to a table. Nothing here is random: one log always gives the same table."""

import dataclasses

from msgspec.structs import replace

from space_dominoes import Match, Round
from space_dominoes.records import Origin
from space_dominoes.rules.shuffle import Proof, first_dealer
from space_dominoes.tables import events
from space_dominoes.tables._apply_seating import moved_to, seating_changes
from space_dominoes.tables._changes import Changes, in_seat, notice, notices, with_host
from space_dominoes.tables.moment import PATIENCE_SECONDS
from space_dominoes.tables.seat import Seat
from space_dominoes.tables.table import DealResult, Table

_START_SECONDS, _BETWEEN_DEALS_SECONDS = 5.0, 40.0
# A turn arrives at once, and a screen shows its moves one by one. A player's clock waits for that.
_DEAL_SECONDS, _MOVE_SECONDS, _FURTHER_DRAW_SECONDS = 1.5, 1.0, 0.2


def apply(table: Table | None, event: events.Event, at: float) -> Table:
    """The table after an event that happened at the time `at`."""
    if isinstance(event, events.Created):
        return Table(event.settings, with_host(event.seats), event.secret)
    assert table is not None, "a log begins with its table's creation"
    return replace(table, version=table.version + 1, **_changes(table, event, at))


def _changes(table: Table, event: events.Change, at: float) -> Changes:
    match event:
        case events.Played(move):
            return _played(table, move, at)
        case events.TookBack(seat):
            back = {
                "round": table.earlier[-1],
                "turn": seat,
                "earlier": table.earlier[:-1],
                "waiting_since": at,
            }
            return back | notice(table, "undone", seat)
        case events.Dealt(next_secret, without, target_for_all):
            staying = tuple(seat for number, seat in enumerate(table.seats) if number not in without)
            return _dealt(replace(table, seats=with_host(staying)), next_secret, at, target_for_all)
        case events.Redealt(seat, next_secret):
            # A first round's shuffle names its dealer too.
            before = replace(table, match=table.match if table.round_number > 1 else None)
            again = _dealt(before, next_secret, at, target_for_all=True)
            return again | {"redeals": table.redeals + 1} | notice(table, "redealt", seat)
        case events.Forfeited():
            # The round in play counts for nothing, and its cards are never shown.
            round = table.round if table.turn is None else None
            return {"forfeit": event, "round": round, "turn": None, "earlier": (), "patience": None}
        case events.Contributed(seat, contribution):
            return in_seat(table, seat, contribution=contribution)
        case events.Readied(seat, contribution):
            given = contribution or table.seats[seat].contribution
            return in_seat(table, seat, ready=True, contribution=given) | _wait_for_rest(table, seat, at)
        case events.Started():
            return {"patience": _START_SECONDS, "waiting_since": at}
        case events.TermsChanged(terms, by):
            return {"settings": replace(table.settings, **terms.by_name)} | notice(table, "settings", by)
        case events.Ended(by):
            return _ended(table) | notice(table, "last_round", by)
        case _:
            return seating_changes(table, event, at)


def _dealt(table: Table, next_secret: str, at: float, target_for_all: bool) -> Changes:
    proof = Proof(table.secret, tuple(seat.contribution for seat in table.seats))
    setup = table.settings.setup if table.match is None else None
    match, match_number = table.match, table.match_number
    if match is None or match.over:
        match_number += match is not None
        match = table.settings.new_match(len(table.seats), setup.dealer if setup else proof.first_dealer)
        if match.players > 2 and not target_for_all:
            match = dataclasses.replace(match, target=None)
    if duplicate := table.settings.duplicate:
        proof = Proof(duplicate.secrets[match.played], duplicate.contributions)
        match = dataclasses.replace(match, dealer=first_dealer(proof.key, match.players))
    round = Round.from_deck(setup.deck if setup else proof.deck, match.players, match.dealer, match.rules)
    for move in setup.moves if setup else ():
        round = round.play(move)
    begun = {
        "secret": next_secret,
        "waiting_since": at + _DEAL_SECONDS,
        "patience": None,
        "dealt_version": table.version + 1,
        "redeals": 0,
        "match_number": match_number,
        "origin": Origin(set_up=len(setup.moves)) if setup else Origin(proof, duplicate=bool(duplicate)),
        "scores_before": match.scores,
        "earlier": (),
        "seats": tuple(_dealt_in(seat, match) for seat in table.seats),
    }
    inherited = [seat for seat in table.seats if seat.heir]
    return begun | _reached(table, round, match) | notices(table, "seat_moved", inherited)


def _dealt_in(seat: Seat, match: Match) -> Seat:
    helped = seat.bot_helped and match.played > 0
    seat = replace(seat, ready=False, contribution="", bot_played=None, moved=False, bot_helped=helped)
    return moved_to(seat, seat.heir) if seat.heir else seat


def _played(table: Table, move: str, at: float) -> Changes:
    before, earlier = table.round, table.earlier
    assert before is not None
    assert table.match is not None
    after, mover = before.play(move), table.seats[before.turn]
    if after.over or after.stock_size < before.stock_size:
        earlier = ()
    elif earlier and earlier[-1].turn == before.turn:
        earlier = (*earlier, before)
    else:
        earlier = (before,)  # the last mover has now seen another's move, so theirs stand
    changes: Changes = _reached(table, after, table.match) | {"earlier": earlier, "waiting_since": at}
    # A person's run arrives at once too.
    if mover.bot_level or (before.linked and table.waiting_since >= at):
        again = move == "draw" and before.history[-1:] == after.history[-1:]
        changes["waiting_since"] = max(at, table.waiting_since) + (
            _FURTHER_DRAW_SECONDS if again else _MOVE_SECONDS
        )
    if mover.stand_in:
        changes |= in_seat(table, before.turn, bot_played=mover.stand_in, bot_helped=True)
    elif table.settings.duplicate and not mover.moved:
        changes |= in_seat(table, before.turn, moved=True)
    if table.settings.duplicate and (result := after.result):
        seats = changes.get("seats", table.seats)
        by_bot = tuple(bool(seat.level or seat.bot_played) for seat in seats)
        absent = tuple(
            n for n, seat in enumerate(seats) if seat.bot_played and not (seat.moved or seat.excused)
        )
        changes["results"] = (*table.results, DealResult(result.points, by_bot, absent))
        if not changes["match"].over:  # the other tables wait for this one, so it waits for nobody
            changes |= {"patience": _BETWEEN_DEALS_SECONDS, "waiting_since": at}
    return changes


def _reached(table: Table, round: Round, match: Match) -> Changes:
    if round.over:
        return {
            "round": round,
            "turn": None,
            "match": match.add(round),
            "round_ended_version": table.version + 1,
        }
    return {"round": round, "turn": round.turn, "match": match}


def _wait_for_rest(table: Table, number: int, at: float) -> Changes:
    """Begin to count the others' time: in a lobby once the host is ready, and later once the first is."""
    seat, deal_anyway = table.seats[number], {"patience": PATIENCE_SECONDS, "waiting_since": at}
    if table.settings.duplicate or (table.settings.club and table.phase == "lobby"):
        return {}
    if table.phase == "lobby":
        return deal_anyway if seat.host and table.patience is None else {}
    # A program is ready at once, and must not hurry people who are reading the result.
    leaders = [each for each in table.seats if each.kind == "person" and not each.stand_in] or table.seats
    if seat not in leaders or any(each.ready for each in leaders):
        return {}
    # Nobody is dealt into a rematch unasked, though after a while it can begin without them.
    return {"waiting_since": at} if table.phase == "match_over" else deal_anyway


def _ended(table: Table) -> Changes:
    assert table.match is not None
    if table.phase == "playing":
        return {"match": dataclasses.replace(table.match, rounds=table.round_number)}
    # Being ready for another round is not asking for a rematch, and what came with it is withdrawn.
    seats = tuple(replace(seat, ready=False, contribution="") if seat.ready else seat for seat in table.seats)
    return {"match": table.match.stop(), "patience": None, "seats": seats}
