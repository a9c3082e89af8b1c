"""The data that ships: the outputs of `space-dominoes puzzles` and `space-dominoes strategy`."""

from pathlib import Path

PUZZLES = Path(__file__).with_name("puzzles.txt")
GUIDE = Path(__file__).with_name("guide.json")
