"""A round or a match, kept for good. `docs/programmers/records.md` describes the text."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from os import PathLike

from space_dominoes.records._contents import Contents, Levels, Origin
from space_dominoes.records._text import MAX_BYTES
from space_dominoes.rules.errors import SpaceDominoesError
from space_dominoes.rules.match import Match
from space_dominoes.rules.round import Round


@dataclass(frozen=True, slots=True)
class Record(Contents):
    """Make one with `of`, `parse` or `read`; `str(record)` is its text."""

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
        from space_dominoes.records._reader import read_record  # its patterns are slow to compile

        return read_record(text, Record)

    @staticmethod
    def read(path: str | PathLike[str]) -> Record:
        """The record in a file."""
        with open(path, "rb") as file:  # noqa: PTH123  (pathlib is slow to import)
            return Record.parse(file.read(MAX_BYTES + 1))

    def only(self, index: int) -> Record:
        """The record of `rounds[index]` alone."""
        round, origin, number = self.rounds[index], self._origins[index], self.numbers[index]
        return Record(self.names, (round,), (origin,), None, self.date, number, self.levels)

    def __str__(self) -> str:
        from space_dominoes.records._writer import write_record  # json is slow to import

        return write_record(self)


def origins_of(record: Record) -> tuple[Origin, ...]:
    """One for each of the record's rounds."""
    return record._origins


def bot_levels(record: Record, known: Container[str]) -> Levels:
    """Which seats are bots of a `known` level. A record that does not say names each bot by its level."""
    return tuple(level if level and level in known else None for level in record.levels or record.names)
