"""All that can happen at a table. These are the stored format: add fields with defaults, and rename none."""

from dataclasses import dataclass
from typing import Literal

from space_dominoes.rules.board import MAX_HAND_LIMIT
from space_dominoes.tables._seat import Seat


@dataclass(frozen=True, slots=True)
class Setup:
    """A first round that is given, not dealt."""

    deck: tuple[str, ...]
    dealer: int = 0
    moves: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Settings:
    lobby: bool = False
    target: int | None = None
    rounds: int | None = None
    hand_limit: int = MAX_HAND_LIMIT
    turn_seconds: int | None = None
    setup: Setup | None = None


@dataclass(frozen=True, slots=True)
class Created:
    settings: Settings
    seats: tuple[Seat, ...]
    secret: str


@dataclass(frozen=True, slots=True)
class Joined:
    seat: int
    player: Seat


@dataclass(frozen=True, slots=True)
class Left:
    seat: int


@dataclass(frozen=True, slots=True)
class Reseated:
    seats: tuple[int | Seat, ...]
    """A number is the seat from which its occupant comes."""
    by: int


@dataclass(frozen=True, slots=True)
class Readied:
    seat: int
    contribution: str


@dataclass(frozen=True, slots=True)
class Started:
    """The host will wait only a moment longer for the others in the lobby."""


@dataclass(frozen=True, slots=True)
class Dealt:
    """The deck follows from the secret that was committed to and the contributions since."""

    next_secret: str


@dataclass(frozen=True, slots=True)
class Played:
    move: str


@dataclass(frozen=True, slots=True)
class TookBack:
    seat: int


@dataclass(frozen=True, slots=True)
class HandedOver:
    seat: int
    level: str
    why: Literal["stand_in", "timed_out", "left"]
    by: int | None = None


@dataclass(frozen=True, slots=True)
class Returned:
    seat: int


@dataclass(frozen=True, slots=True)
class CodeIssued:
    seat: int
    code_hash: str
    expires: float
    by: int


@dataclass(frozen=True, slots=True)
class Claimed:
    seat: int
    token_hash: str
    device: str


@dataclass(frozen=True, slots=True)
class Ended:
    """The current round is the match's last."""

    by: int


Seating = Joined | Left | Reseated | HandedOver | Returned | CodeIssued | Claimed
Change = Readied | Started | Dealt | Played | TookBack | Ended | Seating
Event = Created | Change
