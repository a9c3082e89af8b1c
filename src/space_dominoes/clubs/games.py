"""A club's tables: who sits at a new one, how its seats follow the members, and what its end adds."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from space_dominoes.clubs.club import Club
from space_dominoes.clubs.events import Event, GameEnded
from space_dominoes.rules.board import MAX_PLAYERS, MIN_PLAYERS
from space_dominoes.rules.shuffle import new_secret
from space_dominoes.tables import commands, events
from space_dominoes.tables.errors import RefusalError
from space_dominoes.tables.events import ClubGame, Settings
from space_dominoes.tables.moment import Moment
from space_dominoes.tables.seat import OPEN, Seat, checked_level
from space_dominoes.tables.secrets import abridged, hashed
from space_dominoes.tables.summary import Summary
from space_dominoes.tables.terms import Terms

MAX_GAMES = 50
"""In play for each member, with the challenges that have yet to be accepted."""
USUAL_ROUNDS = 3
"""For three or more who chose no end. Nobody may stop a rated match just because they lead."""


def seat_of(club: Club, number: int, table_id: str) -> Seat:
    """A member's devices count as one, until a founder gives the place to a new one."""
    member = club.member(number)
    device = f"{abridged(table_id)}-{number}-{member.recoveries}"
    return Seat(
        "person", member.name, hashed(member.token_for(table_id)), device, member=number, face=member.face
    )


def seating(
    club: Club, table_id: str, members: Sequence[int], bots: Sequence[str], open_seats: int
) -> list[Seat]:
    if (
        len(set(members)) < len(members)
        or not MIN_PLAYERS <= len(members) + len(bots) + open_seats <= MAX_PLAYERS
    ):
        raise RefusalError("bad_members")
    people = [seat_of(club, number, table_id) for number in members]
    return [*people, *[OPEN] * open_seats, *(Seat("bot", checked_level(level)) for level in bots)]


def settings_for(terms: Terms, game: ClubGame, players: int) -> Settings:
    if game.pace == "days" and terms.turn_seconds:
        raise RefusalError("clock_needs_live")
    match = terms.new_match(players, dealer=0)
    settings = Settings(**terms.by_name, lobby=True, club=game)
    return settings if match.target or match.rounds else replace(settings, rounds=USUAL_ROUNDS)


def check_room(club: Club, games: Iterable[Summary], table_id: str, members: Iterable[int]) -> None:
    """That each of these members may have this game besides their others."""
    playing = Counter(number for game in games if game.id != table_id for number in game.members)
    for number in members:
        if playing[number] >= MAX_GAMES:
            raise RefusalError("too_many_games", name=club.members[number].name, limit=MAX_GAMES)


def is_behind(club: Club, game: Summary) -> bool:
    """Whether `seat_changes` has something for the table."""
    seated = (
        (club.members[number], known)
        for number, known in zip(game.members, game.token_hashes, strict=True)
        if number
    )
    return game.ending is None and any(
        member.state != "in" or (member.devices_replaced and hashed(member.token_for(game.id)) != known)
        for member, known in seated
    )


def seat_changes(club: Club, table_id: str, moment: Moment) -> list[events.Event]:
    """What a table must store, all at once, to agree with its club."""
    table, changes, recovered = moment.table, list[events.Event](), None
    for at, seat in enumerate(() if table.is_closed else table.seats):
        if seat.member is None:
            continue
        if club.members[seat.member].state != "in":
            return commands.resign(moment, at)
        wanted = seat_of(club, seat.member, table_id)
        if wanted.token_hash != seat.token_hash:
            changes.append(events.Claimed(at, str(wanted.token_hash), str(wanted.device)))
        if wanted.device != seat.device:
            recovered = at
    if recovered is not None and table.turn is not None:
        changes.append(events.Redealt(recovered, new_secret()))
    return changes


def record(club: Club, games: Iterable[Summary]) -> list[Event]:
    """The results that the club lacks, in the order in which they came about."""
    return [
        GameEnded(
            game.id,
            game.members,
            game.levels,
            game.scores,
            game.ranks,
            game.round,
            game.ending,
            rated=game.rated and game.ending != "declined",
            at=game.at,
        )
        for game in sorted(games, key=lambda game: game.at)
        if game.ending and game.id not in club.results
    ]
