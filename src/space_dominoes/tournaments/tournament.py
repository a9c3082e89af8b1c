"""A tournament as its events have left it."""

from typing import Literal

from msgspec import Struct

from space_dominoes.rules.shuffle import Proof, digest, secret_chain
from space_dominoes.tables.secrets import hashed
from space_dominoes.tables.table import DealResult
from space_dominoes.tournaments.events import Plan

Phase = Literal["signup", "playing", "between", "over"]

_SECONDS_AFTER_AN_OUTAGE = 120


class Entrant(Struct, frozen=True):
    name: str
    token_hash: str
    device: str
    state: Literal["in", "left", "removed"] = "in"
    ready: bool = False
    contribution: str = ""


class Stage(Struct, frozen=True):
    tables: tuple[tuple[int | None, ...], ...]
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

    @property
    def phase(self) -> Phase:
        if not self.stages:
            return "signup"
        if len(self.stages[-1].released) < self.plan.deals:
            return "playing"
        return "over" if len(self.stages) == self.plan.stages else "between"

    @property
    def next_secrets(self) -> tuple[str, ...]:
        return secret_chain(self.secret, self.plan.deals)

    @property
    def commitment(self) -> str | None:
        """To all the deals of the next stage, if there is one."""
        return digest(self.next_secrets[0]) if len(self.stages) < self.plan.stages else None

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
