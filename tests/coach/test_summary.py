"""How a review opens. `benchmarks/headlines.py` holds what each headline claims."""

from functools import cache

import pytest

from benchmarks.headlines import false_claims
from space_dominoes import Round, bots
from space_dominoes.arena.contest import play_round
from space_dominoes.coach._summary import Findings, summary
from space_dominoes.coach.review import SLIPS, review
from tests.support.rounds import laid_out, played


@cache
def reviewed(level, seed):
    return review(play_round(Round.deal(2, seed), [bots.load(level), bots.load("tips")]))


def headline(points, luck, skill):
    account = {"points": points, "luck": luck, "skill": skill, "rest": points - luck - skill, "decisions": 0}
    chances = [{"step": 0, "seat": 0, "card": None, "luck": luck}]
    figures = {"seats": [account, account], "decisions": [], "chances": chances}
    return summary(figures, Findings({}, set()), 0)["headline"]


@pytest.mark.parametrize(
    ("points", "luck", "skill", "expected"),
    [
        (30, -17, -5, "won.upset"),
        (30, -17, 12, "won.against_cards"),
        (30, 9, -12, "won.against_play"),
        (-20, 6, 2, "lost.upset"),
        (-20, -12, -1, "lost.cards"),
        (-20, -4, -15, "lost.play"),
        (-20, -8, -9, "lost.both"),
        (5, 1, -2, "won.close"),
        (0, 9, 9, "even"),
    ],
)
def test_the_unexplained_rest_is_never_called_luck(points, luck, skill, expected):
    assert headline(points, luck, skill) == expected


def test_a_win_that_was_thrown_away_is_not_blamed_on_the_cards():
    start = played(laid_out("123 233 333 033 003 000 001", "", starter="012"), "L-000")
    tables = ([bots.load("random", seed), bots.load("expert")] for seed in range(20))
    lost = next(r for table in tables if (r := play_round(start, table)).result.points[0] < 0)
    mine, theirs = review(lost)["summaries"]
    assert (mine["headline"], theirs["headline"]) == ("lost.thrown", "won.gift")
    assert mine["turning_point"] == theirs["turning_point"]
    assert (mine["turning_point"]["kind"], mine["turning_point"]["seat"]) == ("thrown", 0)
    assert 0 in next(lesson["steps"] for lesson in mine["lessons"] if lesson["topic"] == "go_out")


@pytest.mark.parametrize("seed", range(3))
def test_a_habit_is_one_lesson_and_every_slip_is_in_one(seed):
    found = reviewed("novice", seed)
    own = {each["step"]: each for each in found["decisions"] if each["seat"] == 0}
    opening = found["summaries"][0]
    lessons = {lesson["topic"]: lesson["steps"] for lesson in opening["lessons"]}
    slips = [step for step, each in own.items() if each["verdict"] in SLIPS]
    assert sorted(step for steps in lessons.values() for step in steps) == slips
    assert sorted(lessons["draw"]) == [step for step in slips if own[step]["best"] == ("draw",)]
    assert opening["good_move"] is None or own[opening["good_move"]["step"]]["verdict"] not in SLIPS
    assert [false_claims(found, seat) for seat in range(2)] == [[], []]


def test_better_play_earns_a_better_grade():
    novice, master = (
        [reviewed(level, seed)["summaries"][0]["grade"] for seed in range(3)]
        for level in ("novice", "master")
    )
    assert max(novice) < min(master)
