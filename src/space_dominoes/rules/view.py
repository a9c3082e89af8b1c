"""All that one seat may know of a round."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from space_dominoes.rules._request import read_request
from space_dominoes.rules.card import DECK, Card
from space_dominoes.rules.errors import IllegalMoveError
from space_dominoes.rules.links import links
from space_dominoes.rules.move import Move
from space_dominoes.rules.public import Public
from space_dominoes.rules.result import Result, result_of
from space_dominoes.rules.shuffle import seed_key
from space_dominoes.rules.text import Hands, as_text

if TYPE_CHECKING:
    from space_dominoes.rules.round import Round


@dataclass(frozen=True, slots=True)
class View(Public):
    """Made by `Round.view`. A spectator's has no `seat` and an empty `hand`."""

    seat: int | None
    hand: tuple[Card, ...]
    drawn: tuple[Card, ...]
    """The cards that this seat took from the stock, in order: one for each of its `steps` that `took`."""
    revealed: tuple[tuple[Card, ...], ...] = ()
    """Every hand, once the round is over."""
    scores: tuple[int, ...] | None = None
    target: int | None = None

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

    def sample(self, seed: int | None = None) -> Round:
        """A round that this seat cannot tell from the real one: the hidden cards are dealt at random.

        Its whole history is legal, so nobody holds a card that would have fitted when they passed.
        """
        from random import Random

        from space_dominoes.rules.sampling import sample_round

        return sample_round(self, Random(seed_key(seed)))

    def legal_moves(self) -> tuple[Move, ...]:
        """Empty unless this seat is on turn."""
        return self._board.legal_moves(self.hand) if self.seat == self.turn else ()

    def why_not(self, choice: Move | Card) -> IllegalMoveError | None:
        """Why this seat cannot make a move, or link a card anywhere; `None` if it can."""
        if self.over:
            return IllegalMoveError("round_over")
        if self.seat != self.turn:
            return IllegalMoveError("not_your_turn")
        if not isinstance(choice, Card):
            return self._board.why_not(Move.parse(choice), self.hand)
        if choice not in self.hand:
            return IllegalMoveError("not_in_hand", card=choice)
        if links(self.ends)[choice]:
            return None
        (_, left), (_, right) = self.ends
        if left == right:
            return IllegalMoveError("no_fit_equal_ends", card=choice, outer=left)
        return IllegalMoveError("no_fit", card=choice, left=left, right=right)

    def to_request(self) -> dict[str, Any]:
        """This view as a request of the line protocol, in plain JSON types."""
        request = {
            "players": self.players,
            "dealer": self.dealer,
            "hand_limit": self.rules.hand_limit,
            "seat": self.seat,
            "starter": str(self.starter),
            "hand": [str(card) for card in self.hand],
            "history": [[seat, str(move)] for seat, move in self.history],
            "legal": [str(move) for move in self.legal_moves()],
            "ends": [list(end) for end in self.ends],
            "hand_sizes": list(self.hand_sizes),
            "stock_size": self.stock_size,
            "drawn": [str(card) for card in self.drawn],
        }
        if self.scores is not None:
            request |= {"scores": list(self.scores), "target": self.target}
        return request

    @staticmethod
    def from_request(request: object) -> View:
        """The view of the seat on turn that a request describes, checked against the rules."""
        return View(**read_request(request))

    def __str__(self) -> str:
        lines = [as_text(self, self.result, self._hands)]
        if self.scores:
            target = f", playing to {self.target}" if self.target else ""
            lines.append(f"Scores  {' '.join(map(str, self.scores))}{target}")
        if legal := self.legal_moves():
            lines.append(f"Legal   {' '.join(legal)}")
        return "\n".join(lines)

    def _repr_svg_(self) -> str:
        from space_dominoes.rules.picture import as_svg

        return as_svg(self, self.result, self._hands)
