import json
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from space_dominoes import Rules, SpaceDominoesError
from space_dominoes.arena import _program
from space_dominoes.arena.contest import Contest
from space_dominoes.arena.contestants import Contestant
from space_dominoes.arena.run import run
from space_dominoes.arena.workers import Workers
from tests.support.command import COMMAND, space_dominoes

CONTESTANTS = Path(__file__).with_name("contestants.py")
ONE_CORE = Workers(jobs=1)


def report(*contest, deals=20, gain=None, workers=ONE_CORE, **settings):
    return run(Contest(*contest, **settings), deals, gain=gain, workers=workers).result().to_json()


def python(script):
    return shlex.join([sys.executable, "-c", script])


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_bot_against_itself_breaks_even_exactly(players):
    result = report("random", "random", players)
    assert result["rounds"] == 20 * players
    assert result["points"] == {"mean": 0, "low": 0, "high": 0}
    assert result["win_rate"]["mean"] == pytest.approx(1 / players)


def test_tips_beats_random_by_the_known_margin_from_either_side():
    result, reverse = report("tips", "random", deals=300), report("random", "tips", deals=300)
    assert 16 < result["points"]["low"] < 17.7 < result["points"]["high"] < 20
    assert reverse["points"]["mean"] == pytest.approx(-result["points"]["mean"])
    assert reverse["win_rate"]["mean"] == pytest.approx(1 - result["win_rate"]["mean"])


def test_the_seed_and_the_hand_limit_change_the_result():
    settings = [{}, {"seed": 1}, {"rules": Rules(8)}]
    assert len({report("tips", "random", **each)["points"]["mean"] for each in settings}) == 3


def test_a_level_a_class_and_a_command_are_the_same_contestant():
    specs = ["Tips", "space_dominoes.bots.baselines:TipsBot", shlex.join([*COMMAND, "bot", "tips"])]
    level, by_class, command = (report(spec, "random", 3)["points"] for spec in specs)
    assert level == by_class == command


@pytest.mark.full
def test_taking_luck_out_narrows_the_interval_around_the_same_gap():
    result = report("expert", "tips", deals=60, luck=True)
    assert result["points"]["low"] < result["corrected"]["mean"] < result["points"]["high"]
    assert result["corrected"]["deals_needed"] < 0.95


def test_matches_go_to_50_and_bots_are_told_the_score():
    result = report("tips", "random", match=True)
    assert (result["matches"], result["points"]["low"] > 40, result["win_rate"]["mean"] > 0.9) == (
        40,
        True,
        True,
    )
    with pytest.raises(SpaceDominoesError, match="playing to 50"):
        report(f"{CONTESTANTS}:FailsInAMatch", "random", match=True)


@pytest.mark.parametrize(
    ("a", "b", "match", "verdict"),
    [
        ("tips", "random", False, "stronger"),
        ("tips", "tips", False, "not_stronger"),
        ("random", "tips", True, "not_stronger"),
    ],
)
def test_the_sequential_test_stops_early(a, b, match, verdict):
    result = report(a, b, deals=10_000, gain=2, match=match)
    assert (result["sprt"]["verdict"], result["deals"]) == (verdict, 100)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        (
            f"{CONTESTANTS}:Raises",
            r"failed: ZeroDivisionError: division by zero \(.*contestants.py, line \d+\)",
        ),
        (f"{CONTESTANTS}:Exits", "crashed: it exited with status 3"),
        (f"{CONTESTANTS}:Passes", "illegal move, 'pass'. You cannot pass"),
        (f"{CONTESTANTS}:Forgets", "'None' is not a move"),
        (f"{CONTESTANTS}:Missing", "has no class Missing"),
        (str(CONTESTANTS), "name that too, as in .*contestants.py:MyBot"),
        ("no_such_module:Bot", "No module named"),
        (python("print('\\x1b[2Jhello')"), r"answered '\\x1b\[2Jhello'"),
        (python("while True: print(end='[' * 9999)"), "not a line of JSON"),
        (python("print('{\"move\": [1]}')"), "is not a move"),
        ("exprt", "is not a level .*expert"),
        ("python 'unclosed", "No closing quotation"),
    ],
)
def test_a_faulty_contestant_is_reported_by_name(spec, cause):
    with pytest.raises(SpaceDominoesError, match=cause) as caught:
        report("tips", spec)
    assert repr(spec) in str(caught.value)
    assert "'tips'" not in str(caught.value)


def test_a_hung_contestant_is_reported_and_ended(capfd):
    with pytest.raises(SpaceDominoesError, match="Hangs' hung: no answer in 2 s"):
        report(f"{CONTESTANTS}:Hangs", "tips", workers=Workers(jobs=1, timeout=2))
    assert not psutil.pid_exists(int(capfd.readouterr().err))


def test_compiling_is_not_taken_for_hanging():
    assert (
        report(f"{CONTESTANTS}:Compiles", "tips", deals=2, workers=Workers(jobs=1, timeout=1))["deals"] == 2
    )


