"""`play`, `replay`, `verify` and `bot`, and how the command behaves as a Unix program."""

import json
import os
import pty
import re
import signal
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from space_dominoes import Record, __version__
from tests.support.command import COMMAND, space_dominoes

MATCH = Path(__file__).parents[1] / "fixtures" / "match-format-1.sdr"
REQUEST = {
    "players": 2,
    "dealer": 1,
    "hand_limit": 14,
    "seat": 0,
    "starter": "223",
    "hand": ["003", "011", "102", "121", "303", "333"],
    "history": [[0, "R=231"]],
    "legal": ["L-201", "R-102", "R-110", "R-121", "stop"],
}


@pytest.mark.parametrize(
    ("players", "language", "end"), [(2, "en", "Winner of the match"), (4, "es", "Gana la partida")]
)
def test_a_whole_match(players, language, end):
    done = space_dominoes(
        "play", "--players", players, "--bot", "tips", "--seed", 3, "--lang", language, input="1\n" * 999
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert end in done.stdout.splitlines()[-1]


def test_wrong_tries_are_explained_and_the_end_of_input_leaves_cleanly():
    done = space_dominoes(
        "play", "--bot", "tips", "--seed", 1, input="99\n013\n\nR-002\n301\n", LC_ALL="es_MX.UTF-8"
    )
    assert (done.returncode, done.stderr) == (0, "")
    for said in (
        "del 1 al 9",
        "013 no está en la mano",
        "no encaja como R-002",
        "Tú: L=103",
        "¡Hasta pronto!",
    ):
        assert said in done.stdout


def test_help_and_a_wrong_word_are_in_the_players_language():
    printed = space_dominoes(
        "play", "--bot", "tips", "--seed", 1, "--lang", "es", input="ayuda\nrobar\n"
    ).stdout
    assert "Una conexión simple" in printed
    assert "'robar' no es una jugada: escribe un número del 1 al 9, una carta, tomar" in printed


@pytest.mark.full
def test_a_hint_is_a_turn_and_its_reason():
    printed = space_dominoes("play", "--bot", "tips", "--seed", 1, "--lang", "es", input="pista\n").stdout
    assert re.search(r"Pista: (tomar|[LR][-=]\d{3}).*\. \w", printed)


def test_a_game_is_saved_as_far_as_it_went_and_never_over_another_file(tmp_path):
    def play(file, moves):
        rules = ["--players", 3, "--target", 30, "--no-draw-by-choice"]
        return space_dominoes(
            "play", *rules, "--bot", "tips", "--seed", 3, "--save", file, input="1\n" * moves
        )

    play(tmp_path / "whole.sdr", 999)
    play(tmp_path / "begun.sdr", 1)
    whole, begun = (Record.read(tmp_path / f"{name}.sdr") for name in ("whole", "begun"))
    assert (max(whole.match.scores) >= 30, whole.match.rules.draw_by_choice) == (True, False)
    assert (len(begun.rounds), begun.rounds[0].over, begun.levels) == (1, False, (None, "tips", "tips"))
    assert play(tmp_path / "whole.sdr", 1).returncode == 1
    assert Record.read(tmp_path / "whole.sdr") == whole


def test_ctrl_c_leaves_cleanly():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "play", "--bot", "tips", "--lang", "en"], text=True, **pipes) as game:
        next(line for line in game.stdout if "Your hand" in line)
        game.send_signal(signal.SIGINT)
        assert game.wait() == 130
        assert game.stderr.read() == ""


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal_unless_no_color(no_color, coloured):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": no_color}
    subprocess.run(
        [*COMMAND, "play", "--bot", "tips", "--seed", "1"], input=b"", stdout=theirs, env=environment
    )
    assert (b";33m" in os.read(ours, 65536)) == coloured


