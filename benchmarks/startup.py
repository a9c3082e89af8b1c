"""How long importing the library and asking for help take: python benchmarks/startup.py"""

import subprocess
import sys
import time
from statistics import median

RUNS = 21
COMMANDS = {
    "python -c pass": ["-c", "pass"],
    "import space_dominoes": ["-c", "import space_dominoes"],
    "space-dominoes --help": ["-m", "space_dominoes", "--help"],
}


def milliseconds(arguments: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return 1000 * (time.perf_counter() - start)


if __name__ == "__main__":
    for name, arguments in COMMANDS.items():
        took = median(milliseconds(arguments) for _ in range(RUNS))
        print(f"{name:24}{took:5.0f} ms, with Python's own start")
