# /// script
# requires-python = ">=3.11"
# dependencies = ["pgx", "pygame-ce", "rlcard", "space-dominoes[pettingzoo]"]
#
# [tool.uv.sources]
# space-dominoes = { path = "..", editable = true }
# ///
"""Steps a second of the batch environment and of its peers, on one core, with observations and masks.

    uv run benchmarks/environments.py

Every loop includes choosing a uniformly random legal action. A step that only deals again is not counted.
"""

import argparse
import os
import random
import time

if hasattr(os, "sched_setaffinity"):  # before JAX counts the cores
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

import jax
import numba
import numpy as np
import pgx
import pgx.experimental
import rlcard
from pettingzoo.classic import texas_holdem_v4

from space_dominoes.envs import encoding, pettingzoo
from space_dominoes.envs.batch import BatchEnv


@numba.njit
def random_actions(masks, fractions):
    actions = np.zeros(len(masks), np.int64)
    legal = np.zeros(encoding.ACTIONS + 1, np.int64)
    for index in range(len(masks)):
        count = 0
        for action in range(encoding.ACTIONS):
            legal[count] = action
            count += masks[index, action]
        actions[index] = legal[int(fractions[index] * count)]
    return actions


def batch_steps(rounds, opponent=None):
    env, rng = BatchEnv(rounds, opponent=opponent), np.random.default_rng(0)
    seen, over = env.reset(seed=0)[0], 0
    while True:
        playing = rounds - np.count_nonzero(over)
        seen, _, over, _, _ = env.step(random_actions(seen["action_mask"], rng.random(rounds)))
        yield playing


def aec_steps(env):
    env.reset(seed=0)
    while True:
        seen, _, over, cut, _ = env.last()
        if over or cut:
            env.reset()
            continue
        env.step(random.choice(np.flatnonzero(seen["action_mask"])))
        yield 1


def rlcard_steps(name):
    env = rlcard.make(name, {"seed": 0})
    while True:
        state, _ = env.reset()
        while not env.is_over():
            state, _ = env.step(random.choice(list(state["legal_actions"])))
            yield 1


def pgx_steps(name, rounds):
    """Choosing, stepping and dealing again are one compiled call."""
    env = pgx.make(name)
    step = jax.vmap(pgx.experimental.auto_reset(env.step, env.init))

    @jax.jit
    def advance(state, key):
        key, choice, deal = jax.random.split(key, 3)
        legal = state.legal_action_mask.cumsum(axis=1)
        action = (legal > jax.random.uniform(choice, (rounds, 1)) * legal[:, -1:]).argmax(axis=1)
        return step(state, action, jax.random.split(deal, rounds)), key

    key = jax.random.PRNGKey(0)
    state = jax.jit(jax.vmap(env.init))(jax.random.split(key, rounds))
    while True:
        state, key = advance(state, key)
        state.observation.block_until_ready()
        yield rounds


def rate(steps, seconds):
    """By processor time, which counts all of a library's threads and none of another program's."""
    for _ in range(3):
        next(steps)  # compiling
    count, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        count += next(steps)
    return count / spent


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rounds", type=int, default=4096, help="in a batch, ours and pgx's")
    parser.add_argument("--seconds", type=float, default=3, help="for each environment")
    options = parser.parse_args()
    environments = {
        "Space Dominoes, batch": batch_steps(options.rounds),
        "Space Dominoes, batch against `tips`": batch_steps(options.rounds, "tips"),
        "Space Dominoes, a batch of 64 against `expert`": batch_steps(64, "expert"),
        "Space Dominoes, PettingZoo": aec_steps(pettingzoo.env()),
        "PettingZoo `texas_holdem`": aec_steps(texas_holdem_v4.env()),
        "RLCard `uno`": rlcard_steps("uno"),
        **{
            f"pgx `{name}`": pgx_steps(name, options.rounds)
            for name in ("sparrow_mahjong", "leduc_holdem", "kuhn_poker")
        },
    }
    print("| Environment | Steps a second | The batch environment is |\n|---|--:|--:|")
    ours = None
    for name, steps in environments.items():
        speed = rate(steps, options.seconds)
        ours = ours or speed
        print(f"| {name} | {speed:,.0f} | {ours / speed:,.1f}× |", flush=True)


if __name__ == "__main__":
    main()
