"""The ratings of the ladder's opponents, as measured by `python -m benchmarks.ladder --write`."""

import json
from pathlib import Path

FILE = Path(__file__).with_name("ratings.json")


def ratings() -> dict[str, int]:
    found: dict[str, int] = json.loads(FILE.read_text(encoding="ascii"))
    return found
