"""Facts that the page reads as `data/NAME.json`. They never change while a release runs, so a static
site ships them as files, and its screens need not wait for Python."""

import json
from collections.abc import Callable
from functools import partial
from itertools import product

from space_dominoes import words
from space_dominoes.bots import NAMES
from space_dominoes.bots.ratings import ratings
from space_dominoes.clubs.club import FACES
from space_dominoes.coach import daily
from space_dominoes.coach.puzzles import DAILY_GRADES
from space_dominoes.coach.shipped import GUIDE
from space_dominoes.rules.board import MAX_PLAYERS
from space_dominoes.rules.links import links
from space_dominoes.service import _lessons as lessons
from space_dominoes.service.wire import encode
from space_dominoes.tables.position import position
from space_dominoes.tables.terms import offers


def _made_up_names() -> dict[str, tuple[str, int]]:
    """The names that the page gives to people who type none, so that it can show them in any language."""
    keys = [
        ("home.astronaut", 1),
        ("app.former_member", 1),
        *(("setup.player", seat) for seat in range(1, MAX_PLAYERS + 1)),
    ]
    return {words.say(key, tag, seat=seat): (key, seat) for tag in words.LANGUAGES for key, seat in keys}


def _links() -> dict[str, dict[str, list[str]]]:
    """For each end and each card that fits it, the links without their side, such as `=231`."""
    table = {}
    for end in product(range(4), repeat=2):
        fitting = {
            card: [move[1:] for move in moves if move.end == "R"] for card, moves in links((end, end)).items()
        }
        table["".join(map(str, end))] = {str(card): moves for card, moves in fitting.items() if moves}
    return table


def _options() -> object:
    return {
        "languages": words.LANGUAGES,
        "levels": NAMES,
        "ladder": ratings(),
        "daily": {"first": str(daily.FIRST_DAY), "opponent": daily.OPPONENT, "par_setter": daily.PAR_SETTER},
        "puzzle_grades": DAILY_GRADES,
        "terms": offers(),
        "made_up": _made_up_names(),
        "faces": FACES,
        "links": _links(),
    }


def _script(script: lessons.Script) -> object:
    rounds = script.rounds()
    drawn = (
        "starter",
        "history",
        "hand",
        "legal",
        "stock_size",
        "players",
        "seat",
        "turn",
        "linked",
        "no_draw",
    )
    positions = [json.loads(encode(position(round.view(0)))) for round in rounds]
    return {
        "opponent": lessons.OPPONENT,
        "positions": [{name: each[name] for name in drawn} for each in positions],
        "left": [*map(str, rounds[-1].hands[1])],
        "points": positions[-1]["result"]["points"][0],
    }


PAGE_DATA: dict[str, Callable[[], object]] = {
    "options": _options,
    "tutorial": partial(_script, lessons.TUTORIAL),
    "drawing": partial(_script, lessons.DRAWING),
    "guide": lambda: json.loads(GUIDE.read_bytes()),
}
