"""A club's tournaments: how members are entered, and how their entries follow them."""

from collections.abc import Iterable, Iterator

from space_dominoes.clubs.club import Club, ClubTournament
from space_dominoes.clubs.events import TournamentOpened
from space_dominoes.tables.secrets import abridged, hashed, new_device
from space_dominoes.tables.table import DAY_SECONDS
from space_dominoes.tournaments import events
from space_dominoes.tournaments.tournament import Tournament

_RECENT_SECONDS = 2 * DAY_SECONDS


def recent_tournaments(club: Club, now: float) -> list[ClubTournament]:
    return [each for each in club.tournaments if now - each.at < _RECENT_SECONDS]


def entries(club: Club, tournament_id: str, members: Iterable[int]) -> Iterator[events.Entered]:
    for member in map(club.member, members):
        yield events.Entered(member.name, hashed(member.token_for(tournament_id)), _device(tournament_id))


def may_be_behind(club: Club, now: float) -> list[TournamentOpened]:
    """Those with an entrant who is leaving the club, or has lately replaced their devices."""
    leaving = {number for number, member in club.members.items() if member.state == "left"}
    recent = recent_tournaments(club, now)
    return [
        each.opened
        for each in club.tournaments
        if leaving.intersection(each.opened.members)
        or (each in recent and any(club.members[n].devices_replaced >= each.at for n in each.opened.members))
    ]


def entry_changes(club: Club, opened: TournamentOpened, tournament: Tournament) -> list[events.Event]:
    """What a tournament must store to agree with its club. An entry that moves is seated at the next deal."""
    changes: list[events.Event] = []
    for number, (each, entrant) in enumerate(zip(opened.members, tournament.entrants, strict=False)):
        member = club.members[each]
        token_hash = hashed(member.token_for(opened.tournament))
        if tournament.finished or entrant.state == "removed":
            continue
        if member.state != "in":
            changes.append(events.Withdrew(number, removed=True))
        elif entrant.token_hash != token_hash and entrant.device.startswith(_mark(opened.tournament)):
            changes.append(events.Claimed(number, token_hash, _device(opened.tournament)))
    return changes


def _device(tournament_id: str) -> str:
    return _mark(tournament_id) + new_device()


def _mark(tournament_id: str) -> str:
    """It tells an entry that the club keyed from one that the organiser has since moved by a code."""
    return f"{abridged(tournament_id)}-"
