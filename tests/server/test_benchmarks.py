"""The server's benchmarks run. What they measure is for people to judge."""

import subprocess
import sys

import pytest


@pytest.mark.full
@pytest.mark.parametrize(
    ("command", "says"),
    [
        (
            "load --tables 20 --rate 20 --seconds 1 --pages 20 --parts cost delay idle",
            "20 idle pages",
        ),
        ("move_cost --tables 100", "100 tables, 100 rounds"),
        ("crashes --kills 3 --tables 5", "0 lost, 0 doubled"),
        ("tournaments --evenings 2 --entrants 6", "all 6 have their hands"),
        ("clubs --parts scale --clubs 3 --runs 1 --db sqlite", "3 clubs, 60 games"),
        ("first_page", "home and a table"),
    ],
)
def test_a_small_run_reaches_its_report(command, says, pytestconfig):
    arguments = [sys.executable, "-m", *f"benchmarks.{command}".split()]
    assert says in subprocess.check_output(arguments, cwd=pytestconfig.rootpath, text=True)
