"""How long importing the library, asking for help and the first compile take: python benchmarks/startup.py"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from statistics import median

RUNS = 21
COMMANDS = {
    "python -c pass": ["-c", "pass"],
    "space-dominoes --help": ["-m", "space_dominoes", "--help"],
}


def milliseconds(arguments: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return 1000 * (time.perf_counter() - start)


def import_milliseconds() -> float:
    script = "import time; t = time.perf_counter(); import space_dominoes; print(time.perf_counter() - t)"
    return 1000 * float(subprocess.check_output([sys.executable, "-c", script]))


def first_compile() -> tuple[float, float]:
    """The seconds and the megabytes that the first start needs for the bots and the coach."""
    with tempfile.TemporaryDirectory() as empty:
        start, caches = time.perf_counter(), {"NUMBA_CACHE_DIR": empty, "XDG_CACHE_HOME": empty}
        subprocess.run(
            [sys.executable, "-m", "space_dominoes.cli._warm_up"], check=True, env=os.environ | caches
        )
        seconds, most = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return seconds, most / (2**20 if sys.platform == "darwin" else 2**10)


if __name__ == "__main__":
    print(f"{'import space_dominoes':24}{median(import_milliseconds() for _ in range(RUNS)):5.0f} ms")
    for name, arguments in COMMANDS.items():
        took = median(milliseconds(arguments) for _ in range(RUNS))
        print(f"{name:24}{took:5.0f} ms, with Python's own start")
    print("{:24}{:5.0f} s, in {:.0f} MB".format("the first compile", *first_compile()))
