"""The data that ships, from `space-dominoes puzzles`, `space-dominoes strategy` and `daily_deals.py`."""

from pathlib import Path

PUZZLES = Path(__file__).with_name("puzzles.txt")
GUIDE = Path(__file__).with_name("guide.json")
DAILY_DEALS = Path(__file__).with_name("daily.txt")
