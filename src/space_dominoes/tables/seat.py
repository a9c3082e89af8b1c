"""Who sits in a seat."""

from typing import Literal

from msgspec import Struct

from space_dominoes import SpaceDominoesError, bots
from space_dominoes.tables.errors import RefusalError
from space_dominoes.tables.names import clean_name
from space_dominoes.tables.secrets import hashed

Kind = Literal["person", "program", "bot", "open"]


class Heir(Struct, frozen=True):
    """Somebody who takes over a seat at the next deal, unless its owner returns first."""

    token_hash: str
    device: str


class Seat(Struct, frozen=True):
    kind: Kind
    name: str | None = None
    """A built-in bot's name is its level."""
    token_hash: str | None = None
    device: str | None = None
    """Seats that share a device have the same one. It is not a secret."""
    host: bool = False
    stand_in: str | None = None
    left: bool = False
    """The player has left or, once the match is over, is out of the rematch."""
    dismissed: bool = False
    """In a tournament, the stand-in stays for as long as the player is out of the stage."""
    excused: bool = False
    """The player was there when the stage was closed, and so does not miss its last deals."""
    bot_played: str | None = None
    """The level of a stand-in that has moved in this round."""
    moved: bool = False
    """In a tournament, the player has made a move of their own in this round."""
    bot_helped: bool = False
    """A stand-in has moved in this match."""
    ready: bool = False
    contribution: str = ""
    code_hash: str | None = None
    code_expires: float = 0.0
    on_offer: bool = False
    """The latest code was made by somebody else, while this player was gone."""
    heir: Heir | None = None
    member: int | None = None
    """At a club's table, the player's number in the club."""
    face: str | None = None

    @property
    def is_player(self) -> bool:
        """Whether somebody holds a token for it."""
        return self.token_hash is not None

    @property
    def has_contributed(self) -> bool:
        """For good. A member's first contribution counts, or one of their devices would undo another's."""
        return self.member is not None and bool(self.contribution)

    @property
    def level(self) -> str | None:
        return self.name if self.kind == "bot" else None

    @property
    def bot_level(self) -> str | None:
        """The built-in bot that makes this seat's moves, if one does."""
        return self.name if self.kind == "bot" else self.stand_in


OPEN = Seat("open")


def player(name: str, token: str, device: str, *, program: bool) -> Seat:
    return Seat("program" if program else "person", clean_name(name), hashed(token), device)


def open_or_bot(text: str) -> Seat:
    """The seat written as `open` or `bot:LEVEL`."""
    if text == "open":
        return OPEN
    if not text.startswith("bot:"):
        raise RefusalError("bad_seats")
    return Seat("bot", checked_level(text.removeprefix("bot:")))


def checked_level(level: str) -> str:
    try:
        return bots.check_name(level)
    except SpaceDominoesError as unknown:
        raise RefusalError(
            "bad_level", level=unknown.params["name"], levels=unknown.params["levels"]
        ) from None
