"""What each event does to a club, and the rows that store it."""

from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import Any, assert_never

from msgspec.structs import replace

from space_dominoes.clubs import events
from space_dominoes.clubs.club import Club, ClubTournament, Member
from space_dominoes.clubs.erasure import FORMER_MEMBER
from space_dominoes.clubs.events import STORED_AS, Event
from space_dominoes.clubs.ladder import after_game
from space_dominoes.tables.entries import Entry, Journal, Row

KEY_PREFIX = "c-"
_DAYS_KEPT = 4


def log_key(club_id: str) -> str:
    """Clubs share the tables' log, under keys that no table can have."""
    return KEY_PREFIX + club_id


def advance(key: str, club: Club | None, happened: Sequence[Event], at: float) -> tuple[Club, Entry]:
    return _JOURNAL.advance(key, club and club.copied(), happened, at)


def replay(club: Club | None, rows: Iterable[Row]) -> Club | None:
    return _JOURNAL.replay(club and club.copied(), rows)


def _apply(club: Club | None, event: Event, at: float) -> Club:
    if isinstance(event, events.Founded):
        return Club(event.title)
    assert club is not None, "a log begins with its club's founding"
    club.version += 1
    match event:
        case events.Retitled(title):
            club.title = title
        case events.LinkChanged(invitation):
            club.invitation = invitation
        case events.GameEnded():
            _add_result(club, event)
        case events.DailyPlayed():
            _add_daily(club, event)
        case events.TournamentOpened():
            club.tournaments.append(ClubTournament(event, at))
        case _:
            _change_members(club, event, at)
    return club


def _change_members(club: Club, event: events.Membership, at: float) -> None:
    match event:
        case events.Joined(name, token_hash, face, secret):
            newcomer = Member(name, face, secret, {token_hash: None}, not club.members)
            club.members[len(club.members) + 1] = newcomer
        case events.RoleChanged(member, founder):
            _change(club, member, founder=founder)
            club.codes = [code for code in club.codes if founder or code.by != member]
        case events.Left(member):
            _change(club, member, state="left", founder=False, devices={})
            _void_codes(club, member)
        case events.Erased(member):
            _change(club, member, state="erased", name=FORMER_MEMBER)
        case events.CodeIssued(_, member, by):
            others = (code for code in club.codes if (code.member, code.by) != (member, by))
            club.codes = [*(code for code in others if code.expires > at), event]
        case events.DeviceAdded(member, token_hash):
            _change(club, member, devices=club.members[member].devices | {token_hash: None})
            club.codes = [code for code in club.codes if (code.member, code.by) != (member, member)]
        case events.DevicesReplaced(member, token_hash, secret, recovered):
            before = club.members[member]
            devices, recoveries = {token_hash: before.devices.get(token_hash)}, before.recoveries + recovered
            _change(club, member, devices=devices, secret=secret, devices_replaced=at, recoveries=recoveries)
            _void_codes(club, member)
        case events.Subscribed(member, token_hash, subscription):
            _change(club, member, devices=club.members[member].devices | {token_hash: subscription})
        case _:
            assert_never(event)


def _change(club: Club, number: int, /, **fields: Any) -> None:
    club.members[number] = replace(club.members[number], **fields)


def _void_codes(club: Club, member: int) -> None:
    club.codes = [code for code in club.codes if member not in (code.member, code.by)]


def _add_result(club: Club, game: events.GameEnded) -> None:
    club.results[game.table] = game
    if not game.rated:
        return
    ranks = dict(zip(filter(None, game.members), game.ranks, strict=True))
    skills = after_game([club.members[number].skill for number in ranks], game.ranks)
    for (number, rank), skill in zip(ranks.items(), skills, strict=True):
        member = club.members[number]
        _change(club, number, skill=skill, played=member.played + 1, won=member.won + (rank == 1))
    for one, other in permutations(ranks, 2):
        club.pairs[one, other, (ranks[one] < ranks[other]) - (ranks[one] > ranks[other])] += 1


def _add_daily(club: Club, played: events.DailyPlayed) -> None:
    club.daily[played.day, played.member] = played
    if len(days := {day for day, _ in club.daily}) > _DAYS_KEPT:
        club.daily = {key: each for key, each in club.daily.items() if each.day != min(days)}


_JOURNAL = Journal[Club](STORED_AS, _apply, "damaged_club")
