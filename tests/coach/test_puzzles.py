from collections import Counter
from datetime import date, timedelta
from itertools import islice

import pytest

from space_dominoes import IllegalMoveError, SpaceDominoesError
from space_dominoes.coach.mining import mine
from space_dominoes.coach.puzzles import daily_puzzle, shipped_puzzles

PUZZLES = list(shipped_puzzles().values())


def can_force(round, seat, kind):
    """Plain minimax, which shares nothing with the coach's search."""
    if round.result:
        return round.result.winners == (seat,)
    if round.turn != seat and kind == "out":
        return False
    quantifier = any if round.turn == seat else all
    return quantifier(can_force(round.play(move), seat, kind) for move in round.legal_moves())


def test_over_300_ship_from_easy_to_hard():
    assert len(PUZZLES) >= 300
    assert [puzzle.grade for puzzle in PUZZLES] == sorted(puzzle.grade for puzzle in PUZZLES)
    assert len(Counter((puzzle.kind, puzzle.grade) for puzzle in PUZZLES)) == 10


def test_no_puzzle_depends_on_a_hidden_card():
    for puzzle in PUZZLES:
        round = puzzle.start
        assert round.view(round.turn).unseen == round.hands[1 - round.turn]


def test_the_shipped_puzzles_are_those_of_the_seeded_command():
    assert set(islice(mine(seed=1, each=37), 15)) <= set(PUZZLES)


@pytest.mark.parametrize("every", [25, pytest.param(1, marks=pytest.mark.full)])
def test_following_the_solution_solves_it(every):
    for puzzle in PUZZLES[::every]:
        moves = []
        while (attempt := puzzle.attempt(moves)).verdict == "playing":
            moves += attempt.solution
        assert attempt.verdict == "solved"
        assert attempt.round.result.winners == (puzzle.start.turn,)


def test_every_right_move_is_accepted_and_every_wrong_one_fails():
    solutions = Counter()

    def explore(puzzle, moves, round):
        for move in round.legal_moves():
            attempt = puzzle.attempt([*moves, move])
            assert (attempt.verdict != "failed") == can_force(round.play(move), round.turn, puzzle.kind)
            solutions[puzzle] += attempt.verdict == "solved"
            if attempt.verdict == "playing":
                explore(puzzle, [*moves, move], attempt.round)

    for puzzle in [puzzle for puzzle in PUZZLES if sum(puzzle.start.hand_sizes) <= 6][::5]:
        explore(puzzle, [], puzzle.start)
    assert {puzzle.kind for puzzle in solutions} == {"out", "endgame"}
    assert min(solutions.values()) >= 1
    assert max(solutions.values()) > 1


def test_no_move_is_taken_that_is_illegal_or_comes_after_the_end():
    puzzle = next(puzzle for puzzle in PUZZLES if puzzle.kind == "out")
    with pytest.raises(IllegalMoveError, match="stock is empty"):
        puzzle.attempt(["draw"])
    with pytest.raises(SpaceDominoesError, match="puzzle is over"):
        puzzle.attempt([*puzzle.attempt([]).solution, "pass"])


def test_the_daily_puzzle_does_not_repeat_for_months():
    days = [date(2027, 1, 1) + timedelta(days) for days in range(250)]
    assert len({daily_puzzle(day) for day in days}) == len(days)


def test_the_daily_puzzle_starts_the_week_easy_and_grows_harder():
    for week in range(60):
        monday = date(2027, 1, 4) + timedelta(weeks=week)
        grades = [daily_puzzle(monday + timedelta(days)).grade for days in range(7)]
        assert (grades[0], grades[-1], grades) == (1, 5, sorted(grades))
