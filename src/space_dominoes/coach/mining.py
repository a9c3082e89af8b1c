"""Finding puzzles in self-play. The players are fixed bots, so a seed always gives the same puzzles."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from itertools import count
from math import log2
from random import Random

from space_dominoes import Move, Round
from space_dominoes.bots.baselines import TipsBot
from space_dominoes.coach._goal import Goal, Kind, TooLargeError
from space_dominoes.coach.puzzles import Puzzle
from space_dominoes.records.code import round_code
from space_dominoes.rules.move import DRAW

GRADES = 5
GRADE_BITS: dict[Kind, tuple[float, ...]] = {"out": (2, 5, 9, 13, 17), "endgame": (1, 3, 5, 7.5, 10)}
"""The least difficulty of each grade: random moves solve a puzzle of `n` bits once in `2 ** n` tries."""
MAX_ENDGAME_CARDS = 12
PUZZLE_GROUPS = GRADES * len(GRADE_BITS)


def mine(seed: int, each: int) -> Iterator[Puzzle]:
    """`each` puzzles of every kind and grade, as they are found; at most one from a round."""
    found = Counter[tuple[Kind, int]]()
    for number in count():
        for round in _turns_without_stock(Random(f"{seed} {number}")):
            wanted = {kind for kind in GRADE_BITS if _has_room(found, kind, each)}
            puzzle = _puzzle_at(round, wanted)
            if puzzle and found[puzzle.kind, puzzle.grade] < each:
                found[puzzle.kind, puzzle.grade] += 1
                yield puzzle
                break
        if found.total() == each * PUZZLE_GROUPS:
            return


def _has_room(found: Counter[tuple[Kind, int]], kind: Kind, each: int) -> bool:
    return any(found[kind, grade] < each for grade in range(1, GRADES + 1))


def _turns_without_stock(random: Random) -> Iterator[Round]:
    """With no stock there is nothing to draw, so no solution depends on a hidden card.

    The players are `tips`, but draw by choice at a rate that varies, as people do, which makes large hands.
    """
    round, greed = Round.deal(2, int(random.random() * 2**53)), random.random()
    while not round.result:
        if not round.stock_size and not round.linked:
            yield round
        draws = DRAW in round.legal_moves() and random.random() < greed
        round = round.play(DRAW if draws else _tips_move(round))


def _tips_move(round: Round) -> Move:
    return TipsBot().choose(round.view(round.turn))


def _puzzle_at(round: Round, wanted: set[Kind]) -> Puzzle | None:
    try:
        goal = Goal("out", round.turn)
        if not goal.ease(round):
            if "endgame" not in wanted or sum(round.hand_sizes) > MAX_ENDGAME_CARDS:
                return None
            goal = Goal("endgame", round.turn)
        if not (ease := goal.ease(round)):
            return None
    except TooLargeError:
        return None
    grade = bisect(GRADE_BITS[goal.kind], -log2(ease))
    if grade == 0 or (grade > 1 and _tips_solves(goal, round)):
        return None
    return Puzzle(grade, goal.kind, round_code(round))


def _tips_solves(goal: Goal, round: Round) -> bool:
    while goal.ease(round) and not round.result:
        round = round.play(_tips_move(round) if round.turn == goal.seat else goal.best_turn(round)[0])
    return goal.ease(round) > 0
