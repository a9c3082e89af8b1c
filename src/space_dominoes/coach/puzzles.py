"""The puzzles that ship, and judging a try at one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from hashlib import sha256
from typing import Literal, NamedTuple, cast

from space_dominoes import Move, Round, SpaceDominoesError
from space_dominoes.coach._goal import Goal, Kind
from space_dominoes.coach.shipped import PUZZLES
from space_dominoes.records.code import round_from_code

DAILY_GRADES = (1, 2, 2, 3, 3, 4, 5)
"""From Monday to Sunday."""


class Attempt(NamedTuple):
    verdict: Literal["playing", "solved", "failed"]
    round: Round
    replies: tuple[Round, ...]
    """The round after the player's last move, and after each move of the answer."""
    solution: tuple[Move, ...]
    """A right turn from here or, after a failure, from before the wrong move."""


@dataclass(frozen=True)
class Puzzle:
    grade: int
    kind: Kind
    code: str

    @property
    def id(self) -> str:
        """Follows from the puzzle itself, so a device's progress outlives a new set of puzzles."""
        return sha256(f"{self.kind} {self.code}".encode()).hexdigest()[:8]

    @property
    def start(self) -> Round:
        return round_from_code(self.code)

    def attempt(self, moves: Sequence[str]) -> Attempt:
        """Play the player's own moves, with the opponent's answers between them."""
        start = self.start
        goal = Goal(self.kind, start.turn)
        attempt = Attempt("playing", start, (), goal.best_turn(start))
        for move in moves:
            if attempt.verdict != "playing":
                raise SpaceDominoesError("puzzle_over")
            attempt = _after(goal, attempt, move)
        return attempt


def _after(goal: Goal, attempt: Attempt, move: str) -> Attempt:
    rounds = [attempt.round.play(move)]
    right = goal.ease(rounds[0]) > 0
    if goal.kind == "endgame" and rounds[0].turn != goal.seat:
        for reply in goal.best_turn(rounds[0]):
            rounds.append(rounds[-1].play(reply))
    round = rounds[-1]
    if not right:
        return Attempt("failed", round, tuple(rounds), attempt.solution)
    return Attempt("solved" if round.result else "playing", round, tuple(rounds), goal.best_turn(round))


def puzzles_text(puzzles: Iterable[Puzzle]) -> str:
    return "".join(f"{puzzle.grade} {puzzle.kind} {puzzle.code}\n" for puzzle in puzzles)


@cache
def shipped_puzzles() -> dict[str, Puzzle]:
    """By id, from easy to hard."""
    lines = map(str.split, PUZZLES.read_text(encoding="ascii").splitlines())
    puzzles = [Puzzle(int(grade), cast(Kind, kind), code) for grade, kind, code in lines]
    return {puzzle.id: puzzle for puzzle in puzzles}


def daily_puzzle(day: date) -> Puzzle:
    """The same for everyone, and not repeated until all of its grade have had their day."""
    weeks, weekday = divmod(day.toordinal() - 1, len(DAILY_GRADES))  # the first day of all was a Monday
    grade = DAILY_GRADES[weekday]
    earlier = weeks * DAILY_GRADES.count(grade) + DAILY_GRADES[:weekday].count(grade)
    ids = sorted(id for id, puzzle in shipped_puzzles().items() if puzzle.grade == grade)
    return shipped_puzzles()[ids[earlier % len(ids)]]
