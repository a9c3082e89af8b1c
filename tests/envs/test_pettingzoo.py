import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from space_dominoes import IllegalMoveError, Round, Rules, SpaceDominoesError, bots
from space_dominoes.envs import encoding
from space_dominoes.envs.pettingzoo import env


# PettingZoo warns of these for every game with masks that is not on its own list.
@pytest.mark.filterwarnings(
    "ignore:Observation (is not a NumPy|space for each)", "ignore:Action mask numpy array is all"
)
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_it_passes_pettingzoos_own_tests(players):
    api_test(env(players=players))
    seed_test(lambda: env(players=players))


def test_it_renders_text(capsys):
    render_test(lambda render_mode=None: env(render_mode=render_mode))
    assert "seat 1 holds" in capsys.readouterr().out


def test_a_seeded_reset_keeps_the_options_and_decides_later_deals():
    def deals():
        game = env(players=4, hand_limit=9)
        for seed in (np.int64(7), None, None):
            game.reset(seed=seed)
            assert len(game.agents) == 4
            yield game.view("player_2")

    first, second, third = deals()
    assert first == Round.deal(4, 7, rules=Rules(9)).view(2)
    assert len({first, second, third}) == 3
    assert third.rules == Rules(9)
    assert list(deals()) == [first, second, third]


def test_each_agent_is_paid_its_points_at_the_end():
    game, round, paid = env(players=3), Round.deal(3, 5), {}
    game.reset(seed=5)
    for agent in game.agent_iter():
        _, paid[agent], over, _, _ = game.last()
        if not over:
            round = round.play(move := bots.load("tips").choose(game.view(agent)))
        game.step(None if over else encoding.to_action(move))
    assert tuple(paid[agent] for agent in game.possible_agents) == round.result.points


def test_an_illegal_action_is_raised_and_changes_nothing():
    game = env()
    game.reset(seed=1)
    before = game.view("player_1")
    with pytest.raises(IllegalMoveError, match="only after a double"):
        game.step(encoding.to_action("stop"))
    assert game.view("player_1") == before


@pytest.mark.parametrize("settings", [{"players": 6}, {"hand_limit": 7}, {"render_mode": "rgb_array"}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(SpaceDominoesError, match=str(*settings.values())):
        env(**settings)
