import json
import shutil
from pathlib import Path

import pytest

from space_dominoes import SpaceDominoesError
from space_dominoes.arena.contest import Contest
from space_dominoes.arena.run import run
from space_dominoes.arena.workers import Workers

CONTEST = Contest("tips", "random")


def report(deals, contest=CONTEST, **options):
    return run(contest, deals, workers=Workers(jobs=1), **options).result().to_json()


@pytest.fixture
def saved(tmp_path):
    """A run that was interrupted after 30 of its 55 deals."""

    def interrupt(scorecard):
        if scorecard.deals == 30:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        report(55, resume=tmp_path / "run.jsonl", watch=interrupt)
    return tmp_path / "run.jsonl"


def test_a_resumed_run_plays_only_the_rest_and_ends_as_a_whole_one(saved, monkeypatch):
    whole, play, played = report(55), Contest.play, []
    monkeypatch.setattr(
        Contest, "play", lambda self, deals, *rest: played.extend(deals) or play(self, deals, *rest)
    )
    assert report(55, resume=saved) == whole
    assert played == list(range(30, 55))


def test_a_run_saved_by_release_1_opens_whole(tmp_path, monkeypatch):
    released = Path(__file__).parents[1] / "fixtures" / "arena-format-1.resume"
    contest, saved = Contest("tips", "random", seed=4), Path(shutil.copy(released, tmp_path))
    whole = report(200, contest)
    monkeypatch.setattr(Contest, "play", pytest.fail)
    assert report(200, contest, resume=saved) == whole | {"seats": []}
    heading, *batches = map(json.loads, released.read_text().splitlines())
    assert [*map(json.loads, saved.read_text().splitlines())] == [
        heading | {"draw_by_choice": True},
        *batches,
    ]


def test_a_saved_run_can_be_made_longer_or_read_shorter(saved):
    for deals in (35, 62, 15):
        assert report(deals, resume=saved) == report(deals)


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda text: text[:-40].encode(),
        lambda text: text.rstrip().encode(),
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
    ],
)
def test_a_file_cut_short_or_saved_by_an_editor_resumes(saved, rewrite):
    saved.write_bytes(rewrite(saved.read_text()))
    assert report(50, resume=saved) == report(50, resume=saved) == report(50)


@pytest.mark.parametrize(
    ("rewrite", "cause"),
    [
        (lambda text: text.replace('"seed": 0', '"seed": 4'), "its seed is 4, not 0"),
        (lambda text: text.replace("[[", "[[NaN, 0, 0], [", 1), "damaged at line 2"),
        (lambda text: text.replace("]]\n", "]] "), "damaged at line 2"),
        (lambda _: "My diary\n", "not a saved arena run"),
        (lambda _: "[" * 100_000, "not a saved arena run"),
    ],
)
def test_any_other_file_is_refused_and_left_alone(saved, rewrite, cause):
    saved.write_text(text := rewrite(saved.read_text()))
    with pytest.raises(SpaceDominoesError, match=cause):
        report(50, resume=saved)
    assert saved.read_text() == text


def test_a_file_that_cannot_be_written_is_refused_before_any_play(tmp_path):
    with pytest.raises(SpaceDominoesError, match="Cannot keep the run"):
        report(50, resume=tmp_path / "missing" / "run.jsonl", watch=pytest.fail)
