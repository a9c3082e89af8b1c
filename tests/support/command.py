"""The real command, in a process of its own."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "space_dominoes"]


def space_dominoes(*arguments, input="", **environment):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=input,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"LC_ALL": "C.UTF-8"} | environment,
    )
