"""One seat against a bot: the batch with an opponent, and the Gymnasium environment."""

import subprocess

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from programs import learner_python
from space_dominoes import IllegalMoveError, Round, Rules, SpaceDominoesError, bots
from space_dominoes.envs import encoding
from space_dominoes.envs.batch import BatchEnv

NAME = "space_dominoes.envs.gymnasium:SpaceDominoes-v0"


def random_actions(masks, rng):
    return (masks * (1 + rng.random(masks.shape))).argmax(axis=-1)


def answered(round, bot):
    while not round.over and round.turn != 0:
        round = round.play(bot.choose(round.view(round.turn)))
    return round


@pytest.mark.parametrize(("level", "players"), [("tips", 2), ("tips", 5), ("hoarder", 3), ("expert", 2)])
def test_the_batchs_opponents_play_as_their_level_does(level, players):
    bot, rng = bots.load(level), np.random.default_rng(0)
    rounds = [Round.deal(players, seed, rules=Rules(12)) for seed in range(12)]
    env = BatchEnv(len(rounds), players, 12, opponent=level)
    seen, _ = env.reset(options={"decks": [round.deck for round in rounds]})
    playing = {index: answered(round, bot) for index, round in enumerate(rounds)}
    while playing:
        actions = random_actions(seen["action_mask"], rng)
        seen, rewards, over, _, info = env.step(actions)
        assert not info["seat"].any()
        for index, before in list(playing.items()):
            round = playing[index] = answered(before.play(encoding.to_move(actions[index], before)), bot)
            assert seen["observation"][index].tolist() == encoding.observation(round.view(0)).tolist()
            assert (over[index], rewards[index]) == (round.over, round.result.points[0] if round.over else 0)
            if round.over:
                del playing[index]


def rewards_against(level, seed=0, steps=150, rounds=200):
    env, rng, rewards = BatchEnv(rounds, opponent=level), np.random.default_rng(0), []
    seen, _ = env.reset(seed=seed)
    for _ in range(steps):
        seen, reward, over, _, _ = env.step(random_actions(seen["action_mask"], rng))
        assert (seen["action_mask"].any(axis=1) != over).all()
        rewards += reward[over].tolist()
    return rewards


def test_a_stronger_opponent_takes_more_and_a_seed_decides_its_play():
    assert np.mean(rewards_against("tips")) < np.mean(rewards_against("random")) - 5
    first, again, other = (rewards_against("novice", seed, steps=60, rounds=3) for seed in (1, 1, 2))
    assert first == again != other


def test_either_seat_opens_and_a_round_lost_before_the_agents_turn_is_dealt_again():
    laid = BatchEnv(400, opponent="tips").reset(seed=0)[0]["observation"][:, encoding.FIELDS["chain"]]
    assert 160 < (laid.sum(axis=1) == 1).sum() < 240
    decks = (Round.deal(seed=seed).deck for seed in range(10_000))
    lost = next(deck for deck in decks if answered(Round.from_deck(deck), bots.load("tips")).over)
    assert BatchEnv(1, opponent="tips").reset(options={"decks": [lost]})[0]["action_mask"].any()


def test_an_unknown_opponent_is_refused():
    for make in (lambda: BatchEnv(1, opponent="exprt"), lambda: gymnasium.make(NAME, opponent=3)):
        with pytest.raises(SpaceDominoesError, match="no bot called"):
            make()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("players", [2, 5])
def test_gymnasiums_checker_passes(players):
    check_env(gymnasium.make(NAME, players=players, opponent="novice").unwrapped)


def test_an_episode_is_a_round_and_its_reward_the_agents_points():
    env, rng = gymnasium.make(NAME, players=3, opponent=bots.load("tips")), np.random.default_rng(0)
    (_, info), over, total = env.reset(seed=1), False, 0
    while not over:
        assert env.unwrapped.action_masks().tolist() == info["action_mask"].tolist()
        seen, reward, over, _, info = env.step(random_actions(info["action_mask"], rng))
        total += reward
    view = env.unwrapped.view()
    assert (total, seen.tolist()) == (view.result.points[0], encoding.observation(view).tolist())
    with pytest.raises(IllegalMoveError, match="over"):
        env.step(40)


def test_an_illegal_action_changes_nothing_and_says_why():
    env = gymnasium.make(NAME, max_episode_steps=2)
    before, _ = env.reset(seed=1)
    seen, reward, over, cut, info = env.step(encoding.to_action("stop"))
    assert (seen.tolist(), reward, over, cut) == (before.tolist(), -180, False, False)
    assert "only after a double" in info["illegal"]
    assert env.step(encoding.to_action("stop"))[3]
    with pytest.raises(IllegalMoveError, match="not an action"):
        env.step(43)


@pytest.mark.parametrize("players", [2, 5])
def test_stalling_by_illegal_actions_earns_less_than_any_legal_play(players):
    env, rng, legal_returns = gymnasium.make(NAME, players=players), np.random.default_rng(0), []
    for seed in range(30):
        _, info = env.reset(seed=seed)
        _, penalty, over, _, info = env.step(np.argmin(info["action_mask"]))
        while not over:
            _, reward, over, _, info = env.step(random_actions(info["action_mask"], rng))
        legal_returns.append(reward)
    assert penalty < min(legal_returns) < 0


LEARNER = f"""
import gymnasium, torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.monitor import Monitor

torch.set_num_threads(1)
model = MaskablePPO("MlpPolicy", gymnasium.make("{NAME}", opponent="random"), seed=0)
judge = Monitor(gymnasium.make("{NAME}", opponent="random"))
for steps in (0, 20_000):
    model.learn(steps)
    judge.reset(seed=1)
    print(evaluate_policy(model, judge, 200, deterministic=False)[0])
"""


@pytest.mark.full
@pytest.mark.timeout(1800)  # the first run installs PyTorch
def test_an_unchanged_maskable_ppo_learns():
    before, after = map(float, subprocess.check_output([learner_python(), "-c", LEARNER]).split())
    assert after > before + 5, (before, after)
