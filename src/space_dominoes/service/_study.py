"""Records, rounds and puzzles as the study pages draw them. Nothing here waits for compiled code."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise
from typing import Any

from space_dominoes import Record, Round, SpaceDominoesError, bots
from space_dominoes.coach.daily import daily_deal, opening
from space_dominoes.coach.puzzles import Puzzle, daily_puzzle, shipped_puzzles
from space_dominoes.records import bot_levels, origins_of
from space_dominoes.records.code import round_code, round_from_code, rounds_along
from space_dominoes.rules.options import options_of
from space_dominoes.tables.errors import RefusalError
from space_dominoes.tables.position import outcome, position

Json = dict[str, Any]


def record_summary(text: bytes) -> Json:
    record = Record.parse(text)
    if not record.rounds:
        raise SpaceDominoesError("record_empty")
    nobody = (None,) * len(record.names)
    rounds = [
        {
            "number": number,
            "code": round_code(round),
            "result": outcome(round),
            "scores": scores,
            "bot_played": origin.bot_played or nobody,
        }
        for number, round, scores, origin in zip(
            record.numbers, record.rounds, _scores(record), origins_of(record), strict=True
        )
    ]
    return {
        "players": len(record.names),
        "names": record.names,
        "levels": bot_levels(record, bots.NAMES),
        "target": record.match.target if record.match else None,
        "winners": (record.match and record.match.winners) or None,
        "left_out": record.left_out,
        "rounds": rounds,
    }


def _scores(record: Record) -> list[tuple[int, ...] | None]:
    """The match's score after each round."""
    if record.match is None:
        return [None] * len(record.rounds)
    match = replace(record.match, scores=(0,) * record.match.players, played=0, stopped=False)
    scores: list[tuple[int, ...] | None] = []
    for round in record.rounds:
        match = replace(match, dealer=round.dealer).add(round) if round.result else match
        scores.append(match.scores)
    return scores


def round_steps(code: str) -> Json:
    round = round_from_code(code)
    rounds = list(rounds_along(round))
    cards = [None, *(a.stock[0] if b.stock_size < a.stock_size else None for a, b in pairwise(rounds))]
    return {
        "code": code,
        "players": round.players,
        "result": outcome(round),
        "setup": _setup(round),
        "steps": [
            _step(past, None) | {"card": card, "hands": past.hands}
            for past, card in zip(rounds, cards, strict=True)
        ],
    }


def deal_of_the_day(day: date) -> Json:
    deal = daily_deal(day)
    return {"par": deal.par, "par_code": deal.par_code, "setup": _setup(opening(deal.seed))}


def _setup(round: Round) -> Json:
    moves = [move for _, move in round.history]
    return {"deck": round.deck, "dealer": round.dealer, "moves": moves, **options_of(round.rules)}


def _step(round: Round, viewer: int | None) -> Json:
    seat, move = round.history[-1] if round.history else (None, None)
    return {"seat": seat, "move": move, "position": position(round.view(viewer))}


def puzzle_list(day: date) -> Json:
    return {"daily": daily_puzzle(day).id, "puzzles": [*map(_label, shipped_puzzles().values())]}


def _label(puzzle: Puzzle) -> Json:
    return {"id": puzzle.id, "kind": puzzle.kind, "grade": puzzle.grade}


def puzzle_attempt(puzzle_id: str, moves: Sequence[str]) -> Json:
    if (puzzle := shipped_puzzles().get(puzzle_id)) is None:
        raise RefusalError("not_found")
    seat, attempt = puzzle.start.turn, puzzle.attempt(moves)
    return _label(puzzle) | {
        "seat": seat,
        "verdict": attempt.verdict,
        "position": position(attempt.round.view(seat)),
        "hands": attempt.round.hands if puzzle.kind == "endgame" else None,
        "replies": [_step(round, seat) for round in attempt.replies],
        "solution": attempt.solution,
    }
