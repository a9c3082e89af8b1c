"""A tournament as its callers see it. Nothing here comes from a deal that is not released."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from space_dominoes.rules.board import MAX_PLAYERS, MIN_PLAYERS
from space_dominoes.rules.shuffle import first_dealer
from space_dominoes.tables.commands import STAND_IN_LEVEL
from space_dominoes.tables.errors import RefusalError
from space_dominoes.tables.position import Proof, proof_view
from space_dominoes.tournaments.scoring import deal_scores
from space_dominoes.tournaments.tournament import Phase, Tournament

_BRIEF_ROWS = 20


class StandingView(TypedDict):
    entrant: int
    name: str
    rank: int
    score: float
    by_stage: Sequence[float]
    deals: int
    bot_deals: int
    missed_deals: int
    ready: bool
    left: bool


class Pairing(TypedDict):
    """A table. For a bot, its entrant is null and its name is its level."""

    id: str
    number: int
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
    listed: int
    """How many entrants the whole standings have."""
    present: int
    """How many of them have not left."""
    standings: Sequence[StandingView]
    pairings: Sequence[Pairing]


class Removed(TypedDict):
    entrant: int
    name: str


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
    tables_playing: int
    removed: Sequence[Removed]
    """Only the organiser is told."""
    seconds_left: float | None
    table: NotRequired[OwnTable]


class PlayedTable(Pairing):
    dealer: int
    points: Sequence[int]
    scores: Sequence[int]
    by_bot: Sequence[bool]
    absent: Sequence[int]


class DealView(TypedDict):
    stage: int
    deal: int
    dealer: int
    deck: Sequence[str]
    proof: Proof
    tables: Sequence[PlayedTable]


def common_view(tournament: Tournament) -> Common:
    plan, stages, standings = tournament.plan, tournament.stages, standings_view(tournament)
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
        "listed": len(standings),
        "present": sum(not row["left"] for row in standings),
        "standings": standings,
        "pairings": _pairings(tournament, len(stages)) if stages else [],
    }


def briefly(view: TournamentView) -> TournamentView:
    """The leaders, and the caller's own row and table. Its size does not grow with the field."""
    me = view["entrant"]
    rows = [row for nth, row in enumerate(view["standings"]) if nth < _BRIEF_ROWS or row["entrant"] == me]
    tables = [
        nth
        for nth, pairing in enumerate(view["pairings"])
        if nth < _BRIEF_ROWS // 2 or (me is not None and me in pairing["entrants"])
    ]
    brief = view.copy()
    brief["standings"] = rows
    brief["pairings"] = [view["pairings"][nth] for nth in tables]
    brief["finished"] = [view["finished"][nth] for nth in tables]
    return brief


def standings_view(tournament: Tournament) -> list[StandingView]:
    rows: list[StandingView] = []
    for place, number in enumerate(tournament.ranking, 1):
        entrant, total = tournament.entrants[number], tournament.totals[number]
        rows.append(
            {
                "entrant": number,
                "name": entrant.name,
                "rank": rows[-1]["rank"] if rows and rows[-1]["score"] == total.score else place,
                "score": total.score,
                "by_stage": total.by_stage,
                "deals": total.deals,
                "bot_deals": total.bot_deals,
                "missed_deals": total.missed,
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
    dealers = {size: first_dealer(proof.key, size) for size in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
    tables = zip(_pairings(tournament, stage), results, deal_scores(results), strict=True)
    return {
        "stage": stage,
        "deal": deal,
        "dealer": dealers[tournament.plan.players],
        "deck": proof.deck,
        "proof": proof_view(proof),
        "tables": [
            {
                **pairing,
                "dealer": dealers[len(result.points)],
                "points": result.points,
                "scores": scores,
                "by_bot": result.by_bot,
                "absent": result.absent,
            }
            for pairing, result, scores in tables
            if result
        ],
    }


def _pairings(tournament: Tournament, stage: int) -> list[Pairing]:
    paired = tournament.stages[stage - 1]
    return [
        {
            "id": table_id,
            "number": number,
            "entrants": table,
            "names": [STAND_IN_LEVEL if each is None else tournament.entrants[each].name for each in table],
        }
        for number, (table_id, table) in enumerate(zip(paired.table_ids, paired.tables, strict=True), 1)
    ]
