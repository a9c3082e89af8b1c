"""All that can happen in a tournament. The fields are stored: add some with defaults, and rename none."""

from typing import Annotated

from msgspec import Meta, Struct

from space_dominoes.rules.board import MAX_PLAYERS, MIN_PLAYERS
from space_dominoes.rules.shuffle import LONGEST_CHAIN
from space_dominoes.tables.table import DealResult
from space_dominoes.tournaments.pairing import Tables
from space_dominoes.tournaments.scoring import Total

MAX_ENTRANTS, MAX_STAGES = 400, 20


class Plan(Struct, frozen=True, kw_only=True):
    """What the organiser chooses."""

    title: str
    players: Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)] = 2
    stages: Annotated[int, Meta(ge=1, le=MAX_STAGES)] = 3
    deals: Annotated[int, Meta(ge=1, le=LONGEST_CHAIN)] = 2
    turn_seconds: Annotated[int, Meta(ge=5, le=600)] = 60
    """There is always a turn clock, or one dead phone would stall the room."""
    stage_minutes: Annotated[int, Meta(ge=1, le=600)] | None = None


def plan_in(body: Plan) -> Plan:
    """The plan alone, of a class that adds other fields."""
    return Plan(**{name: getattr(body, name) for name in Plan.__struct_fields__})


class Opened(Struct, frozen=True):
    plan: Plan
    organiser_hash: str
    secret: str


class Entered(Struct, frozen=True):
    name: str
    token_hash: str
    device: str


class Readied(Struct, frozen=True):
    entrant: int
    contribution: str


class Withdrew(Struct, frozen=True):
    entrant: int
    removed: bool


class CodeIssued(Struct, frozen=True):
    """With the code, an entrant who has lost their device gets their entry back."""

    entrant: int
    code_hash: str
    expires: float


class Claimed(Struct, frozen=True):
    entrant: int
    token_hash: str
    device: str


class Paired(Struct, frozen=True):
    """A stage begins. Its deals follow from the secret that was committed to, and the contributions since."""

    tables: Tables
    table_ids: tuple[str, ...]
    next_secret: str


class Closed(Struct, frozen=True):
    """Bots finish what is left of the stage."""


class Released(Struct, frozen=True):
    """Every table has finished the stage's next deal, so all may see it."""

    results: tuple[DealResult | None, ...]
    """By table; `None` for one that is damaged."""


class Finished(Struct, frozen=True):
    """The standings are final, whatever a later release would make of the deals."""

    totals: tuple[Total, ...]
    """By entrant."""


Event = Opened | Entered | Readied | Withdrew | CodeIssued | Claimed | Paired | Closed | Released | Finished

STORED_AS: dict[type[Event], str] = {
    Opened: "Opened",
    Entered: "Entered",
    Readied: "Readied",
    Withdrew: "Withdrew",
    CodeIssued: "CodeIssued",
    Claimed: "Claimed",
    Paired: "Paired",
    Closed: "Closed",
    Released: "Released",
    Finished: "Finished",
}
"""Each event's name in the log. A class may be renamed; these never change."""
