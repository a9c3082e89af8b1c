"""The agent that `train_agent.py` trains, as a bot. Playing needs only NumPy.

space-dominoes arena examples/agent.py:Agent tips
"""

import numpy as np

from space_dominoes.envs import encoding

WEIGHTS = "agent.npz"


def network(weights, observation, mask):
    """Each action's logit, and the position's value. It takes NumPy's arrays or JAX's."""
    hidden = (observation / np.array(encoding.HIGHEST) @ weights["hidden"] + weights["bias"]).clip(0)
    return hidden @ weights["policy"] + (mask - 1.0) * 1e6, hidden @ weights["value"]


class Agent:
    def __init__(self):
        self.weights = dict(np.load(WEIGHTS))

    def choose(self, view):
        logits, _ = network(self.weights, encoding.observation(view), encoding.action_mask(view))
        return encoding.to_move(logits.argmax(), view)
