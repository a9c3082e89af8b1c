import json
import subprocess
from pathlib import Path

import pytest

from tests.support.command import space_dominoes

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.full
def test_the_example_trains_an_agent_that_beats_tips(tmp_path, monkeypatch):
    """uv installs RLax and JAX for the script alone. The agent then plays without them, on other deals."""
    monkeypatch.chdir(tmp_path)
    subprocess.run(["uv", "run", EXAMPLES / "train_agent.py"], check=True)
    played = space_dominoes("arena", f"{EXAMPLES / 'agent.py'}:Agent", "tips", "--deals", 200, "--json")
    assert json.loads(played.stdout)["points"]["low"] > 0
