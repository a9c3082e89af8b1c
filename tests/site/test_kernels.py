"""The kernels in WebAssembly play and judge as the native ones do."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from space_dominoes.browser.kernels import TABLE
from static_site.ingredients import archives, in_pyodide, kernels

GAMES = Path(__file__).with_name("games.py")


def leaves(value, path=""):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, f"{path}/{key}")
    else:
        yield path, value


@pytest.mark.full
def test_seeded_rounds_hints_and_reviews_come_out_the_same():
    commands = ([sys.executable, GAMES], in_pyodide(GAMES, archives=archives()))
    native, browser = (dict(leaves(json.loads(subprocess.check_output(each)))) for each in commands)
    assert sum(path.startswith("/moves") for path in native) > 150
    # A CPU may fuse a multiplication with an addition, which can change the last rounded digit.
    assert browser == pytest.approx(native, abs=0.011)


@pytest.mark.usefixtures("built_site")  # which --quick does not build
def test_the_rehearsal_reaches_every_kernel_that_python_calls():
    table = json.loads((kernels() / TABLE).read_bytes())
    assert len(table) > 10
    assert [name for name, compiled in table.items() if not compiled] == []
