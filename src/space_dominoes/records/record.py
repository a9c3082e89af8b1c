"""A round or a match, kept for good. `docs/programmers/records.md` describes the text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import NamedTuple

from space_dominoes.rules.errors import SpaceDominoesError
from space_dominoes.rules.match import Match
from space_dominoes.rules.round import Round
from space_dominoes.rules.shuffle import Proof

FORMAT_VERSION = 1
MAX_BYTES = 1_000_000


class Origin(NamedTuple):
    """Where a round came from: a deal that can be checked, a set-up position, or neither."""

    proof: Proof | None = None
    set_up: int | None = None
    """In a set-up round, how many of the moves were given rather than played."""


@dataclass(frozen=True, slots=True)
class Record:
    """Make one with `of`, `parse` or `read`; `str(record)` is its text."""

    names: tuple[str, ...]
    rounds: tuple[Round, ...]
    _origins: tuple[Origin, ...]
    match: Match | None = None
    """The match as it stands after `rounds`; `None` if they are not a match."""
    date: str | None = None
    first_number: int = 1
    """The number of the first round here, which may have been cut from a match."""

    @staticmethod
    def of(
        rounds: Round | Iterable[Round], names: Sequence[str] | None = None, match: Match | None = None
    ) -> Record:
        """A record of rounds, of which the last may be unfinished, and of the match that they made."""
        rounds = (rounds,) if isinstance(rounds, Round) else tuple(rounds)
        if not rounds and match is None:
            raise SpaceDominoesError("record_empty")
        players = match.players if match else rounds[0].players
        if names is not None and len(names) != players:
            raise SpaceDominoesError("one_for_each_seat", setting="names", players=players)
        record = Record(tuple(names or [""] * players), rounds, (Origin(),) * len(rounds), match)
        reread = Record.parse(str(record))  # a record that would not open again is refused now
        if reread.rounds != rounds or (match and reread.match and reread.match.scores != match.scores):
            raise SpaceDominoesError("round_of_other_match")
        return record

    @staticmethod
    def parse(text: str | bytes) -> Record:
        """The record in `text`. Raises `RecordError`, which names the line and the cause."""
        from space_dominoes.records._reader import read_record

        return read_record(text)

    @staticmethod
    def read(path: str | PathLike[str]) -> Record:
        """The record in a file."""
        with open(path, "rb") as file:  # noqa: PTH123  (pathlib is slow to import)
            return Record.parse(file.read(MAX_BYTES + 1))

    def only(self, index: int) -> Record:
        """The record of `rounds[index]` alone."""
        number = self.first_number + index % len(self.rounds)
        return Record(self.names, (self.rounds[index],), (self._origins[index],), None, self.date, number)

    def __str__(self) -> str:
        from space_dominoes.records._writer import write_record

        return write_record(self)
