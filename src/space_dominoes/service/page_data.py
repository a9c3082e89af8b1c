"""Facts that the page reads as `data/NAME.json`. They never change while a release runs, so a static
site ships them as files, and its screens need not wait for Python."""

from collections.abc import Callable

from space_dominoes import words
from space_dominoes.bots import LEVELS
from space_dominoes.tables.terms import offers


def _options() -> object:
    return {"languages": words.LANGUAGES, "levels": LEVELS, "terms": offers()}


PAGE_DATA: dict[str, Callable[[], object]] = {"options": _options}
