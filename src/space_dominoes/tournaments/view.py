"""A tournament as its callers see it. Nothing here comes from a deal that is not released."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from space_dominoes.rules.shuffle import first_dealer
from space_dominoes.tables.commands import STAND_IN_LEVEL
from space_dominoes.tables.errors import RefusalError
from space_dominoes.tables.position import Proof, proof_view
from space_dominoes.tournaments.scoring import deal_scores, standings
from space_dominoes.tournaments.tournament import Phase, Tournament


class StandingView(TypedDict):
    entrant: int
    name: str
    rank: int
    score: float
    by_stage: Sequence[float]
    deals: int
    bot_deals: int
    ready: bool
    left: bool


class Pairing(TypedDict):
    """A table. For a bot, its entrant is null and its name is its level."""

    id: str
    entrants: Sequence[int | None]
    names: Sequence[str]


class Common(TypedDict):
    """The same for every caller."""

    version: int
    title: str
    players: int
    stages: int
    deals: int
    turn_seconds: int
    stage_minutes: int | None
    phase: Phase
    stage: int
    released: int
    closed: bool
    commitment: str | None
    standings: Sequence[StandingView]
    pairings: Sequence[Pairing]


class OwnTable(TypedDict):
    id: str
    token: str


class TournamentView(Common):
    id: str
    organiser: bool
    entrant: int | None
    contribution: str | None
    finished: Sequence[int]
    """By table, how many of the stage's deals it has played."""
    seconds_left: float | None
    table: NotRequired[OwnTable]


class PlayedTable(Pairing):
    points: Sequence[int]
    scores: Sequence[float]
    by_bot: Sequence[bool]


class DealView(TypedDict):
    stage: int
    deal: int
    dealer: int
    deck: Sequence[str]
    proof: Proof
    tables: Sequence[PlayedTable]


def common_view(tournament: Tournament) -> Common:
    plan, stages = tournament.plan, tournament.stages
    return {
        "version": tournament.version,
        "title": plan.title,
        "players": plan.players,
        "stages": plan.stages,
        "deals": plan.deals,
        "turn_seconds": plan.turn_seconds,
        "stage_minutes": plan.stage_minutes,
        "phase": tournament.phase,
        "stage": len(stages),
        "released": len(stages[-1].released) if stages else 0,
        "closed": bool(stages) and stages[-1].closed,
        "commitment": tournament.commitment,
        "standings": standings_view(tournament),
        "pairings": _pairings(tournament, len(stages)) if stages else [],
    }


def standings_view(tournament: Tournament) -> list[StandingView]:
    rows: list[StandingView] = []
    for place, standing in enumerate(standings(tournament), 1):
        entrant, score = tournament.entrants[standing.entrant], float(standing.score)
        rows.append(
            {
                "entrant": standing.entrant,
                "name": entrant.name,
                "rank": rows[-1]["rank"] if rows and rows[-1]["score"] == score else place,
                "score": score,
                "by_stage": [*map(float, standing.by_stage)],
                "deals": standing.deals,
                "bot_deals": standing.bot_deals,
                "ready": entrant.ready,
                "left": entrant.state == "left",
            }
        )
    return rows


def deal_view(tournament: Tournament, stage: int, deal: int) -> DealView:
    if stage > len(tournament.stages) or deal > tournament.plan.deals:
        raise RefusalError("no_such_round")
    if deal > len(tournament.stages[stage - 1].released):
        raise RefusalError("not_released")
    proof, results = tournament.stages[stage - 1].proof(deal), tournament.stages[stage - 1].released[deal - 1]
    tables = zip(_pairings(tournament, stage), results, deal_scores(results), strict=True)
    return {
        "stage": stage,
        "deal": deal,
        "dealer": first_dealer(proof.key, tournament.plan.players),
        "deck": proof.deck,
        "proof": proof_view(proof),
        "tables": [
            {**pairing, "points": result.points, "scores": [*map(float, scores)], "by_bot": result.by_bot}
            for pairing, result, scores in tables
            if result
        ],
    }


def _pairings(tournament: Tournament, stage: int) -> list[Pairing]:
    paired = tournament.stages[stage - 1]
    return [
        {
            "id": table_id,
            "entrants": table,
            "names": [STAND_IN_LEVEL if each is None else tournament.entrants[each].name for each in table],
        }
        for table_id, table in zip(paired.table_ids, paired.tables, strict=True)
    ]
