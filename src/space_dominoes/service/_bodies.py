"""What requests bring: bodies, and the parameters of a GET."""

import datetime
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, defstruct, field
from msgspec.structs import fields

from space_dominoes.rules.board import MAX_PLAYERS, MIN_PLAYERS
from space_dominoes.rules.options import MAX_HAND_LIMIT
from space_dominoes.tables.terms import Terms
from space_dominoes.tournaments.events import Plan

SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
Contribution = Annotated[str, Meta(max_length=128, pattern=r"^[ -~]*$")]
Key = Annotated[str, Meta(min_length=32, max_length=128, description="Random. A repeat with it acts once.")]
Ordinal = Annotated[int, Meta(ge=1, le=10**6)]
_TABLE_SIZE = Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS, examples=[["me", "bot:tips"]])


class GivenRound(Struct):
    deck: tuple[str, ...]
    dealer: SeatNumber = 0
    moves: tuple[str, ...] = ()


class NewTable(Terms, frozen=True, kw_only=True):
    name: Annotated[str, Meta(examples=["Ana"])] = ""
    seats: Annotated[list[str], _TABLE_SIZE]
    names: Annotated[tuple[str, ...], Meta(max_length=MAX_PLAYERS)] = ()
    lobby: bool = False
    setup: GivenRound | None = None
    bot: bool = False
    key: Key | None = None
    password: str = ""


class NewTournament(Plan, frozen=True, kw_only=True):
    key: Key | None = None
    password: str = ""


Creation = NewTable | NewTournament


class Newcomer(Struct):
    name: Annotated[str, Meta(examples=["Luis"])]
    bot: bool = False
    key: Key | None = None


class AtVersion(Struct):
    version: int


class Play(AtVersion):
    move: Annotated[str, Meta(examples=["draw", "R=231"])]


class Turn(AtVersion):
    moves: Annotated[list[str], Meta(min_length=1, max_length=MAX_HAND_LIMIT, examples=[["R=231", "stop"]])]


class Start(Struct):
    contribution: Contribution | None = None


class Ready(AtVersion):
    contribution: Contribution | None = None


class Contribute(AtVersion):
    contribution: Contribution


class Seating(AtVersion):
    seats: Annotated[list[int | str], _TABLE_SIZE]


NewTerms = defstruct(
    "NewTerms", [(term.name, term.type | UnsetType, UNSET) for term in fields(Terms)], bases=(AtVersion,)
)


class ForSeat(Struct):
    seat: SeatNumber


class StandIn(Struct):
    absent: SeatNumber = field(name="seat")
    level: str | None = None


class Claim(Struct):
    code: str
    key: Key | None = None


class React(Struct):
    reaction: Literal["hello", "nice", "wow", "oops", "thinking", "good_game"]


class WhichMatch(Struct):
    match: Ordinal | None = None


class WhichRound(Struct):
    round: Ordinal
    match: Ordinal | None = None


class ForEntrant(Struct):
    entrant: Annotated[int, Meta(ge=0)]


class Detail(Struct):
    brief: bool = False


class EntrantReady(Detail):
    contribution: Contribution | None = None


class ForStage(Struct):
    stage: Ordinal | None = None


class WhichDeal(Struct):
    stage: Ordinal
    deal: Ordinal


class Dialect(Struct):
    separator: Literal[",", ";"] = ","


class WhichDay(Struct):
    date: datetime.date | None = None


class Attempt(Struct):
    moves: Annotated[list[str], Meta(max_length=100)]
