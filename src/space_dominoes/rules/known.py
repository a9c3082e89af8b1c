"""The cards that one seat knows, beside what is public. A `View` adds what that seat can do."""

from dataclasses import dataclass

from space_dominoes.rules.card import DECK, Card
from space_dominoes.rules.public import Public
from space_dominoes.rules.result import Result, result_of
from space_dominoes.rules.text import Hands


@dataclass(frozen=True, slots=True)
class Known(Public):
    seat: int | None
    hand: tuple[Card, ...]
    drawn: tuple[Card, ...]
    """The cards that this seat took from the stock, in order: one for each of its `steps` that `took`."""
    revealed: tuple[tuple[Card, ...], ...] = ()
    """Every hand, once the round is over."""

    @property
    def result(self) -> Result | None:
        return result_of(self.revealed) if self.revealed else None

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards in the stock and the other hands, in the order of their names."""
        seen = {self.starter, *self.hand, *(move.card for _, move in self.history)}
        return tuple(card for card in DECK if card not in seen)

    @property
    def _hands(self) -> Hands:
        return self.revealed or [self.hand if seat == self.seat else None for seat in range(self.players)]
