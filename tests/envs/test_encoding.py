import subprocess
import sys

import numpy as np
import pytest

from space_dominoes import DECK, IllegalMoveError
from space_dominoes.envs import encoding
from tests.support.rounds import laid_out, played


def test_an_observation_field_by_field():
    round = laid_out("132 102 003 011 121 303 333", "", "", starter="223", stock="313", hand_limit=12)
    seen = encoding.observation(played(round, "R=231").view(2))
    field = {name: seen[place].tolist() for name, place in encoding.FIELDS.items()}

    assert [card for card, held in zip(DECK, field.pop("hand"), strict=True) if held] == list(round.hands[2])
    assert [card for card, laid in zip(DECK, field.pop("chain"), strict=True) if laid] == ["132", "223"]
    assert np.flatnonzero(field.pop("left")).tolist() == [4 * 2 + 2]
    assert np.flatnonzero(field.pop("right")).tolist() == [4 * 3 + 1]
    assert field == {
        "hand_sizes": [7, 6, 7, 0, 0],
        "stock_size": [18],
        "hand_limit": [12],
        "players": [3],
        "turn": [1],
        "linked": [1],
        "passes": [0],
    }


@pytest.mark.parametrize("action", [-1, 43, 1.0, "draw", None, True, [1], 10**30])
def test_what_is_no_action_is_refused(action):
    with pytest.raises(IllegalMoveError, match="from 0 to 42"):
        encoding.to_move(action, laid_out("", "", starter="223"))


@pytest.mark.parametrize(
    ("module", "library", "extra"),
    [
        ("pettingzoo", "pettingzoo", "pettingzoo"),
        ("openspiel", "pyspiel", "openspiel"),
        ("batch", "gymnasium", "gymnasium"),
    ],
)
def test_a_missing_library_gives_a_one_line_hint(module, library, extra):
    script = (
        f"import sys; sys.modules['{library}'] = None\n"
        f"try: import space_dominoes.envs.{module}\n"
        "except ImportError as error: print(error)"
    )
    (hint,) = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert hint.endswith(f'pip install ".[{extra}]"')
