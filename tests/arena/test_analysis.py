"""The Python calls behind `arena`, `league` and `review`."""

import json
from statistics import fmean

import pytest

from space_dominoes import Card, Move, Record, Round, Rules, SpaceDominoesError, analysis, bots
from space_dominoes.arena.contest import play_round
from space_dominoes.coach.review import review
from tests.support.command import space_dominoes

STUDENT = "class MyBot:\n    def choose(self, view):\n        return view.legal_moves()[0]\n"
SCRIPT = """import json, sys
for line in sys.stdin:
    print(json.dumps({"move": json.loads(line)["legal"][0]}))
"""


def test_the_command_prints_what_the_call_returns():
    rules = Rules(10, draw_by_choice=False)
    result = analysis.compare("tips", "random", players=3, deals=10, rules=rules, match=True, jobs=1)
    options = [
        "--players",
        3,
        "--deals",
        10,
        "--hand-limit",
        10,
        "--no-draw-by-choice",
        "--match",
        "--jobs",
        1,
    ]
    assert (
        json.loads(space_dominoes("arena", "tips", "random", *options, "--json").stdout) == result.to_json()
    )
    assert (result.rules, result.to_json()["matches"]) == (rules, 30)


def test_each_seats_result_is_the_mean_of_its_games(tmp_path):
    result = analysis.compare("novice", "tips", players=3, deals=12, jobs=1, save=str(tmp_path))
    for each in result.seats:
        games = [Record.read(file).rounds[0].result for file in tmp_path.glob(f"*-seat-{each.seat}.sdr")]
        assert each.deals == len(games) == 12
        assert each.points.mean == pytest.approx(fmean(game.points[each.seat] for game in games))
        wins = [(each.seat in game.winners) / len(game.winners) for game in games]
        assert each.win_rate.mean == pytest.approx(fmean(wins))
    assert [each.seat for each in result.seats] == [0, 1, 2]


def test_a_bot_may_be_an_object():
    by_object = analysis.compare(bots.load("tips"), "random", deals=20)
    assert (by_object.a, by_object.points) == (
        "TipsBot",
        analysis.compare("tips", "random", deals=20, jobs=1).points,
    )


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: analysis.compare(type(bots.load("tips")), "tips"), "not_a_contestant"),
        (lambda: analysis.compare("tips", None), "not_a_contestant"),
        (lambda: analysis.compare("tips", "tips", rules=12), "not_rules"),
        (lambda: analysis.compare("tips", "tips", jobs=0), "out_of_range"),
        (lambda: analysis.rank(["tips", "random"], timeout=0), "not_positive"),
        (lambda: analysis.review(Round.deal(seed=1).view(0)), "not_a_finished_round"),
    ],
)
def test_bad_arguments_are_named(call, code):
    with pytest.raises(SpaceDominoesError) as refused:
        call()
    assert refused.value.code == code


def test_a_league_saves_each_pairs_games_under_the_students_names(tmp_path):
    for student in ("ana", "luis"):
        (tmp_path / f"{student}.py").write_text(STUDENT)
    entered, games = [f"{tmp_path}/*.py:MyBot", "tips"], tmp_path / "games"
    assert len(analysis.rank(entered, deals=2, jobs=1, save=games).standings) == 3
    assert [folder.name for folder in sorted(games.iterdir())] == [
        "1-MyBot-ana-vs-MyBot-luis",
        "2-MyBot-ana-vs-tips",
        "3-MyBot-luis-vs-tips",
    ]
    records = [*map(Record.read, games.glob("2-*/*.sdr"))]
    assert [sorted(record.names) for record in records] == [["MyBot (ana)", "tips"]] * 4
    with pytest.raises(SpaceDominoesError, match="already holds"):
        analysis.rank(["tips", "random"], deals=2, jobs=1, save=games)


def test_scripts_enter_by_a_pattern_and_one_entered_as_a_class_is_told_so(tmp_path):
    (tmp_path / "eva.py").write_text(SCRIPT)
    ranking = analysis.rank([f"{tmp_path}/*.py", f"{tmp_path}/*.py:MyBot", "tips"], deals=2, jobs=1)
    assert {each.name for each in ranking.standings} == {f"{tmp_path}/eva.py", "tips"}
    assert "eva.py has no class MyBot" in str(ranking.broken[f"{tmp_path}/eva.py:MyBot"])


def test_a_typed_review_holds_all_of_the_coachs():
    round = play_round(Round.deal(3, seed=2), [bots.load("random")] * 3)
    typed = analysis.review(round)
    assert typed.to_json() == json.loads(json.dumps(review(round)))
    assert len(typed.mistakes) == sum(seat.mistakes for seat in typed.seats) > 0
    assert (type(typed.mistakes[0].best[0]), type(typed.chances[-1].card)) == (Move, Card)
    assert typed.mistakes[0].reasons[0].message("es").endswith(".")


@pytest.mark.full
def test_review_finds_a_players_costliest_mistakes_in_a_folder(tmp_path):
    analysis.compare("random", "tips", players=3, deals=2, jobs=1, save=tmp_path)
    costs = []
    for file in tmp_path.iterdir():
        record = Record.read(file)
        mistakes = analysis.review(record.rounds[0]).mistakes
        costs += [(each.given_up, file) for each in mistakes if record.names[each.seat] == "random"]
    printed = space_dominoes("review", tmp_path, "--player", "RANDOM", "--worst", 2, "--lang", "en").stdout
    cost, file = max(costs)
    assert printed.startswith(f"{file}, round 1\nMove ")
    assert f"gave up {cost:.1f}" in printed.splitlines()[2]
    assert (printed.count("Better:"), "tips:" in printed, "points in" in printed) == (2, False, True)
    assert (
        "The players are: random, tips"
        in space_dominoes("review", tmp_path, "--player", "Ana", "--lang", "en").stderr
    )
