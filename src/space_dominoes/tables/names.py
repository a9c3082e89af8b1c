"""What a player may be called."""

import re
import unicodedata

from space_dominoes.tables.errors import RefusalError

MAX_NAME, MAX_TITLE = 40, 80

_UNSAFE_CATEGORIES = ("Cc", "Cf", "Cs")  # controls, direction overrides and the like, lone surrogates
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # emoji and Persian need them
# Letters and symbols that draw nothing: Hangul's fillers, the empty Braille cell and the empty note.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
_INVISIBLE = re.compile(
    f"[{_JOINERS}\u034f\ufe00-\ufe0f]"
)  # with the grapheme joiner and variation selectors
# The flags of England, Scotland and Wales are a black flag followed by invisible tags.
_FLAG_OR_CHARACTER = re.compile("\U0001f3f4[\U000e0030-\U000e007a]{3,7}\U000e007f|.", re.DOTALL)


def clean_name(name: str, limit: int = MAX_NAME) -> str:
    """A name that shows, without the characters that a page, a terminal or a database would act on."""
    name = " ".join(_FLAG_OR_CHARACTER.sub(_kept, name).split())
    if len(name) > limit or not any(
        unicodedata.category(c)[0] not in "MZ" for c in name if c not in _JOINERS
    ):
        raise RefusalError("bad_name", limit=limit)
    return name


def look_of(name: str) -> str:
    """Equal for two names that a reader would take for one, however each was typed."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", name)).casefold()


def _kept(found: re.Match[str]) -> str:
    text = found[0]
    if len(text) > 1 or text in _JOINERS:
        return text
    if text.isspace() or text in _BLANKS:
        return " "
    return "" if unicodedata.category(text) in _UNSAFE_CATEGORIES else text
