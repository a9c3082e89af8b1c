"""Who sits in a seat."""

import unicodedata
from dataclasses import dataclass
from typing import Literal

from space_dominoes.bots import NAMES
from space_dominoes.rules.errors import quoted
from space_dominoes.tables._errors import TableError
from space_dominoes.tables._secrets import hashed

MAX_NAME = 40
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # emoji and Persian need them
_UNSAFE_CATEGORIES = ("Cc", "Cf", "Cs")  # controls, direction overrides and the like, lone surrogates


@dataclass(frozen=True, slots=True)
class Seat:
    kind: Literal["person", "program", "bot", "open"]
    name: str | None = None
    """A built-in bot's name is its level."""
    token_hash: str | None = None
    device: str | None = None
    """Seats that share a device have the same one. It is not a secret."""
    host: bool = False
    stand_in: str | None = None
    ready: bool = False
    contribution: str = ""
    code_hash: str | None = None
    code_expires: float = 0.0

    @property
    def is_player(self) -> bool:
        """Whether somebody holds a token for it."""
        return self.token_hash is not None

    @property
    def bot_level(self) -> str | None:
        """The built-in bot that makes this seat's moves, if one does."""
        return self.name if self.kind == "bot" else self.stand_in

    @property
    def awaited(self) -> bool:
        """Whether the next deal waits for it."""
        return not self.ready and self.bot_level is None


OPEN = Seat("open")


def player(name: str, token: str, device: str, *, program: bool) -> Seat:
    return Seat("program" if program else "person", clean_name(name), hashed(token), device)


def open_or_bot(text: str) -> Seat:
    """The seat written as `open` or `bot:LEVEL`."""
    if text == "open":
        return OPEN
    if not text.startswith("bot:"):
        raise TableError("bad_seats")
    return Seat("bot", checked_level(text.removeprefix("bot:")))


def checked_level(level: str) -> str:
    if level not in NAMES:
        raise TableError("bad_level", level=quoted(level), levels=", ".join(NAMES))
    return level


def clean_name(name: str) -> str:
    """A name without the characters that a page, a terminal or a database would act on."""
    spaced = (" " if c.isspace() else c for c in name)
    kept = "".join(c for c in spaced if c in _JOINERS or unicodedata.category(c) not in _UNSAFE_CATEGORIES)
    name = " ".join(kept.split())
    if not name.strip(_JOINERS + " ") or len(name) > MAX_NAME:
        raise TableError("bad_name", limit=MAX_NAME)
    return name
