"""A round whose deck is decided card by card, as each one is dealt or taken."""

from __future__ import annotations

from dataclasses import dataclass, replace

from space_dominoes import DECK, Card, IllegalMoveError, Move, Round, Rules
from space_dominoes.rules.board import cards_dealt


@dataclass(frozen=True, slots=True)
class OpenRound:
    players: int
    dealer: int
    rules: Rules
    dealt: tuple[Card, ...] = ()
    """The hands and the starter, in the order dealt."""
    round: Round | None = None
    """There once the starter is. The order of its stock means nothing."""
    waiting: Move | None = None
    """A move that is made, but for the card that it takes."""

    def __deepcopy__(self, _: object) -> OpenRound:
        return self  # OpenSpiel clones a state by deep copies, and this never changes

    @property
    def needs_card(self) -> bool:
        return self.round is None or self.waiting is not None

    @property
    def undecided(self) -> list[Card]:
        """The cards that could come next."""
        return sorted(self.round.stock) if self.round else [card for card in DECK if card not in self.dealt]

    def with_card(self, card: Card) -> OpenRound:
        if card not in self.undecided:
            raise IllegalMoveError("card_twice", card=card)
        if self.round and self.waiting:
            stock = self.round.stock
            deck = (*self.round.deck[: -len(stock)], card, *(other for other in stock if other != card))
            return replace(self, round=replace(self.round, deck=deck).play(self.waiting), waiting=None)
        more = replace(self, dealt=(*self.dealt, card))
        if len(more.dealt) <= self.players * cards_dealt(self.players):
            return more
        dealt = Round.from_deck((*more.dealt, *more.undecided), self.players, self.dealer, self.rules)
        return replace(more, round=dealt)

    def with_move(self, move: Move) -> OpenRound:
        assert self.round
        after = self.round.play(move)
        takes_card = after.stock_size < self.round.stock_size
        return replace(self, waiting=move) if takes_card else replace(self, round=after)
