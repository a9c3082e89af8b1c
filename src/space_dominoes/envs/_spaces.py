"""The shared encoding as Gymnasium spaces."""

import numpy as np
from gymnasium import spaces

from space_dominoes.envs.encoding import ACTIONS, HIGHEST


def observation_space() -> spaces.Dict:
    observation = spaces.Box(0, np.array(HIGHEST, np.int8), dtype=np.int8)
    return spaces.Dict(observation=observation, action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8))


def action_space() -> spaces.Space[np.int64]:
    return spaces.Discrete(ACTIONS)
