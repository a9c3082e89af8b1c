import json
import subprocess
import sys

import numpy as np
import pytest

from space_dominoes import Round
from space_dominoes.coach import _trials as trials
from space_dominoes.coach._advice import advised_turn
from space_dominoes.coach.shipped import GUIDE
from space_dominoes.coach.strategy import Study, figure, luck_share, measure
from space_dominoes.engine.conversion import position_of, position_seen
from space_dominoes.engine.turns import new_turns

SHIPPED = json.loads(GUIDE.read_text())


def test_an_interval_is_the_normal_one():
    assert figure([1, 3] * 50) == {"mean": 2, "low": 1.803, "high": 2.197}


def test_the_interval_of_a_luck_share_covers_the_truth():
    random = np.random.default_rng(1)
    shares = [luck_share(random.normal(10, 20, 2000)) for _ in range(400)]
    assert 0.92 < np.mean([share["low"] < 20**2 / (20**2 + 10**2) < share["high"] for share in shares]) < 0.98


@pytest.mark.full
def test_a_style_is_level_with_itself_on_the_same_deals():
    won = Study(seed=1, deals=0, players=3).duel(trials.STRONG, trials.STRONG, 50)
    assert won.any()
    assert not won.sum(axis=1).any()


@pytest.mark.parametrize("players", [2, 5])
def test_the_advice_beats_the_tips(players):
    won = Study(seed=2, deals=0, players=players).duel(trials.ADVISED, trials.TIPS_BOT, 3000)
    assert figure(won.mean(axis=1))["low"] > 1


def test_the_advice_needs_no_hidden_card():
    for seed in range(30):
        round = Round.deal(3, seed=seed)
        seen = position_seen(round.view(round.turn))
        assert advised_turn(new_turns(), seen) == advised_turn(new_turns(), position_of(round))


def shape(data):
    if isinstance(data, dict):
        return {key: shape(value) for key, value in data.items()}
    return [shape(item) for item in data] if isinstance(data, list) else type(data)


@pytest.mark.full
def test_a_small_run_has_the_shape_of_the_shipped_figures():
    assert shape(json.loads(json.dumps(measure(2, 100, lambda done, total: None)))) == shape(SHIPPED)


@pytest.mark.full
@pytest.mark.timeout(1800)
def test_the_shipped_figures_are_those_of_their_command():
    """After training new weights, run the command again. Another CPU may round a close choice otherwise."""
    arguments = SHIPPED["command"].split()[1:]
    again = json.loads(subprocess.check_output([sys.executable, "-m", "space_dominoes", *arguments]))
    for name in ("drawing", "stopping"):
        for players, shipped in SHIPPED[name]["worth"].items():
            assert shipped["low"] <= again[name]["worth"][players]["mean"] <= shipped["high"]
    assert again["advice"] == SHIPPED["advice"]
