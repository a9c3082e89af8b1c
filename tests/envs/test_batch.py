import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

from space_dominoes import IllegalMoveError, Round, Rules, SpaceDominoesError
from space_dominoes.envs import encoding
from space_dominoes.envs.batch import BatchEnv


def random_actions(seen, rng):
    return (seen["action_mask"] * (1 + rng.random(seen["action_mask"].shape))).argmax(axis=1)


def rollout(env, seed, steps):
    rng = np.random.default_rng(0)
    seen, _ = env.reset(seed=seed)
    for _ in range(steps):
        yield (step := env.step(random_actions(seen, rng)))
        seen = step[0]


@pytest.mark.parametrize(("players", "hand_limit"), [(2, 14), (3, 8), (4, 12), (5, 14)])
def test_rounds_side_by_side_follow_the_rules(players, hand_limit):
    rounds = [Round.deal(players, seed, rules=Rules(hand_limit)) for seed in range(30)]
    env, rng = BatchEnv(len(rounds), players, hand_limit), np.random.default_rng(0)
    seen, _ = env.reset(options={"decks": [round.deck for round in rounds]})
    playing = dict(enumerate(rounds))
    while playing:
        actions = random_actions(seen, rng)
        seen, rewards, over, _, info = env.step(actions)
        for index, before in list(playing.items()):
            round = playing[index] = before.play(encoding.to_move(actions[index], before))
            points = round.result.points if round.result else (0,) * players
            assert (rewards[index], tuple(info["points"][index])) == (points[before.turn], points)
            assert (
                seen["observation"][index].tolist() == encoding.observation(round.view(round.turn)).tolist()
            )
            assert over[index] == round.over
            if over[index]:
                del playing[index]


def test_the_step_after_the_last_deals_again():
    env = BatchEnv(1000, players=3, hand_limit=10)
    assert env.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    was_over, deals = np.zeros(1000, bool), []
    for seen, rewards, over, cut, _ in rollout(env, 1, 100):
        assert seen in env.observation_space
        assert (seen["action_mask"].any(axis=1) != over).all()
        assert not np.concatenate([rewards[was_over], over[was_over], cut]).any()
        deals.extend(seen["observation"][was_over])
        was_over = over
    deals = np.array(deals)
    assert len(np.unique(deals, axis=0)) == len(deals) > 1000
    assert (deals[:, encoding.FIELDS["chain"]].sum(axis=1) == 1).all()
    assert (deals[:, encoding.FIELDS["hand_sizes"]] == [7, 7, 7, 0, 0]).all()
    assert (deals[:, encoding.FIELDS["hand_limit"]] == 10).all()


def test_a_seed_decides_everything_and_later_steps_leave_earlier_arrays_alone():
    def observations(seed):
        return np.array([step[0]["observation"] for step in list(rollout(BatchEnv(8), seed, 80))])

    assert np.array_equal(observations(1), observations(1))
    assert not np.array_equal(observations(1), observations(2))
    assert not np.array_equal(*observations(1)[:2])


def test_gymnasiums_wrappers_take_it():
    env = DictInfoToList(RecordEpisodeStatistics(BatchEnv(4)))
    ended = [info for step in rollout(env, 0, 100) for info in step[4] if "episode" in info]
    assert len(ended) >= 4
    assert all(info["episode"]["r"] in info["points"] for info in ended)


@pytest.mark.parametrize("wrong", [41, 43, -1, 64 + 40])
def test_an_illegal_action_steps_no_round(wrong):
    env = BatchEnv(3)
    before, _ = env.reset(seed=0)
    with pytest.raises(IllegalMoveError, match=f"Action {wrong} is illegal in round 2"):
        env.step([40, 40, wrong])
    stock = encoding.FIELDS["stock_size"]
    assert (env.step([40] * 3)[0]["observation"][:, stock] == before["observation"][:, stock] - 1).all()


def test_bad_input_is_refused():
    env = BatchEnv(2)
    with pytest.raises(SpaceDominoesError, match="reset"):
        env.step([40, 40])
    with pytest.raises(SpaceDominoesError, match="one deck for each"):
        env.reset(options={"decks": [Round.deal(2, 0).deck]})
    env.reset()
    for actions in ([40], [40.0, 40.0], 40, [[40, 40]]):
        with pytest.raises(IllegalMoveError, match="2 whole numbers"):
            env.step(actions)
    with pytest.raises(SpaceDominoesError, match="num_envs"):
        BatchEnv(0)
