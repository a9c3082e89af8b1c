"""From a record's bytes, however they were saved, to its tags and words."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from space_dominoes.records.record import MAX_BYTES
from space_dominoes.rules.errors import RecordError, SpaceDominoesError, quoted

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it begins with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_TOKEN = re.compile(
    r"""
      [\s\ufeff\x1a,]++ | [\#;].*+ | \{[^}]*+\}                          # spacing and comments
    | \[ \s*+ (?P<tag>\w++) \s*+ (?: (?P<string>"(?:[^"\\\n]|\\.)*+") \s*+ | (?P<bare>[^\]]*+) ) \]
    | (?P<seat>[0-9]) [^\S\n]*+ :
    | (?P<move> [LRlr] [^\S\n]*+ [^\w\s] [^\S\n]*+ [0-9]++ | [^\s\[{\#;,]++ | .++ )
    """,
    re.VERBOSE,
)


class Token(NamedTuple):
    """A tag (`kind` is its name in lower case), a seat's label (`":"`) or a move (`""`)."""

    line: int
    kind: str
    text: str


SEAT, MOVE = ":", ""


def tokens(source: str | bytes) -> Iterator[Token]:
    text = _decode(source).replace("\r\n", "\n").replace("\r", "\n")
    line = 1
    for found in _TOKEN.finditer(text):
        if found["tag"]:
            yield Token(line, found["tag"].lower(), _value(found, line))
        elif found["seat"]:
            yield Token(line, SEAT, found["seat"])
        elif (move := found["move"]) and move[0] in "[{":
            raise RecordError("record_unclosed", line, text=quoted(move))
        elif move:
            yield Token(line, MOVE, move)
        line += found[0].count("\n")


def _decode(source: str | bytes) -> str:
    if not isinstance(source, str | bytes | bytearray):
        raise RecordError("not_a_record")
    if len(source) > MAX_BYTES or (
        isinstance(source, str) and len(source.encode(errors="replace")) > MAX_BYTES
    ):
        raise SpaceDominoesError("record_too_large")
    if isinstance(source, str):
        return source
    try:
        return source.decode(_encoding(source))
    except UnicodeDecodeError:
        return source.decode("cp1252", errors="replace")  # what older Windows editors save


def _encoding(data: bytes) -> str:
    for mark, encoding in _BOMS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by the zero byte of its first character.
    return {0: "utf-16-be", 1: "utf-16-le"}.get(data.find(0, 0, 2), "utf-8")


def _value(tag: re.Match[str], line: int) -> str:
    if tag["string"] is None:
        if "[" in tag["bare"]:
            raise RecordError("record_unclosed", line, text=quoted(tag[0]))
        return tag["bare"].strip().strip("\"“”'‘’")
    try:
        value: str = json.loads(tag["string"], strict=False)
    except ValueError:
        value = tag["string"][1:-1]  # a backslash typed by hand stands for itself
    return value.encode(errors="replace").decode()  # half of a surrogate pair cannot be stored
