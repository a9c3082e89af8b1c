"""The file that a long run resumes from: a line of JSON for the contest, then one for each whole batch."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from space_dominoes import SpaceDominoesError
from space_dominoes.arena.contest import BATCH, Contest, Outcome
from space_dominoes.records import text_of
from space_dominoes.rules.options import STANDARD, options_of

FORMAT = 1
MAX_BYTES = 256 * 2**20
_MAX_POINTS = 10_000


class Journal:
    """Opening it reads the batches already played. A file of any other kind is left untouched."""

    def __init__(self, path: Path, contest: Contest) -> None:
        self._path, self._players = path, contest.players
        self._heading = {"arena": FORMAT} | contest.settings()
        with self._reporting():
            lines = self._lines()
            self.resumed, self.batches = bool(lines), self._parse(lines)
            # Writing it anew mends a last line that was cut short, and any editor's encoding.
            draft = path.with_name(f"{path.name}.tmp")
            saved = [self._heading, *map(_numbers, self.batches)]
            draft.write_text("".join(map(_line, saved)), encoding="utf-8")
            draft.replace(path)

    def append(self, batch: list[Outcome]) -> None:
        """A last, short batch is not kept: a longer run must play it whole."""
        if len(batch) == BATCH:
            with self._reporting(), self._path.open("a", encoding="utf-8") as file:
                file.write(_line(_numbers(batch)))

    def _lines(self) -> list[tuple[int, str]]:
        if not self._path.exists():
            return []
        if not self._path.is_file() or self._path.stat().st_size > MAX_BYTES:
            raise self._error("journal_foreign")
        try:
            lines = text_of(self._path.read_bytes()).splitlines()
        except SpaceDominoesError:
            raise self._error("journal_foreign") from None
        return [(number, line) for number, line in enumerate(lines, 1) if line.strip()]

    def _parse(self, lines: list[tuple[int, str]]) -> list[list[Outcome]]:
        if not lines:
            return []
        self._check_heading(_json(lines[0][1]))
        batches = []
        for number, line in lines[1:]:
            if batch := _batch(_json(line), self._players):
                batches.append(batch)
            elif number != lines[-1][0] or "]]" in line:  # only a line cut short may be dropped
                raise self._error("journal_damaged", line=number)
        return batches

    def _check_heading(self, heading: object) -> None:
        if not isinstance(heading, dict) or heading.get("arena") != FORMAT:
            raise self._error("journal_foreign")
        saved = {**options_of(STANDARD), **heading}
        for setting, wanted in self._heading.items():
            if (found := saved.get(setting)) != wanted:
                raise self._error("journal_differs", setting=setting, found=repr(found), wanted=repr(wanted))

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self._error("journal_unusable", cause=error.strerror) from None

    def _error(self, code: str, **params: object) -> SpaceDominoesError:
        return SpaceDominoesError(code, file=str(self._path), **params)


def _line(value: object) -> str:
    return json.dumps(value) + "\n"


def _json(line: str) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _numbers(batch: list[Outcome]) -> list[list[float]]:
    """A deal's points, wins and luck: in all, and then from each seat. Older files lack the seats."""
    return [[number for each in (deal, *deal.seats) for number in each[:3]] for deal in batch]


def _batch(value: object, players: int) -> list[Outcome] | None:
    if not isinstance(value, list) or len(value) != BATCH:
        return None
    batch = []
    for deal in value:
        if not isinstance(deal, list) or len(deal) not in (3, 3 + 3 * players):
            return None
        triples = [deal[at : at + 3] for at in range(0, len(deal), 3)]
        if not all(map(_is_outcome, triples)):
            return None
        whole, *seats = (Outcome(points, wins, luck) for points, wins, luck in triples)
        batch.append(whole._replace(seats=tuple(seats)))
    return batch


def _is_outcome(value: object) -> bool:
    match value:
        case [int() | float() as points, int() | float() as wins, int() | float() as luck]:
            return abs(points) + abs(luck) < _MAX_POINTS and 0 <= wins <= 1
    return False
