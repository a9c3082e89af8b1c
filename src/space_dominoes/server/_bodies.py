"""The bodies of requests. Unknown fields are ignored; known ones must have the right type."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from space_dominoes.rules.board import MAX_HAND_LIMIT, MAX_PLAYERS, MIN_HAND_LIMIT, MIN_PLAYERS
from space_dominoes.rules.match import MAX_ROUNDS, MAX_TARGET

SeatNumber = Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]
SeatText = Annotated[str, Field(examples=["me", "open", "bot:tips"])]
Contribution = Annotated[str | None, Field(max_length=128, pattern=r"^[ -~]*$")]


class Body(BaseModel):
    model_config = ConfigDict(strict=True)


class GivenRound(Body):
    deck: list[str]
    dealer: SeatNumber = 0
    moves: list[str] = []


class NewTable(Body):
    name: str = Field("", examples=["Ana"])
    seats: list[SeatText] = Field(
        min_length=MIN_PLAYERS, max_length=MAX_PLAYERS, examples=[["me", "bot:tips"]]
    )
    names: list[str] = Field([], max_length=MAX_PLAYERS)
    lobby: bool = False
    target: int | None = Field(None, ge=1, le=MAX_TARGET)
    rounds: int | None = Field(None, ge=1, le=MAX_ROUNDS)
    hand_limit: int = Field(MAX_HAND_LIMIT, ge=MIN_HAND_LIMIT, le=MAX_HAND_LIMIT)
    turn_seconds: int | None = Field(None, ge=5, le=600)
    setup: GivenRound | None = None
    bot: bool = False


class Newcomer(Body):
    name: str = Field(examples=["Luis"])
    bot: bool = False


class AtVersion(Body):
    version: int


class Play(AtVersion):
    move: str = Field(examples=["draw", "R=231"])


class Start(Body):
    contribution: Contribution = None


class Ready(AtVersion, Start):
    pass


class Seating(AtVersion):
    seats: list[int | SeatText] = Field(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)


class ForSeat(Body):
    seat: SeatNumber


class StandIn(ForSeat):
    level: str | None = None


class Claim(Body):
    code: str


class React(Body):
    reaction: Literal["hello", "nice", "wow", "oops", "thinking", "good_game"]


class Link(Body):
    route: str = Field("", max_length=8000, pattern=r"^(#[!-~]*)?$", examples=["#/t/ID"])
