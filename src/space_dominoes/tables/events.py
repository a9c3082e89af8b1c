"""All that can happen at a table. The fields are a stored format: add some with defaults, and rename none."""

from typing import Literal

from msgspec import Struct

from space_dominoes.tables.seat import Heir, Seat
from space_dominoes.tables.terms import Terms


class Setup(Struct, frozen=True):
    """A first round that is given, not dealt."""

    deck: tuple[str, ...]
    dealer: int = 0
    moves: tuple[str, ...] = ()


class Duplicate(Struct, frozen=True):
    """The deals of a table that plays the same ones as the other tables of a tournament's stage."""

    tournament: str
    stage: int
    secrets: tuple[str, ...]
    contributions: tuple[str, ...]


Pace = Literal["live", "days"]


class ClubGame(Struct, frozen=True):
    """A table of a club, which plays one match."""

    club: str
    pace: Pace
    days: int
    """How long a player may keep the others waiting before they can claim the match."""


class Settings(Terms, frozen=True, kw_only=True):
    lobby: bool = False
    setup: Setup | None = None
    duplicate: Duplicate | None = None
    club: ClubGame | None = None

    @property
    def slow(self) -> bool:
        """Whether the players are not expected to be there together."""
        return self.club is not None and self.club.pace == "days"


class Created(Struct, frozen=True):
    settings: Settings
    seats: tuple[Seat, ...]
    secret: str


class TermsChanged(Struct, frozen=True):
    terms: Terms
    by: int


class Joined(Struct, frozen=True):
    seat: int
    player: Seat


class Left(Struct, frozen=True):
    seat: int


class Reseated(Struct, frozen=True):
    seats: tuple[int | Seat, ...]
    """A number is the seat from which its occupant comes."""
    by: int


class Contributed(Struct, frozen=True):
    seat: int
    contribution: str


class Readied(Struct, frozen=True):
    seat: int
    contribution: str


class Started(Struct, frozen=True):
    """The host will wait only a moment longer for the others in the lobby."""


class Dealt(Struct, frozen=True, omit_defaults=True):
    """The deck follows from the secret that was committed to and the contributions since."""

    next_secret: str
    without: tuple[int, ...] = ()
    """The seats that are out of a rematch. The others close up."""
    target_for_all: bool = False
    """Older logs lack it. There, a match of three or more began without the table's target."""


class Redealt(Struct, frozen=True):
    """This seat has changed hands in mid-round, so the round is dealt afresh and its cards stay unseen."""

    seat: int
    next_secret: str


class Played(Struct, frozen=True):
    move: str


class TookBack(Struct, frozen=True):
    seat: int


class HandedOver(Struct, frozen=True):
    seat: int
    level: str
    why: Literal["stand_in", "timed_out", "left"]
    by: int | None = None


class Dismissed(Struct, frozen=True):
    """In a tournament, a bot takes the seat, and no command at the table can take it back."""

    seat: int
    level: str = "tips"
    excused: bool = False


class Returned(Struct, frozen=True):
    seat: int


class CodeIssued(Struct, frozen=True):
    seat: int
    code_hash: str
    expires: float
    by: int


class CodeRevoked(Struct, frozen=True):
    """The player is back, so the code that another made for the seat is void, claimed or not."""

    seat: int


class Claimed(Struct, frozen=True):
    seat: int
    token_hash: str
    device: str


class Promised(Struct, frozen=True):
    seat: int
    heir: Heir


class Ended(Struct, frozen=True):
    """The current round is the match's last."""

    by: int


class Forfeited(Struct, frozen=True):
    """A club's match ends here, and these seats come last. One that is declined was never dealt."""

    how: Literal["resigned", "claimed", "declined"]
    seats: tuple[int, ...]


Codes = CodeIssued | CodeRevoked | Claimed | Promised
Seating = Joined | Left | Reseated | HandedOver | Dismissed | Returned | Codes
Play = Dealt | Redealt | Played | TookBack | Ended | Forfeited
Change = TermsChanged | Contributed | Readied | Started | Play | Seating
Event = Created | Change

STORED_AS: dict[type[Event], str] = {
    Created: "Created",
    TermsChanged: "TermsChanged",
    Joined: "Joined",
    Left: "Left",
    Reseated: "Reseated",
    Contributed: "Contributed",
    Readied: "Readied",
    Started: "Started",
    Dealt: "Dealt",
    Played: "Played",
    TookBack: "TookBack",
    HandedOver: "HandedOver",
    Dismissed: "Dismissed",
    Returned: "Returned",
    CodeIssued: "CodeIssued",
    CodeRevoked: "CodeRevoked",
    Claimed: "Claimed",
    Promised: "Promised",
    Ended: "Ended",
    Redealt: "Redealt",
    Forfeited: "Forfeited",
}
"""Each event's name in the log. A class may be renamed; these never change."""
