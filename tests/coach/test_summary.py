"""The headline, the stars, the lessons and the mistakes of a review agree about a player's own play."""

from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from space_dominoes import Round, bots
from space_dominoes.arena.contest import play_round
from space_dominoes.coach.review import SLIPS, review
from space_dominoes.records.code import round_from_code, rounds_along
from space_dominoes.words import LANGUAGES, say
from tests.support.command import space_dominoes
from tests.support.rounds import laid_out, played

PLAYERS = [name for name in bots.NAMES if name != "master"]


def reviewed_at_random(seed):
    random = Random(seed)
    table = [bots.load(random.choice(PLAYERS), seed) for _ in range(random.choice((2, 2, 2, 3, 4, 5)))]
    round = play_round(Round.deal(len(table), seed), table)
    return round, review(round)


def check_seat(round, found, seat):
    account, opening = found["seats"][seat], found["summaries"][seat]
    own = {each["step"]: each for each in found["decisions"] if each["seat"] == seat}
    costs = {step: each["given_up"] for step, each in own.items() if each["verdict"] in SLIPS}
    result, play = opening["headline"].split(".")

    assert (account["decisions"], account["mistakes"]) == (len(own), len(costs))
    assert account["given_up"] == pytest.approx(sum(costs.values()))
    assert result == ("even", "won", "lost")[(account["points"] > 0) - (account["points"] < 0)]
    assert (play == "forced") == (not own) == (opening["grade"] is None)
    assert (play == "flawless") == (bool(own) and not costs) == (opening["grade"] == 5)
    if any(each["verdict"] == "blunder" for each in own.values()):
        assert opening["grade"] <= 3

    lessons = opening["lessons"]
    assert sorted(step for lesson in lessons for step in lesson["steps"]) == list(costs)
    assert all(one["given_up"] >= other["given_up"] for one, other in pairwise(lessons))
    rounds = list(rounds_along(round))
    for lesson in lessons:
        assert lesson["given_up"] == pytest.approx(sum(costs[step] for step in lesson["steps"]))
        assert costs[lesson["steps"][0]] == max(costs[step] for step in lesson["steps"])
        for step in lesson["steps"]:
            check_topic(lesson["topic"], rounds[step], own[step])

    turn, good = opening["turning_point"], opening["good_move"]
    assert (turn is None) == (not costs)
    assert (play == "thrown") == (turn is not None and turn["kind"] == "thrown")
    if turn:
        assert (turn["seat"], -turn["points"]) == (seat, costs[turn["step"]])
    if play == "thrown":
        assert result == "lost"
        assert {why["code"] for why in own[turn["step"]]["reasons"]} & {"coach.goes_out", "coach.wins"}
    if play == "mistakes":
        assert -turn["points"] == max(costs.values())
    assert good["step"] in own.keys() - costs.keys() if good else len(own) == len(costs)

    # The chart shows a solved value as a whole number. No win that it shows can be lost without a mistake.
    was_winning = any(isinstance(row[seat], int) and row[seat] > 0 for row in found["expected"][:-1])
    if was_winning and result == "lost":
        assert play == "thrown"

    keys = [f"review.headline.{play}", *(f"review.lesson.{lesson['topic']}" for lesson in lessons)]
    assert all(say(key, language, count=2, points=2) for key in keys for language in LANGUAGES)


def check_topic(topic, before, mistake):
    """What a lesson tells the player to do is what the better turn did."""
    laid, should_lay = (sum(bool(move.card) for move in mistake[turn]) for turn in ("played", "best"))
    assert (topic == "draw") == (mistake["best"] == ("draw",))
    assert (topic == "go_out") == (should_lay == before.hand_sizes[before.turn])
    assert {
        "overdraw": mistake["played"] == ("draw",),
        "endgame": before.stock_size == 0,
        "run": should_lay > laid,
        "hold": should_lay < laid,
        "ends": should_lay == laid
        and played(before, mistake["best"]).ends != played(before, mistake["played"]).ends,
    }.get(topic, True)


@pytest.mark.full
@pytest.mark.timeout(2400)
def test_no_part_of_a_review_contradicts_another():
    """Each seat of a round has a review of its own."""
    seed, graded = 0, []
    while len(graded) < 1000:
        round, found = reviewed_at_random(seed := seed + 1)
        for seat, opening in enumerate(found["summaries"]):
            check_seat(round, found, seat)
            graded.append((found["seats"][seat]["given_up"], opening["grade"]))
    stars = [grade for _, grade in sorted(each for each in graded if each[1])]
    assert stars == sorted(stars, reverse=True)
    assert len(set(stars)) >= 4


@pytest.mark.parametrize(
    ("code", "headline", "most_stars"),
    [
        ("120ej9cqbdsgvu1i584z3a2DCw0nAtkhyrpfmB67olex4118315201043010001000030", "lost.mistakes", 2),
        ("120eoCBtp4ey9ub2dmqkwlnch76gvj10iDfA35xr8sza462142412412030000120031100", "lost.mistakes", 2),
        ("150e4ieBfqdhCbD79lj3n0yAskc8x26wzu1rv5opgamt42052303304120313621", "lost.flawless", 5),
    ],
    ids=["no sound decision", "a rival who played worse", "another seat's good hand"],
)
def test_the_opening_speaks_only_of_the_players_own_play(code, headline, most_stars):
    found = review(round := round_from_code(code))
    for seat in range(round.players):
        check_seat(round, found, seat)
    assert found["summaries"][0]["headline"] == headline
    assert found["summaries"][0]["grade"] <= most_stars


def test_the_chart_shows_no_sure_win_that_the_verdicts_missed():
    """Here the solver can reach back to hands that are too large for a decision to be solved."""
    code = "120evz9jyqfb0Akli5Btgsormhdn78Cwu312ex6ac4pD6888a6"
    code += "533847899566bc9abcddcc05b47254020113005320200212010"
    found = review(round := round_from_code(code))
    check_seat(round, found, 1)


@pytest.mark.full
def test_the_manual_shows_what_the_command_prints():
    root = Path(__file__).parents[2]
    manual = (root / "docs/programmers/coach.md").read_text(encoding="utf-8")
    shown = manual.partition("$ space-dominoes review examples/match.sdr\n")[2].partition("…")[0]
    assert "gave up" in shown
    assert space_dominoes("review", root / "examples/match.sdr", "--lang", "en").stdout.startswith(shown)


def test_a_win_that_was_thrown_away_is_told_to_the_loser_alone():
    start = played(laid_out("123 233 333 033 003 000 001", "", starter="012"), "L-000")
    tables = ([bots.load("random", seed), bots.load("expert")] for seed in range(20))
    lost = next(r for table in tables if (r := play_round(start, table)).result.points[0] < 0)
    mine, theirs = review(lost)["summaries"]
    assert (mine["headline"], mine["turning_point"]["kind"]) == ("lost.thrown", "thrown")
    assert theirs["headline"] in ("won.flawless", "won.mistakes")
    assert 0 in next(lesson["steps"] for lesson in mine["lessons"] if lesson["topic"] == "go_out")


@pytest.mark.full
def test_better_play_earns_a_better_grade():
    def grade(level, seed):
        round = play_round(Round.deal(2, seed), [bots.load(level), bots.load("tips")])
        return review(round)["summaries"][0]["grade"]

    novice, master = ([grade(level, seed) for seed in range(3)] for level in ("novice", "master"))
    assert max(novice) < min(master)
