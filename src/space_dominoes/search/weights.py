"""Nets on disk: whole numbers in a compressed NumPy archive, which cannot hold code."""

from functools import cache
from pathlib import Path

import numpy as np

from space_dominoes.rules.options import STANDARD, Rules
from space_dominoes.search.net import Net, aligned_floats

FOLDER = Path(__file__).with_name("weights")
_STEPS = 1024  # in a weight of 1; rounding to this moves a value by a few hundredths of a point


def write_net(net: Net, file: Path) -> None:
    steps = np.rint(net * _STEPS).astype(np.int32)
    # The sign goes into the lowest bit, and high bytes apart from low ones: they compress far better so.
    folded = np.abs(steps) * 2 - (steps < 0)
    np.savez_compressed(file, low=(folded & 255).astype(np.uint8), high=(folded >> 8).astype(np.uint8))


def read_net(file: Path) -> Net:
    with np.load(file, allow_pickle=False) as archive:
        folded = archive["high"].astype(np.int32) << 8 | archive["low"]
    net = aligned_floats(len(folded))
    net[:] = (folded >> 1 ^ -(folded & 1)) / _STEPS
    return net


@cache
def _shipped(name: str) -> Net:
    return read_net(FOLDER / f"{name}.npz")


def shipped_net(level: str, players: int, rules: Rules = STANDARD) -> Net:
    """The net of `expert` or `master`. Every caller shares it, so nobody may write to it."""
    if level == "master" and players == 2 and not rules.draw_by_choice:
        return _shipped("two-quick")
    if level == "master":
        return _shipped("two-master" if players == 2 else "many-master")
    return _shipped("two" if players == 2 else "many-brief")


def tells_net() -> Net:
    """The net for what moves tell about a hand, which is shared in the same way."""
    return _shipped("tells")


def open_net() -> Net:
    """The net for two open hands, which is shared in the same way."""
    return _shipped("open")
