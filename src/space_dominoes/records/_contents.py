"""What a record holds, apart from how it is read and written."""

from dataclasses import dataclass
from itertools import count, islice
from typing import NamedTuple

from space_dominoes.rules.match import Match
from space_dominoes.rules.options import OPTIONS
from space_dominoes.rules.round import Round
from space_dominoes.rules.shuffle import Proof

FORMAT_VERSION, TOURNAMENT_VERSION = 1, 2

RULE_TAGS = {name: name.title().replace("_", "") for name in OPTIONS}

Levels = tuple[str | None, ...]
"""For each seat, the level of a built-in bot, or `None`."""


class Origin(NamedTuple):
    """How a round came about, beyond its cards and moves."""

    proof: Proof | None = None
    """With it, the deal can be checked."""
    set_up: int | None = None
    """In a set-up round, how many of the moves were given rather than played."""
    bot_played: Levels = ()
    """The bots that made moves for players. Empty if none did."""
    duplicate: bool = False
    """It was dealt at all a tournament's tables: the proof has each entrant's share, and names the dealer."""


@dataclass(frozen=True, slots=True)
class Contents:
    names: tuple[str, ...]
    rounds: tuple[Round, ...]
    _origins: tuple[Origin, ...]
    match: Match | None = None
    """The match as it stands after `rounds`; `None` if they are not a match."""
    date: str | None = None
    first_number: int = 1
    """The number of the first round here, which may have been cut from a match."""
    levels: Levels | None = None
    """Which seats are built-in bots; `None` if the record does not say."""
    left_out: tuple[int, ...] = ()
    """The numbers of rounds that were played but lost. With any, the rounds are no match."""

    @property
    def numbers(self) -> tuple[int, ...]:
        """The number of each of `rounds`."""
        lost = set(self.left_out)
        kept = (number for number in count(self.first_number) if number not in lost)
        return tuple(islice(kept, len(self.rounds)))
