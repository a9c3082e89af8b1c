"""All that can happen in a club. The fields are a stored format: add some with defaults, and rename none."""

from msgspec import Struct

from space_dominoes.tables.summary import Ending


class Subscription(Struct, frozen=True):
    """Where a browser takes its notices, and the keys that only it can read them with."""

    endpoint: str
    p256dh: str
    auth: str
    language: str


class Founded(Struct, frozen=True):
    title: str


class Joined(Struct, frozen=True):
    """Members are numbered from 1, and the first is a founder. `erasure.py` relies on the fields' order."""

    name: str
    token_hash: str
    face: str
    secret: str


class Retitled(Struct, frozen=True):
    title: str


class LinkChanged(Struct, frozen=True):
    invitation: str


class RoleChanged(Struct, frozen=True):
    member: int
    founder: bool


class Left(Struct, frozen=True):
    """Of their own accord, or removed by a founder."""

    member: int


class Erased(Struct, frozen=True):
    """The games of a member who left have ended, and no stored row has their name any more."""

    member: int


class CodeIssued(Struct, frozen=True):
    """A member's own code adds a device. A founder's code for another member replaces all of theirs."""

    code_hash: str
    member: int
    by: int
    expires: float


class DeviceAdded(Struct, frozen=True):
    member: int
    token_hash: str


class DevicesReplaced(Struct, frozen=True):
    """Only this device speaks for the member now. If `recovered`, it may be in other hands than before."""

    member: int
    token_hash: str
    secret: str
    recovered: bool


class Subscribed(Struct, frozen=True):
    member: int
    token_hash: str
    subscription: Subscription | None


class GameEnded(Struct, frozen=True):
    """Its tuples are by seat."""

    table: str
    members: tuple[int | None, ...]
    levels: tuple[str | None, ...]
    scores: tuple[int, ...]
    ranks: tuple[int, ...]
    rounds: int
    ending: Ending
    rated: bool
    at: float


class DailyPlayed(Struct, frozen=True):
    member: int
    day: str
    points: int
    code: str


class TournamentOpened(Struct, frozen=True):
    tournament: str
    title: str
    organiser: int
    members: tuple[int, ...]


Membership = Joined | RoleChanged | Left | Erased | CodeIssued | DeviceAdded | DevicesReplaced | Subscribed
Event = Founded | Retitled | LinkChanged | Membership | GameEnded | DailyPlayed | TournamentOpened

STORED_AS: dict[type[Event], str] = {
    Founded: "Founded",
    Joined: "Joined",
    Retitled: "Retitled",
    LinkChanged: "LinkChanged",
    RoleChanged: "RoleChanged",
    Left: "Left",
    Erased: "Erased",
    CodeIssued: "CodeIssued",
    DeviceAdded: "DeviceAdded",
    DevicesReplaced: "DevicesReplaced",
    Subscribed: "Subscribed",
    GameEnded: "GameEnded",
    DailyPlayed: "DailyPlayed",
    TournamentOpened: "TournamentOpened",
}
"""Each event's name in the log. A class may be renamed; these never change."""
