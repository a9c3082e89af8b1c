"""Rounds played side by side are the rounds that the rules would play, on any CPU."""

import json
import os
import subprocess
import sys

import pytest

from space_dominoes import Round
from space_dominoes.arena.speed import signature
from space_dominoes.engine.conversion import action_of
from space_dominoes.engine.playouts import LANES, play_out
from space_dominoes.engine.random import new_stream, random_word, scramble
from space_dominoes.engine.state import DECK, deal, new_state
from tests.support.command import space_dominoes


def by_the_rules(stream, players):
    """One round from the same random numbers."""
    state = new_state()
    deal(state, stream, players, players - 1, 14)
    names = [f"{reading >> 4}{reading >> 2 & 3}{reading & 3}" for reading in state[DECK:]]
    round, dice = Round.from_deck(names, players, players - 1), random_word(stream)
    while legal := sorted(round.legal_moves(), key=action_of):
        round = round.play(legal[(dice >> 32 & 0xFFFFFFFF) * len(legal) >> 32])
        dice = scramble(dice)
    return round


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_playouts_match_the_rules(players):
    stream = new_stream(players)
    rounds = [by_the_rules(stream, players) for _ in range(4 * LANES)]
    assert {round.result.how for round in rounds} == {"out", "blocked"}
    expected = sum(len(round.history) for round in rounds), sum(round.result.points[0] for round in rounds)
    assert play_out(new_stream(players), players, 4) == expected


@pytest.mark.full
def test_a_cpu_with_no_special_instructions_plays_the_same(tmp_path):
    script = "from space_dominoes.arena.speed import *; print(play_out(new_stream(1), 3, 9))"
    generic = os.environ | {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": "",
        "NUMBA_CACHE_DIR": str(tmp_path),
    }
    printed = subprocess.check_output([sys.executable, "-c", script], env=generic, text=True)
    assert printed.strip() == str(play_out(new_stream(1), 3, 9))


@pytest.mark.full
def test_the_moves_for_avx512_and_those_for_other_cpus_play_the_same(tmp_path):
    script = """
from space_dominoes.engine import _lane_moves
_lane_moves.AVX512 = not _lane_moves.AVX512
from space_dominoes.arena.speed import *
print(play_out(new_stream(1), 3, 9))"""
    uncached = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=uncached, text=True)
    assert printed.strip() == str(play_out(new_stream(1), 3, 9))


@pytest.mark.full
def test_bench_prints_its_figures_and_a_steady_signature():
    figures = json.loads(space_dominoes("bench", "--json", "--seconds", 0.01).stdout)
    assert figures["engine_moves_per_s"] > 0
    assert figures["rules_moves_per_s"] > 0
    assert figures["signature"] == signature()
