"""A round, hidden cards and all, and one seat's view of it. Each can make the other."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Protocol

from space_dominoes.rules._request import read_request
from space_dominoes.rules.board import Board, cards_dealt, checked_players, checked_seat
from space_dominoes.rules.card import DECK, Card, distinct_cards
from space_dominoes.rules.errors import IllegalMoveError, SpaceDominoesError, quoted
from space_dominoes.rules.known import Known
from space_dominoes.rules.links import links
from space_dominoes.rules.move import CARD_LAID, Move
from space_dominoes.rules.options import STANDARD, Rules, options_of
from space_dominoes.rules.public import Public
from space_dominoes.rules.result import Result, result_of
from space_dominoes.rules.shuffle import seed_key, shuffle
from space_dominoes.rules.text import as_text, summary


class Scored(Protocol):
    """What a view shows of a `Match`."""

    @property
    def scores(self) -> tuple[int, ...]: ...

    @property
    def target(self) -> int | None: ...


@dataclass(frozen=True, slots=True, repr=False)
class Round(Public):
    """Start one with `deal` or `from_deck`. It never changes: `play` returns the next one."""

    deck: tuple[Card, ...]
    hands: tuple[tuple[Card, ...], ...]
    """By seat, each in the order of its names."""

    @staticmethod
    def deal(players: int = 2, seed: int | None = None, *, dealer: int = 0, rules: Rules = STANDARD) -> Round:
        """A shuffled deal. A seed gives the same one on every platform and in every release."""
        return _deal(shuffle(seed_key(seed)), players, dealer, rules)

    @staticmethod
    def from_deck(deck: Iterable[str], players: int = 2, dealer: int = 0, rules: Rules = STANDARD) -> Round:
        """The deal from the front of `deck`, which is all 40 cards or their names."""
        return _deal(checked_deck(deck), players, dealer, rules)

    @property
    def stock(self) -> tuple[Card, ...]:
        """The next card to be taken comes first."""
        return self.deck[len(DECK) - self.stock_size :]

    @property
    def result(self) -> Result | None:
        return result_of(self.hands) if self.over else None

    def legal_moves(self) -> tuple[Move, ...]:
        """Empty when the round is over."""
        return self._board.legal_moves(self.hands[self._board.turn])

    def play(self, move: Move | str) -> Round:
        """The round after `move`. Raises `IllegalMoveError`, which says why, if it is not allowed."""
        move, before = Move.parse(move), self._board
        seat, hands = before.turn, list(self.hands)
        hand = list(hands[seat])
        if error := before.why_not(move, hand):
            raise error
        board = before.after(move)
        if card := move.card:
            hand.remove(card)
        if board.stock_size < before.stock_size:
            insort(hand, self.deck[-before.stock_size])
        hands[seat] = tuple(hand)
        return Round(self.dealer, self.starter, (*self.history, (seat, move)), board, self.deck, tuple(hands))

    def view(self, seat: int | None, match: Scored | None = None) -> View:
        """What `seat` may know (`None` is a spectator), with the score if the round is in a match."""
        seat = None if seat is None else checked_seat("seat", seat, self.players)
        hand = () if seat is None else self.hands[seat]
        # A card taken from the stock is still in its taker's hand, or was laid by its taker.
        held = {*hand, *[CARD_LAID.get(move) for mover, move in self.history if mover == seat]}
        taken = self.deck[self.deck.index(self.starter) + 1 : len(DECK) - self.stock_size]
        return View(
            dealer=self.dealer,
            starter=self.starter,
            history=self.history,
            _board=self._board,
            seat=seat,
            hand=hand,
            drawn=tuple(filter(held.__contains__, taken)),
            revealed=self.hands if self.over else (),
            scores=match.scores if match else None,
            target=match.target if match else None,
        )

    def __repr__(self) -> str:
        return f"<Round: {summary(self, self.result)}>"

    def __str__(self) -> str:
        return as_text(self, self.result, self.hands, self.stock)

    def _repr_svg_(self) -> str:
        from space_dominoes.rules.picture import as_svg

        return as_svg(self, self.result, self.hands, self.stock)


@dataclass(frozen=True, slots=True, repr=False)
class View(Known):
    """Made by `Round.view`. A spectator's has no `seat` and an empty `hand`."""

    scores: tuple[int, ...] | None = None
    target: int | None = None

    def sample(self, seed: int | None = None) -> Round:
        """A round that this seat cannot tell from the real one: the hidden cards are dealt at random.

        Its whole history is legal, so nobody holds a card that would have fitted when they passed.
        """
        from random import Random

        from space_dominoes.rules.sampling import hands_in, sample_deck

        deck = sample_deck(self, Random(seed_key(seed)))
        return Round(self.dealer, self.starter, self.history, self._board, tuple(deck), hands_in(deck, self))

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
            **options_of(self.rules),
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

    def __repr__(self) -> str:
        viewer = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<View of {viewer}: {summary(self, self.result)}>"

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


def checked_deck(names: object) -> tuple[Card, ...]:
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise SpaceDominoesError("not_a_deck", text=quoted(names))
    deck = distinct_cards(names)
    if missing := [card for card in DECK if card not in deck]:
        raise SpaceDominoesError("deck_short", found=len(deck), missing=" ".join(missing))
    return deck


def _deal(deck: tuple[Card, ...], players: int, dealer: int, rules: Rules) -> Round:
    """One card at a time, beginning at the dealer's left; the next card is the starter."""
    players = checked_players(players)
    dealer = checked_seat("dealer", dealer, players)
    if not isinstance(rules, Rules):
        raise SpaceDominoesError("not_rules", text=quoted(rules))
    dealt = players * cards_dealt(players)
    hands = tuple(
        tuple(sorted(deck[(seat - dealer - 1) % players : dealt : players])) for seat in range(players)
    )
    return Round(dealer, deck[dealt], (), Board.opening(players, dealer, rules, deck[dealt]), deck, hands)
