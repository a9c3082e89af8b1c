"""Facts that the page reads as `data/NAME.json`. They never change while a release runs, so a static
site ships them as files, and its screens need not wait for Python."""

import json
from collections.abc import Callable

from space_dominoes import words
from space_dominoes.bots import NAMES
from space_dominoes.bots.ratings import ratings
from space_dominoes.coach import daily
from space_dominoes.coach.puzzles import DAILY_GRADES
from space_dominoes.coach.shipped import GUIDE
from space_dominoes.rules.board import MAX_PLAYERS
from space_dominoes.tables.terms import offers


def _made_up_names() -> dict[str, tuple[str, int]]:
    """The names that the page gives to people who type none, so that it can show them in any language."""
    keys = [("home.astronaut", 1), *(("setup.player", seat) for seat in range(1, MAX_PLAYERS + 1))]
    return {words.say(key, tag, seat=seat): (key, seat) for tag in words.LANGUAGES for key, seat in keys}


def _options() -> object:
    return {
        "languages": words.LANGUAGES,
        "levels": NAMES,
        "ladder": ratings(),
        "daily": {"first": str(daily.FIRST_DAY), "opponent": daily.OPPONENT, "par_setter": daily.PAR_SETTER},
        "puzzle_grades": DAILY_GRADES,
        "terms": offers(),
        "made_up": _made_up_names(),
    }


PAGE_DATA: dict[str, Callable[[], object]] = {
    "options": _options,
    "guide": lambda: json.loads(GUIDE.read_bytes()),
}
