"""Playing to win a two-player match, not just for points."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from space_dominoes.search.net import OUTPUTS, Floats, write_outcome

_HORIZON = 100  # further than this from the target, a point is a point
_GAINS = np.arange(1, 61)
_MEAN_GAIN = 12.4  # in self-play, where the points that a round is won by are close to geometric
_GAIN_CHANCES = (1 - 1 / _MEAN_GAIN) ** _GAINS
_GAIN_CHANCES /= _GAIN_CHANCES.sum()
_POINT_WORTH = 0.02  # points keep a little worth of their own, so that play never turns aimless


@cache
def winning_chances() -> NDArray[np.float64]:
    """The chance to win the match between equals, by the points that each still needs."""
    chances = np.zeros((_HORIZON + 1, _HORIZON + 1))
    chances[0, :] = 1
    for mine in range(1, _HORIZON + 1):
        after_win = _GAIN_CHANCES @ chances[np.maximum(mine - _GAINS, 0)]
        for theirs in range(1, _HORIZON + 1):
            after_loss = _GAIN_CHANCES @ chances[mine, np.maximum(theirs - _GAINS, 0)]
            chances[mine, theirs] = (after_win[theirs] + after_loss) / 2
    return chances


def match_worth(mine: int, theirs: int) -> Floats:
    """The weights of the net's outputs whose sum best follows the chance to win the match.

    The players need `mine` and `theirs` more points. The sum is scaled to vary as much as the points do.
    """
    mine, theirs = (min(max(need, 1), _HORIZON) for need in (mine, theirs))
    points = np.concatenate([_GAINS, -_GAINS])
    chances = winning_chances()[np.clip(mine - points, 0, mine), np.clip(theirs + points, 0, theirs)]
    frequency = np.tile(_GAIN_CHANCES, 2) / 2
    chances -= winning_chances()[mine, theirs]
    worth = chances * np.sqrt(frequency @ points**2 / (frequency @ chances**2))
    outputs = np.zeros((len(points), OUTPUTS), np.float32)
    for outcome, row in zip(points, outputs, strict=True):
        write_outcome(float(outcome), row)
    weight = np.sqrt(frequency)
    fitted: Floats = np.linalg.lstsq(outputs * weight[:, None], (worth + _POINT_WORTH * points) * weight)[0]
    return fitted.astype(np.float32)
