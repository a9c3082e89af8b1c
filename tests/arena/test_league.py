import json
from pathlib import Path
from statistics import fmean

import pytest

from space_dominoes import Record, SpaceDominoesError, bots
from space_dominoes.arena.contest import Contest
from space_dominoes.arena.league import League
from space_dominoes.arena.run import run
from space_dominoes.arena.workers import Workers
from tests.support.command import space_dominoes

CONTESTANTS = Path(__file__).with_name("contestants.py")
ONE_CORE = Workers(jobs=1)


def ranking(*specs, deals=15, **settings):
    league = League(specs, **settings)
    league.play(deals, ONE_CORE)
    return [each.to_json() for each in league.ranking().standings]


@pytest.mark.parametrize("players", [2, 3])
def test_each_cell_is_the_arenas_result_and_a_bots_points_are_its_mean(players):
    rows = ranking("random", "tips", "novice", players=players, seed=3)
    assert [row["name"] for row in rows] == ["tips", "novice", "random"]
    for row in rows:
        for other, points in row["against"].items():
            alone = run(Contest(row["name"], other, players, seed=3), 15, workers=ONE_CORE)
            assert points == pytest.approx(alone.result().to_json()["points"])
        assert row["points"]["mean"] == pytest.approx(fmean(each["mean"] for each in row["against"].values()))
        assert row["points"]["low"] < row["points"]["mean"] < row["points"]["high"]


def test_broken_bots_are_left_out_and_the_rest_are_ranked_as_if_they_had_never_entered(tmp_path):
    entered = ["tips", f"{CONTESTANTS}:FailsLate", "random", "exprt", "novice"]
    shown = space_dominoes("league", *entered, "--deals", 15, "--jobs", 2, "--json", TMPDIR=str(tmp_path))
    report = json.loads(shown.stdout)
    assert (shown.returncode, report["ranking"]) == (0, ranking("tips", "random", "novice"))
    assert [broken["name"] for broken in report["broken"]] == entered[1::2]
    assert "FailsLate" in Record.read(report["broken"][0]["error"].partition("saved in ")[2]).names


def test_one_bot_meets_every_level_unless_it_is_broken():
    assert League(["hasty"]).names == ["hasty", *bots.LEVELS]
    assert sorted(League(["Tips"]).names) == sorted(bots.LEVELS)
    shown = space_dominoes("league", "exprt", "--jobs", 1)
    assert (shown.returncode, shown.stdout.startswith("Left out: 'exprt' is not a level")) == (1, True)


def test_a_pattern_enters_a_whole_class(tmp_path):
    for name in ("luis", "ana"):
        (tmp_path / f"{name}.py").touch()
    assert League([f"{tmp_path}/*.py:Bot"]).names == [f"{tmp_path}/{name}.py:Bot" for name in ("ana", "luis")]
    for specs, cause in (([f"{tmp_path}/x*.py:Bot"], "No file matches"), (["tips", "TIPS"], "twice")):
        with pytest.raises(SpaceDominoesError, match=cause):
            League(specs)


def test_the_command_prints_a_cross_table():
    lines = space_dominoes("league", "random", "tips", "--deals", 10, "--lang", "es").stdout.splitlines()
    mean = ranking("random", "tips", deals=10)[0]["points"]["mean"]
    assert lines[2].split() == ["Puntos", "1", "2"]
    assert lines[3].split()[:3] + lines[3].split()[-2:] == ["1", "tips", f"{mean:+.2f}", "-", f"{mean:+.1f}"]