def test_replay_keeps_names_as_text(tmp_path):
    file = tmp_path / "game.sdr"
    file.write_text(
        str(replace(Record.read(MATCH), names=("[red]Ana:smile:", "\x1b[2J\u202eLu\u200cis"))), "utf-16"
    )
    printed = space_dominoes("replay", file).stdout
    assert "Score: [red]Ana:smile: 55, �[2J�Lu\u200cis 6" in printed
    assert "\x1b" not in printed


def test_a_closed_input_is_an_empty_one():
    done = subprocess.run(["sh", "-c", '"$@" <&-', "sh", *COMMAND, "bot", "tips"], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_a_closed_pipe_is_no_error_to_print():
    with subprocess.Popen(
        [*COMMAND, "replay", MATCH], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as replay:
        replay.stdout.close()
        assert replay.stderr.read() == b""


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["replay", "missing.sdr"], 1, "missing.sdr: No such file"),
        (["replay", "-", "--lang", "es"], 1, "Línea 1: Esto no es un registro"),
        (["replay", "/dev/zero"], 1, "at most 8 MB"),
        (["bot", "nobody"], 1, "no bot called 'nobody'"),
        (["play", "--players", "9"], 1, "from 2 to 5"),
        (["play", "--colour"], 2, "No such option"),
        (["verify", MATCH, "--commitment", "ab" * 32], 1, "No round of this record was dealt from"),
    ],
)
def test_bad_input_gets_a_line_and_an_exit_code(arguments, code, said):
    done = space_dominoes(*arguments)
    assert (done.returncode, done.stdout) == (code, "")
    assert said in done.stderr
    assert "Traceback" not in done.stderr


def test_verify_confirms_a_promise_and_catches_a_swapped_card():
    promised = Record.read(MATCH)._origins[1].proof.commitment
    done = space_dominoes("verify", MATCH, "--commitment", promised.upper())
    assert done.returncode == 0
    assert "Round 2: the moves are legal, and this is the deal that was promised" in done.stdout
    forged = space_dominoes("verify", "-", input=MATCH.read_text("utf-8").replace('022 012"', '012 022"', 1))
    assert forged.returncode == 1
    assert "Line 12: The deck is not the one" in forged.stderr


def test_the_bot_answers_every_line_and_outlives_bad_requests():
    bad = {
        "{": "not JSON",
        "[" * 50_000: "not JSON",
        "x" * 200_000: "at most 65536 bytes",
        "[]": "one JSON object",
        "{}": "has no 'players'",
        json.dumps(REQUEST | {"seat": 1}): "seat 0's turn",
        json.dumps(REQUEST | {"hand": ["003"]}): "'hand' has 1 cards",
        json.dumps(REQUEST | {"history": [[0, "L=231"]]}): "does not fit",
        json.dumps(REQUEST | {"history": [0]}): "[seat, move]",
        json.dumps(REQUEST | {"starter": "003"}): "003 appears twice",
        json.dumps(REQUEST | {"legal": ["draw"]}): "'legal' does not fit",
        json.dumps(REQUEST | {"scores": [1]}): "one entry for each",
    }
    lines = [*bad, "", "\ufeff" + json.dumps(REQUEST | {"unknown": 1}) + "\r"]
    *errors, last = map(json.loads, space_dominoes("bot", "tips", input="\n".join(lines)).stdout.splitlines())
    for answer, cause in zip(errors, bad.values(), strict=True):
        assert cause in answer["error"]
    assert last == {"move": "R-121"}


def test_version_and_shell_completion():
    assert space_dominoes("--version").stdout == f"space-dominoes {__version__}\n"
    asking = {
        "_SPACE_DOMINOES_COMPLETE": "complete_bash",
        "COMP_WORDS": "space-dominoes rep",
        "COMP_CWORD": "1",
    }
    assert space_dominoes(**asking).stdout.split() == ["replay"]


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("space_dominoes", "typer space_dominoes.bots space_dominoes.words"),
        ("space_dominoes.cli.main", "numpy starlette"),
    ],
)
def test_imports_stay_light(module, unwanted):
    script = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run(
        [COMMAND[0], "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert set(unwanted.split()) & set(loaded) == set()
