"""A club as its events have left it."""

from collections import Counter
from copy import copy
from typing import Literal, NamedTuple

from msgspec import Struct, field
from msgspec.structs import astuple

from space_dominoes.clubs.events import CodeIssued, DailyPlayed, GameEnded, Subscription, TournamentOpened
from space_dominoes.clubs.ladder import Skill
from space_dominoes.tables.errors import RefusalError
from space_dominoes.tables.secrets import hashed, token_of

FACES = tuple("🦊🐼🐸🦉🐙🦄🐯🐢🐧🐝🦁🐨🚀🌙🌻👽")
_NEWCOMER = Skill()


class Member(Struct, frozen=True):
    name: str
    face: str
    secret: str
    """The member's token for each table and tournament follows from it, and so is the same on each device."""
    devices: dict[str, Subscription | None]
    """By the hash of each one's token."""
    founder: bool = False
    state: Literal["in", "left", "erased"] = "in"
    devices_replaced: float = 0.0
    """When the secret last changed, if it has."""
    recoveries: int = 0
    skill: Skill = _NEWCOMER
    played: int = 0
    """Rated games, like `won`."""
    won: int = 0

    def token_for(self, table_id: str) -> str:
        return token_of(self.secret, table_id)

    def organiser_token_for(self, tournament_id: str) -> str:
        return token_of(self.secret, tournament_id, -1)


class ClubTournament(NamedTuple):
    opened: TournamentOpened
    at: float


class Club(Struct):
    """Years of events are replayed in place. So a change is made to a `copied` club, which shares no list."""

    title: str
    version: int = 1
    invitation: str = ""
    """What the link has after the club's id. A first link has nothing there."""
    members: dict[int, Member] = field(default_factory=dict)
    """All that there have ever been."""
    codes: list[CodeIssued] = field(default_factory=list)
    results: dict[str, GameEnded] = field(default_factory=dict)
    """By table, oldest first."""
    pairs: Counter[tuple[int, int, int]] = field(default_factory=Counter)
    """For two members and 1, 0 or -1, the rated games in which the first ended ahead, level or behind."""
    daily: dict[tuple[str, int], DailyPlayed] = field(default_factory=dict)
    """By day and member, for the last few days."""
    tournaments: list[ClubTournament] = field(default_factory=list)

    def copied(self) -> "Club":
        return Club(*map(copy, astuple(self)))

    @property
    def present(self) -> dict[int, Member]:
        return {number: member for number, member in self.members.items() if member.state == "in"}

    def member_of(self, token: str) -> int | None:
        token_hash = hashed(token)
        return next((number for number, member in self.members.items() if token_hash in member.devices), None)

    def caller(self, token: str | None) -> int:
        if (number := self.member_of(token or "")) is None:
            raise RefusalError("not_a_member")
        return number

    def member(self, number: int) -> Member:
        if (member := self.members.get(number)) is None or member.state != "in":
            raise RefusalError("no_such_member")
        return member
