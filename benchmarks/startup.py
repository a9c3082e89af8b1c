"""How long importing the library and asking for help take: python benchmarks/startup.py"""

import subprocess
import sys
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


if __name__ == "__main__":
    print(f"{'import space_dominoes':24}{median(import_milliseconds() for _ in range(RUNS)):5.0f} ms")
    for name, arguments in COMMANDS.items():
        took = median(milliseconds(arguments) for _ in range(RUNS))
        print(f"{name:24}{took:5.0f} ms, with Python's own start")
