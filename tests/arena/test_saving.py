"""`arena --save`, and the position that a faulty contestant leaves behind."""

import json
import re
from pathlib import Path
from statistics import fmean

import pytest

from space_dominoes import Record, SpaceDominoesError, View
from space_dominoes.arena.contest import Contest
from space_dominoes.arena.run import run
from space_dominoes.arena.workers import Workers
from tests.support.command import space_dominoes

CONTESTANTS = Path(__file__).with_name("contestants.py")


def saved(folder, deals, *contest, resume=None, **settings):
    card = run(Contest(*contest, **settings), deals, workers=Workers(jobs=1), save=folder, resume=resume)
    return card.result().to_json(), [Record.read(file) for file in sorted(folder.glob("*.sdr"))]


def test_the_files_are_the_games_of_the_report_with_the_worst_loss_first(tmp_path):
    report, records = saved(tmp_path / "new" / "games", 12, "novice", "tips", players=3)
    points = [record.rounds[0].result.points[record.names.index("novice")] for record in records]
    assert (len(points), points) == (36, sorted(points))
    assert fmean(points) == pytest.approx(report["points"]["mean"])
    assert min(tmp_path.glob("new/games/*")).name.startswith(f"01-lost-{-points[0]}-deal-")


def test_a_match_is_one_record_and_namesakes_are_told_apart(tmp_path):
    _, records = saved(tmp_path, 2, "tips", "tips", match=True)
    assert [record.match.over for record in records] == [True] * 4
    assert records[0].names[records[0].match.winners[0]] == "tips (B)"


def test_a_resumed_run_leaves_the_files_of_an_unbroken_one(tmp_path):
    saved(tmp_path / "a", 13, "random", "tips", resume=tmp_path / "run")
    resumed = saved(tmp_path / "a", 25, "random", "tips", resume=tmp_path / "run")
    assert resumed == saved(tmp_path / "b", 25, "random", "tips")


def test_other_files_are_left_alone_and_another_runs_games_are_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    saved(tmp_path, 2, "random", "tips")
    before = sorted(tmp_path.iterdir())
    with pytest.raises(SpaceDominoesError, match="already holds"):
        saved(tmp_path, 2, "novice", "tips")
    with pytest.raises(SpaceDominoesError, match="needs a folder"):
        saved(tmp_path / "notes.txt", 2, "novice", "tips")
    assert (sorted(tmp_path.iterdir()), len(before)) == (before, 5)


@pytest.mark.parametrize("options", [["--match", "--jobs", 1], ["--jobs", 2, "--save", "games"]])
def test_a_fault_leaves_a_file_that_replays_the_position(options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed = space_dominoes("arena", "tips", f"{CONTESTANTS}:FailsLate", *options, TMPDIR=str(tmp_path))
    (file,) = tmp_path.glob("games/*.sdr" if "--save" in options else "*/*.sdr")
    assert failed.returncode == 1
    assert Path(failed.stderr.strip().partition("The position is saved in ")[2]).samefile(file)
    record = Record.read(file)
    view = record.rounds[-1].view(record.names.index("FailsLate"), record.match)
    assert View.from_request(json.loads(file.with_suffix(".json").read_text())) == view
    assert f"at move {len(view.history)} with {' '.join(view.hand)}" in failed.stderr
    assert f"FailsLate is to move, with {' '.join(view.hand)}" in space_dominoes("replay", file).stdout


@pytest.mark.full
def test_review_reads_the_worst_loss_and_keeps_a_bots_name_whole(tmp_path):
    saved(tmp_path, 2, "collector", "tips")
    printed = space_dominoes("review", min(tmp_path.iterdir()), COLUMNS="80").stdout
    assert re.search(r"(?m)^collector +[+-]\d", printed)
