# /// script
# requires-python = ">=3.11"
# dependencies = ["optax", "rlax", "space-dominoes[gymnasium]"]
#
# [tool.uv.sources]
# space-dominoes = { path = "..", editable = true }
# ///
"""Train an actor-critic against `tips`, with DeepMind's RLax, until it beats `tips` in the arena.

uv run examples/train_agent.py
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import jax
import numpy as np
import optax
import rlax
from agent import WEIGHTS, network

from space_dominoes.envs import encoding
from space_dominoes.envs.batch import BatchEnv

ROUNDS, STEPS, HIDDEN = 256, 16, 128
POINTS = 20  # rewards are scaled to about 1
optimizer = optax.adam(3e-3)


@jax.jit
def act(weights, seen, key):
    return jax.random.categorical(key, network(weights, seen["observation"], seen["action_mask"])[0])


def loss(weights, steps):
    """For the steps of one of the rounds."""
    logits, values = network(weights, steps["observation"], steps["action_mask"])
    logits, actions, playing = logits[:-1], steps["action"][:-1], steps["action_mask"][:-1].max(axis=1) * 1.0
    errors = rlax.td_lambda(values[:-1], steps["reward"][:-1], steps["discount"][:-1], values[1:], 0.8)
    actor = rlax.policy_gradient_loss(logits, actions, errors, playing) + 0.02 * rlax.entropy_loss(
        logits, playing
    )
    return actor + (rlax.l2_loss(errors) * playing).mean()


@jax.jit
def learn(weights, moments, steps):
    gradient = jax.grad(lambda weights: jax.vmap(loss, (None, 1))(weights, steps).mean())(weights)
    change, moments = optimizer.update(gradient, moments)
    return optax.apply_updates(weights, change), moments


def training():
    """Yields the weights after each update."""
    key, env = jax.random.key(0), BatchEnv(ROUNDS, opponent="tips")
    weights = {
        "hidden": 0.1 * jax.random.normal(key, (encoding.SIZE, HIDDEN)),
        "bias": np.zeros(HIDDEN, np.float32),
        "policy": np.zeros((HIDDEN, encoding.ACTIONS), np.float32),
        "value": np.zeros(HIDDEN, np.float32),
    }
    moments, (seen, _) = optimizer.init(weights), env.reset(seed=0)
    while True:
        steps, (key, *keys) = [], jax.random.split(key, STEPS + 1)
        for step_key in keys:
            before, action = seen, np.asarray(act(weights, seen, step_key))
            seen, reward, over, _, _ = env.step(action)
            steps.append(before | {"action": action, "reward": reward / POINTS, "discount": 1.0 - over})
        weights, moments = learn(weights, moments, jax.tree.map(lambda *parts: np.stack(parts), *steps))
        yield weights


def arena(deals, seed):
    """The agent's points a round against `tips`."""
    agent = f"{Path(__file__).with_name('agent.py')}:Agent"
    command = ["arena", agent, "tips", "--deals", str(deals), "--seed", str(seed), "--json"]
    return json.loads(subprocess.check_output([sys.executable, "-m", "space_dominoes", *command]))["points"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--updates", type=int, default=600, help="between two visits to the arena")
    parser.add_argument("--deals", type=int, default=200, help="in each visit")
    options = parser.parse_args()
    for update, weights in enumerate(training(), 1):
        if update % options.updates == 0:
            np.savez(WEIGHTS, **weights)
            points = arena(options.deals, seed=update)
            print(
                "{} steps: {mean:+.1f} points a round ({low:+.1f} to {high:+.1f})".format(
                    update * ROUNDS * STEPS, **points
                )
            )
            if points["low"] > 0:
                break
    print(f"It beats tips. The weights are in {WEIGHTS}.")
