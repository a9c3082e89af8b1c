"""A review as typed values. `docs/programmers/coach.md` says what each means."""

from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from space_dominoes import Card, Move
from space_dominoes.words import say


@dataclass(frozen=True)
class Reason:
    code: str
    params: dict[str, int]

    def message(self, language: str = "en") -> str:
        return say(self.code, language, **self.params)


@dataclass(frozen=True)
class Decision:
    step: int
    seat: int
    played: tuple[Move, ...]
    best: tuple[Move, ...]
    given_up: float
    noise: float
    exact: bool
    verdict: Literal["best", "close", "inaccuracy", "mistake", "blunder"]
    reasons: tuple[Reason, ...]


@dataclass(frozen=True)
class Chance:
    step: int
    seat: int
    card: Card | None
    luck: float


@dataclass(frozen=True)
class Account:
    points: int
    order: float
    luck: float
    skill: float
    rest: float
    given_up: float
    decisions: int
    mistakes: int


@dataclass(frozen=True)
class TurningPoint:
    kind: Literal["thrown", "slip"]
    step: int
    seat: int
    points: float


@dataclass(frozen=True)
class GoodMove:
    kind: Literal["run", "draw", "choice"]
    step: int
    cards: int


@dataclass(frozen=True)
class Lesson:
    topic: str
    steps: tuple[int, ...]
    given_up: float


@dataclass(frozen=True)
class Summary:
    grade: int | None
    headline: str
    turning_point: TurningPoint | None
    good_move: GoodMove | None
    lessons: tuple[Lesson, ...]


@dataclass(frozen=True)
class Review:
    expected: tuple[tuple[float, ...], ...]
    decisions: tuple[Decision, ...]
    chances: tuple[Chance, ...]
    seats: tuple[Account, ...]
    summaries: tuple[Summary, ...]

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        """Every seat's, in the order played."""
        return tuple(each for each in self.decisions if each.verdict not in ("best", "close"))

    def to_json(self) -> dict[str, Any]:
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self, enc_hook=str))
        return plain


def typed_review(plain: dict[str, Any]) -> Review:
    return msgspec.convert(plain, Review, dec_hook=lambda kind, text: kind(text))
