"""A tournament as its events have left it."""

from typing import Literal

from msgspec import Struct

from space_dominoes.rules.shuffle import Proof, digest, secret_chain
from space_dominoes.tables.secrets import hashed
from space_dominoes.tables.table import DealResult
from space_dominoes.tournaments.events import Plan
from space_dominoes.tournaments.pairing import Tables
from space_dominoes.tournaments.scoring import Total

Phase = Literal["signup", "playing", "between", "over"]

_SECONDS_AFTER_AN_OUTAGE = 120
_NOTHING = Total()


class Entrant(Struct, frozen=True):
    name: str
    token_hash: str
    device: str
    state: Literal["in", "left", "removed"] = "in"
    ready: bool = False
    contribution: str = ""
    code_hash: str | None = None
    code_expires: float = 0.0


class Stage(Struct, frozen=True):
    tables: Tables
    table_ids: tuple[str, ...]
    secrets: tuple[str, ...]
    """One for each deal. Revealing one shows nothing of those after it."""
    contributions: tuple[str, ...]
    """By entrant."""
    began: float
    closed: bool = False
    released: tuple[tuple[DealResult | None, ...], ...] = ()
    """By deal, and then by table."""

    def proof(self, deal: int) -> Proof:
        return Proof(self.secrets[deal - 1], self.contributions)


class Tournament(Struct, frozen=True):
    plan: Plan
    organiser_hash: str
    secret: str
    """For the next stage."""
    version: int = 1
    entrants: tuple[Entrant, ...] = ()
    stages: tuple[Stage, ...] = ()
    totals: tuple[Total, ...] = ()
    """By entrant."""
    absentee: Total = _NOTHING
    """The total of somebody who has missed every deal, with which a latecomer begins."""
    finished: bool = False

    @property
    def phase(self) -> Phase:
        if self.finished:
            return "over"
        if not self.stages:
            return "signup"
        return "playing" if len(self.stages[-1].released) < self.plan.deals else "between"

    @property
    def has_next_stage(self) -> bool:
        return not self.finished and len(self.stages) < self.plan.stages

    @property
    def ranking(self) -> list[int]:
        """The entrants, best first, without those who were removed. Among equals, absence comes last."""
        listed = (number for number, entrant in enumerate(self.entrants) if entrant.state != "removed")
        return sorted(listed, key=lambda number: (-self.totals[number].score, self.totals[number].missed))

    @property
    def next_secrets(self) -> tuple[str, ...]:
        return secret_chain(self.secret, self.plan.deals)

    @property
    def commitment(self) -> str | None:
        """To all the deals of the next stage, if there is one."""
        return digest(self.next_secrets[0]) if self.has_next_stage else None

    def entrant_of(self, token: str) -> int | None:
        token_hash = hashed(token)
        found = (
            n
            for n, each in enumerate(self.entrants)
            if each.token_hash == token_hash and each.state != "removed"
        )
        return next(found, None)

    def is_organiser(self, token: str | None) -> bool:
        return token is not None and hashed(token) == self.organiser_hash

    def seconds_left(self, now: float, serving_since: float) -> float | None:
        """Until the stage closes by itself. An outage does not close one."""
        if self.plan.stage_minutes is None or self.phase != "playing" or self.stages[-1].closed:
            return None
        stage = self.stages[-1]
        reprieve = serving_since + _SECONDS_AFTER_AN_OUTAGE if serving_since > stage.began else 0
        return max(stage.began + 60 * self.plan.stage_minutes, reprieve, now) - now
