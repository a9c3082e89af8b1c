"""A process that helps another must not outlive it, even when that one is killed outright."""

import os
import threading
import time

from space_dominoes.arena._program import kill_programs

_LOOK_SECONDS = 0.2


def end_with(parent: int) -> None:
    """From now on, end this process and its bots as soon as `parent` has gone."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(_LOOK_SECONDS)
        kill_programs()
        os._exit(1)

    if os.name == "posix":  # elsewhere an orphan keeps its parent's id
        threading.Thread(target=watch, daemon=True).start()
