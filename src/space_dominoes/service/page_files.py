"""The page's files as a browser gets them, from a server or from a static site."""

import re
from pathlib import Path

PAGE = Path(__file__).parents[1] / "page"
_FOR_READERS = re.compile(r"^ *(?://[^\n]*|/\*(?:(?!\*/).)*\*/$)|^ +", re.MULTILINE | re.DOTALL)


def slimmed(source: str) -> str:
    """A module or stylesheet without its indentation and whole-line comments, which are a third of its
    weight. Lines keep their numbers, so that a stack trace still points into the source."""
    return _FOR_READERS.sub(lambda found: "\n" * found[0].count("\n"), source)
