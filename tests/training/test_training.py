"""Training learns, repeats exactly, resumes, and explains what it refuses."""

import json
import re
import shutil
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from space_dominoes.search.features import FEATURES
from space_dominoes.search.net import OUTPUTS, forward
from space_dominoes.search.weights import FOLDER, read_net, shipped_net
from space_dominoes.training import run as training
from space_dominoes.training._descent import _OUTPUT_IMPORTANCE, backward, new_learner
from space_dominoes.training._samples import new_samples, set_targets
from space_dominoes.training.recipes import RECIPES, SHIPPED
from tests.support.command import space_dominoes

pytestmark = pytest.mark.full

BRIEF = replace(RECIPES["many"], cycles=3)


def trained(file, seed=0, recipe=BRIEF):
    list(training.run(recipe, seed, file))
    return read_net(file)


def test_every_shipped_net_has_a_recipe():
    assert {file.stem for file in FOLDER.iterdir()} == set(SHIPPED)


def test_the_gradient_is_the_slope_of_the_error():
    learner, random = new_learner(seed=1), np.random.default_rng(1)
    learner.net[:] += random.normal(0, 0.05, len(learner.net))
    rows, target = random.integers(FEATURES, size=60).astype(np.uint16), np.ones(OUTPUTS, np.float32)
    backward(learner, rows, len(rows), target)

    def error(index, nudge):
        net = learner.net.copy()
        net[index] += nudge
        forward(net, learner.zeros, rows, 0, len(rows), learner.units)
        return _OUTPUT_IMPORTANCE @ (learner.units[:OUTPUTS] - target) ** 2 / 2

    for index in random.choice(np.flatnonzero(learner.gradient), 200):
        slope = (error(index, 1e-3) - error(index, -1e-3)) / 2e-3
        assert learner.gradient[index] == pytest.approx(slope, abs=2e-3)


def test_a_target_is_the_next_best_value_plus_some_of_the_surprise():
    samples = new_samples(0)
    samples.seats[:4], samples.is_choice[:4] = [0, 1, 0, 0], [True, True, False, True]
    samples.best[:4, 0], samples.targets[:4, 0] = [1, 2, 0, 5], [1, 2, 3, 4]
    set_targets(samples, 0, 4, 0, np.full(OUTPUTS, 10, np.float32), 0.5)
    assert list(samples.targets[:4, 0]) == [5 + 0.5 * (10 - 4), 2, 5 + 0.5 * (10 - 4), 10]


def test_a_stopped_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_CYCLES_A_CHECKPOINT", 1)
    list(islice(training.run(BRIEF, 0, tmp_path / "stopped.npz"), 2))
    assert [cycle.done for cycle in training.run(BRIEF, 0, tmp_path / "stopped.npz")] == [3]
    whole = trained(tmp_path / "whole.npz")
    assert np.array_equal(read_net(tmp_path / "stopped.npz"), whole)
    assert not np.array_equal(trained(tmp_path / "other.npz", seed=1), whole)


@pytest.mark.parametrize("name", ["open", "tells"])
def test_the_smaller_nets_learn_and_have_the_shipped_shape(name, tmp_path):
    cycles = list(training.run(replace(RECIPES[name], cycles=6), 0, tmp_path / "net.npz"))
    assert cycles[-1].error < cycles[0].error
    assert len(read_net(tmp_path / "net.npz")) == len(read_net(FOLDER / f"{name}.npz"))


def test_a_net_for_master_goes_on_from_its_start_and_learns_of_runs(tmp_path):
    start = read_net(shutil.copy(FOLDER / "two.npz", tmp_path))
    net = trained(tmp_path / "net.npz", recipe=replace(RECIPES["two-master"], cycles=1))
    assert len(net) == len(shipped_net("master", 2))
    assert np.median(np.abs(net[: len(start)] - start)) < 0.005
    assert net[len(start) :].any()


def test_a_best_response_starts_from_its_rival_and_leaves_it_alone(tmp_path):
    rival = shipped_net("master", 3).copy()
    response = trained(tmp_path / "response.npz", recipe=replace(RECIPES["response-many"], cycles=1))
    assert 0 < np.abs(response - rival).max() < 0.01
    assert np.array_equal(shipped_net("master", 3), rival)


def test_the_command_trains_and_says_what_it_refuses(tmp_path):
    def train(*options):
        return space_dominoes("train", "many-master", "--cycles", 1, "--out", tmp_path / "new", *options)

    assert re.search(r"many\.npz.*many-master\.npz", train().stdout, re.DOTALL)
    assert len(read_net(tmp_path / "new" / "many-master.npz")) == len(shipped_net("master", 3))
    assert "another --seed" in train("--seed", 1).stderr
    (tmp_path / "new" / "many.checkpoint").write_bytes(b"PK\x03\x04 torn")
    assert "damaged" in train().stderr
    assert "the nets are two, open, many" in train("few").stderr


def test_a_best_response_can_enter_the_arena(tmp_path, monkeypatch):
    file = Path(__file__).parents[2] / "benchmarks" / "best_response.py"
    monkeypatch.chdir(tmp_path)
    space_dominoes("train", "response-many", "--cycles", 1)
    done = space_dominoes(
        "arena", f"{file}:Response", f"{file}:Net", "--players", 3, "--deals", 10, "--json", "--timeout", 120
    )
    assert json.loads(done.stdout)["rounds"] == 30
