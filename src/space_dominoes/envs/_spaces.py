"""The shared encoding as Gymnasium spaces."""

from typing import Any

import numpy as np
from gymnasium import spaces

from space_dominoes.envs.encoding import ACTIONS, HIGHEST


def table_space() -> spaces.Space[Any]:
    return spaces.Box(0, np.array(HIGHEST, np.int8), dtype=np.int8)


def observation_space() -> spaces.Dict:
    return spaces.Dict(observation=table_space(), action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8))


def action_space() -> spaces.Space[np.int64]:
    return spaces.Discrete(ACTIONS)