def test_a_command_that_never_starts_to_answer_is_ended_with_its_children(monkeypatch):
    """The child holds the pipe, so this returns only if the child is ended too."""
    monkeypatch.setattr(_program, "START_SECONDS", 0)
    with pytest.raises(SpaceDominoesError, match="hung"):
        report("sh -c 'sleep 1000; true'", "tips", workers=Workers(jobs=1, timeout=0.3))


def test_a_beginners_script_needs_no_flush_and_no_interpreter(tmp_path):
    script = tmp_path / "first.py"
    script.write_text(
        "import json, sys\nfor line in sys.stdin:\n"
        "    print('\\r\\n' + json.dumps({'move': json.loads(line)['legal'][0].lower(), 'note': 1}))\n"
    )
    assert report(str(script), "random")["deals"] == 20


def script_that_plays(file, choice):
    answer = f"json.dumps({{'move': json.loads(line)['legal'][{choice}]}})"
    file.write_text(f"#!{sys.executable}\nimport json, sys\nfor line in sys.stdin:\n    print({answer})\n")
    file.chmod(0o755)


def test_a_file_of_the_whole_name_wins_over_a_command_with_arguments(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    for name, choice in {"bot": 0, "bot 2": -1, "ana's bot.py": -1}.items():
        script_that_plays(tmp_path / name, choice)
    first, last = (report(spec, "tips", deals=4)["points"] for spec in ("./bot", "'./bot 2'"))
    assert first != last
    for spec, points in {"./bot 2": last, "~/bot 2": last, "ana's bot.py": last, "~/bot 3": first}.items():
        assert report(spec, "tips", deals=4)["points"] == points


@pytest.mark.parametrize("name", ["my-bot.py", "bot v1.2.py", "random.py"])
def test_a_class_in_a_file_of_any_name(name, tmp_path):
    (tmp_path / name).write_text("from space_dominoes.bots.baselines import TipsBot as Bot\n")
    assert report(f"{tmp_path / name}:Bot", "tips", deals=4)["points"]["mean"] == 0


@pytest.mark.parametrize(("jobs", "blow"), [(1, signal.SIGTERM), (2, signal.SIGTERM), (2, signal.SIGKILL)])
def test_workers_and_bots_end_with_a_killed_arena(jobs, blow):
    command = [*COMMAND, "arena", f"{CONTESTANTS}:Hangs", "tips", "--jobs", str(jobs), "--timeout", "150"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as arena:
        hanging = {int(arena.stderr.readline()) for _ in range(jobs)}
        assert hanging <= {child.pid for child in psutil.Process(arena.pid).children(recursive=True)}
        arena.send_signal(blow)
        # Every worker and bot holds this pipe, so it ends only when they all have.
        assert "Traceback" not in arena.communicate(timeout=120)[1]


@pytest.mark.parametrize(
    ("spec", "name"),
    [
        ("expert", "expert"),
        ("/home/ana/bot.py:Deep", "Deep"),
        ("python3 /home/ana/deep.py --key 1", "deep"),
        ("./deep -v", "deep"),
    ],
)
def test_a_short_name_shows_no_folder_or_argument(spec, name):
    assert Contestant(spec).short_name == name


@pytest.mark.full
def test_the_command_gives_the_same_json_on_one_core_and_on_several():
    contest = ["arena", f"{CONTESTANTS}:Careless", "random", "--players", 3, "--deals", 45, "--json"]
    one, several = (space_dominoes(*contest, "--jobs", jobs) for jobs in (1, 2))
    assert json.loads(one.stdout)["deals"] == 45
    assert one.stdout == several.stdout


def test_the_command_prints_a_summary():
    lines = space_dominoes("arena", "tips", "random", "--sprt", "--jobs", 2, "--lang", "es")
    heading, points, _, first_seat, wins, verdict = lines.stdout.splitlines()
    assert first_seat.startswith("  en el 1 (empieza)")
    assert (
        heading == "tips contra random, 2 jugadores: 100 repartos desde cada asiento (200 rondas), semilla 0"
    )
    assert (points.split()[0], wins.split()[0]) == ("Puntos", "Victorias")
    assert verdict.startswith("SPRT: tips es más fuerte")
    assert lines.stderr == ""


def test_a_fault_in_a_worker_is_one_line(tmp_path):
    failed = space_dominoes("arena", "tips", f"{CONTESTANTS}:Exits", "--jobs", 2, TMPDIR=str(tmp_path))
    (line,) = failed.stderr.splitlines()
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "contestants.py:Exits' crashed" in line


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"players": 6}, "players must be"),
        ({"deals": 1}, "deals must be"),
        ({"match": True, "luck": True}, "not both"),
        ({"gain": float("nan")}, "gain must be"),
    ],
)
def test_bad_settings_are_refused(settings, cause):
    with pytest.raises(SpaceDominoesError, match=cause):
        report("tips", "random", **settings)
