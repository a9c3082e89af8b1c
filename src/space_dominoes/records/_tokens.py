"""From a record, however it was saved or sent, to its tags and words."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from space_dominoes.records._contents import RULE_TAGS
from space_dominoes.records._text import MAX_BYTES, text_of
from space_dominoes.records.wrapping import is_mail, mail_parts, unwrapped
from space_dominoes.rules.errors import RecordError, SpaceDominoesError, quoted
from space_dominoes.rules.missing import MissingPackageError
from space_dominoes.rules.move import DASHES

_QUOTES = "\"“”„‟«»″'‘’"
_FLAGS = re.VERBOSE | re.IGNORECASE
# Release 1.0 wrote this comment. It is known by its words, so that it hides nothing when lines run together.
_OLD_COMMENT = r"\s++".join(
    ["the", "match", "is", "not", "over:", "this", "record", "holds", "its", "finished", "rounds", r"only\."]
)
_TOKEN = re.compile(
    rf"""
      [\s,`]++ | ~~~++ | \{{ [^}}]*+ \}} | [{_QUOTES}]++ (?=\s*+\Z)         # spacing, fences, {{ comments }}
    | \# \s*+ {_OLD_COMMENT} (?= [^\S\n]*+ (?:[\[\#;{{`\n]|\Z) )
    | (?P<comment> [\#;] .*+ )
    | (?P<signature> (?: (?:--|[–—]|_{{5,}}+)(?=\s|\Z) | sent\s(?:from|with) | enviado\s(?:desde|con)
                       | (?:get|obtener)\soutlook ) (?s:.*+) )
    | \[ \s*+ (?P<tag>\w++) \s*+ (?:
          (?P<string> "(?:[^"\\\n]|\\.)*+" | [“”„«] [^“”«»\n]*+ [“”»] ) \s*+ | (?P<bare>[^\]]*+) ) \]
    | (?P<seat>[0-9]) [^\S\n]*+ :
    | (?P<move> [LR] \s*+ [^\w\s\[{{\#;] \s*+ [0-9]++ | [^\s\[{{\#;,`]++ | .++ )
    """,
    _FLAGS,
)
_FIRST_TAG = re.compile(rf"\[ \s*+ spacedominoes [\s{_QUOTES}]*+ [^\s\]]", _FLAGS)
_COMMENTS = re.compile(r"(?: \s++ | [\#;].*+ | \{[^}]*+\} )*+", _FLAGS)
_NAMES = "|".join(
    ["round | dealer | deck | result | seat[0-9] | target | rounds | match", *RULE_TAGS.values()]
)
_OUR_TAG = rf"\[ \s*+ (?: {_NAMES} ) \b"
_PLAY = re.compile(
    rf"{_OUR_TAG} | \b[0-9]: \s*+ (?:[LR]\W[0-3]|draw|pass) | \b[LR]\W[0-3]{{3}} \s*+ \Z", _FLAGS
)
_DECK = re.compile(r"\[ \s*+ deck \W++ [0-3]{3}", _FLAGS)


class Token(NamedTuple):
    """A tag (`kind` is its name in lower case), a seat's label (`":"`) or a move (`""`)."""

    line: int
    kind: str
    text: str


SEAT, MOVE = ":", ""


def tokens(source: str | bytes) -> Iterator[Token]:
    text = unwrapped(_text(source))
    start = _start(text)
    line, tags_on_line = text.count("\n", 0, start) + 1, 0
    for found in _TOKEN.finditer(text, start):
        if found["tag"]:
            tags_on_line += 1
            yield Token(line, found["tag"].lower(), _value(found, line))
        elif found["seat"]:
            yield Token(line, SEAT, found["seat"])
        elif move := found["move"]:
            if move[0] in "[{":
                raise RecordError("record_unclosed", line, text=quoted(move))
            yield Token(line, MOVE, move)
        elif found["comment"] and _hides_play(found["comment"], tags_on_line):
            raise RecordError("record_run_together", line, text=quoted(found["comment"]))
        elif found["signature"] and _PLAY.search(found["signature"]):
            raise RecordError("record_after_signature", line)
        if breaks := found[0].count("\n"):
            line, tags_on_line = line + breaks, 0


def _text(source: str | bytes) -> str:
    if not isinstance(source, str | bytes | bytearray):
        raise RecordError("not_a_record")
    if len(source) > MAX_BYTES:
        raise SpaceDominoesError("record_too_large")
    try:
        text = source if isinstance(source, str) else text_of(bytes(source))
        if not is_mail(text):
            return text
        parts = map(text_of, mail_parts(text.encode(errors="replace")))
        return "\n".join(part for part in parts if _FIRST_TAG.search(part))
    except MissingPackageError:
        raise
    except SpaceDominoesError:
        raise RecordError("not_a_record") from None


def _start(text: str) -> int:
    """Where the first tag is. Prose may come before it, but no part of a game may."""
    comments = _COMMENTS.match(text)
    if comments and _FIRST_TAG.match(text, comments.end()):
        return comments.end()
    first = _FIRST_TAG.search(text)
    if first is None:
        raise RecordError("not_a_record")
    if deck := _DECK.search(text, 0, first.start()):
        raise RecordError("record_tag_misplaced", text.count("\n", 0, deck.start()) + 1, tag="Deck")
    return first.start()


def _hides_play(comment: str, tags_on_line: int) -> bool:
    """Whether a comment has lost the line break that ended it, and swallowed what followed."""
    if tags_on_line > 1:
        return bool(_PLAY.search(comment))
    on_purpose = comment.lstrip("#; \t").startswith("[")
    return not on_purpose and bool(_DECK.search(comment)) and comment.count("[") > 2


def _value(tag: re.Match[str], line: int) -> str:
    if tag["string"] is not None:
        value = tag["string"][1:-1]
    elif "[" in tag["bare"]:
        raise RecordError("record_unclosed", line, text=quoted(tag[0]))
    else:
        value = " ".join(tag["bare"].split()).strip(_QUOTES)
    if not tag["tag"].lower().startswith("seat"):
        value = value.translate(DASHES)
    with suppress(ValueError):  # a backslash typed by hand stands for itself
        value = json.loads(f'"{value}"', strict=False)
    return value.encode(errors="replace").decode()  # half of a surrogate pair cannot be stored
