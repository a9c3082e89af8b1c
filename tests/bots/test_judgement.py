"""The net, the weights on disk, master's searches and the worth of points in a match."""

import numpy as np
import pytest

from space_dominoes import Round, Rules
from space_dominoes.bots._match import match_worth, winning_chances
from space_dominoes.bots.baselines import TipsBot
from space_dominoes.engine.conversion import action_of, position_of, position_seen
from space_dominoes.search import net as _net
from space_dominoes.search.features import MAX_ROWS
from space_dominoes.search.judge import (
    new_judge,
    run_waiting,
    seat_value,
    take_side,
    worth_of_points,
)
from space_dominoes.search.plain_play import tips_action
from space_dominoes.search.weights import FOLDER, read_net, shipped_net, write_net
from tests.support.rounds import random_play

ROUNDS = [
    round
    for seed in range(12)
    for round in random_play(Round.deal(2 + seed % 4, seed, rules=Rules(14 - seed % 7)), seed)[:-1]
]


def judge_for(players):
    return new_judge(shipped_net("master", players))


def test_values_on_the_true_cards_use_only_what_the_seat_knows():
    for round in ROUNDS:
        judge = judge_for(round.players)
        for seat in range(round.players):
            seen = seat_value(judge, position_seen(round.view(seat)), seat)
            assert seat_value(judge, position_of(round), seat) == seen
            assert abs(seen) < 180


def test_the_compiled_net_is_the_plain_matrix_product():
    for round in ROUNDS[::5]:
        judge = judge_for(round.players)
        count = run_waiting(judge, position_of(round), (round.turn + 1) % round.players)
        rows, net = judge.rows[:count], judge.net
        assert count <= MAX_ROWS
        wide = net[_net.FEATURE_WEIGHTS :].reshape(-1, _net.WIDE)[rows].sum(axis=0).clip(0)
        narrow = wide @ net[_net.NARROW_WEIGHTS : _net.FEATURE_WEIGHTS].reshape(_net.WIDE, -1)
        narrow = (narrow + net[_net.NARROW_BIAS : _net.NARROW_WEIGHTS]).clip(0)
        outputs = (
            narrow @ net[: _net.OUTPUT_BIAS].reshape(_net.NARROW, -1)
            + net[_net.OUTPUT_BIAS :][: _net.OUTPUTS]
        )
        assert judge.units[: _net.OUTPUTS] == pytest.approx(outputs, abs=1e-4)


def test_compiled_tips_is_tips():
    for round in ROUNDS:
        assert tips_action(position_of(round)) == action_of(TipsBot().choose(round.view(round.turn)))


def test_weights_survive_the_disk_and_the_shipped_ones_are_small(tmp_path):
    net = np.random.default_rng(1).normal(0, 2, 1000).astype(np.float32)
    write_net(net, tmp_path / "net.npz")
    assert read_net(tmp_path / "net.npz") == pytest.approx(net, abs=1 / 2000)
    assert sum(file.stat().st_size for file in FOLDER.iterdir()) < 2_250_000


def test_weights_cannot_hold_code(tmp_path):
    np.savez(tmp_path / "net.npz", low=np.array([print]), high=np.array([print]))
    with pytest.raises(ValueError, match="allow_pickle"):
        read_net(tmp_path / "net.npz")


def test_match_chances_are_fair_and_favour_the_leader():
    chances = winning_chances()[1:, 1:]
    assert chances + chances.T == pytest.approx(np.ones_like(chances))
    assert (np.diff(chances, axis=0) < 0).all()


def worth_at(mine, theirs):
    judge = judge_for(2)
    judge.worth[:] = match_worth(mine, theirs)
    return judge


def test_a_leader_wants_a_safe_win_and_a_trailer_a_big_one():
    leader, trailer = worth_at(5, 40), worth_at(40, 5)
    assert worth_of_points(leader, 30.0) < 1.2 * worth_of_points(leader, 6.0)
    assert worth_of_points(trailer, 30.0) > 3 * worth_of_points(trailer, 6.0) > 0


def test_the_other_side_wants_the_opposite():
    leader, other = worth_at(5, 40), judge_for(2)
    take_side(other, leader, False)
    for points in (-33.0, -4.0, 0.0, 9.0, 20.0):
        assert worth_of_points(other, points) == pytest.approx(-worth_of_points(leader, -points), abs=1e-4)


@pytest.mark.parametrize(("mine", "theirs"), [(1, 1), (1, 1000), (1000, 1), (1000, 1000), (0, -5)])
def test_at_any_score_a_win_is_worth_more_than_a_loss(mine, theirs):
    judge = worth_at(mine, theirs)
    assert worth_of_points(judge, 10.0) > worth_of_points(judge, -10.0)
