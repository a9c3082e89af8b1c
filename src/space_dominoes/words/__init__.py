"""Private: all that a player reads, in one catalogue a language, for the page and the terminal.

A catalogue is a folder of flat JSON sections, so that a page loads only the words that it shows.
"""

import json
import re
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
# A language is a folder named by its tag. English comes first, for people who ask for none of them.
LANGUAGES = ("en", *sorted({path.parent.name for path in FOLDER.glob("*/app.json")} - {"en"}))
PLACEHOLDER = re.compile(r"\{(\w+)\}")


@cache
def catalogue(language: str) -> dict[str, str]:
    """Every section of a language, merged."""
    words: dict[str, str] = {}
    for section in sorted((FOLDER / language).glob("*.json")):
        words |= json.loads(section.read_text(encoding="utf-8"))
    return words


def say(key: str, language: str = "en", /, **params: object) -> str:
    """The text for `key`, or for its `.one` or `.other` form, which the param `count` picks."""
    words = catalogue(language)
    if key not in words:
        key += ".one" if params.get("count") == 1 else ".other"
    return PLACEHOLDER.sub(lambda found: str(params[found[1]]), words[key])
