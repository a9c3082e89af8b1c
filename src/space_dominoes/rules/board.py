"""What the whole table can see of a round, and the rules of a turn."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from space_dominoes.rules.card import DECK, Card
from space_dominoes.rules.errors import IllegalMoveError, whole_number
from space_dominoes.rules.links import Ends, ends_after, links, starter_ends
from space_dominoes.rules.move import DRAW, PASS, STOP, Move
from space_dominoes.rules.options import Rules

MIN_PLAYERS, MAX_PLAYERS = 2, 5
TAKING = ("draw", "single", "stop")
"""The kinds of move that take a card, while the stock lasts and unless they go out."""


def checked_players(players: object) -> int:
    return whole_number("players", players, MIN_PLAYERS, MAX_PLAYERS)


def checked_seat(setting: str, seat: object, players: int) -> int:
    return whole_number(setting, seat, 0, players - 1)


def cards_dealt(players: int) -> int:
    """How many cards each player starts with."""
    return 7 if players <= 3 else 6


class Board(NamedTuple):
    """A round with the faces of its hidden cards left out."""

    ends: Ends
    hand_sizes: tuple[int, ...]
    stock_size: int
    rules: Rules
    turn: int
    linked: bool = False
    """The player on turn has made a double link, and may link again or stop."""
    passes: int = 0
    """Passes since the last link."""

    @staticmethod
    def opening(players: int, dealer: int, rules: Rules, starter: Card) -> Board:
        hand_sizes = (cards_dealt(players),) * players
        stock_size = len(DECK) - sum(hand_sizes) - 1
        return Board(starter_ends(starter), hand_sizes, stock_size, rules, (dealer + 1) % players)

    @property
    def over(self) -> bool:
        return 0 in self.hand_sizes or self.passes == len(self.hand_sizes)

    @property
    def may_draw(self) -> bool:
        """Whether the player on turn could draw if no card fitted."""
        return not self.linked and self.stock_size > 0 and self.hand_sizes[self.turn] < self.rules.hand_limit

    def shows_no_link(self, move: Move) -> bool:
        """Whether `move` is allowed only to a player who has no link."""
        return move == PASS or (move == DRAW and not self.rules.draw_by_choice)

    def legal_moves(self, hand: Sequence[Card]) -> tuple[Move, ...]:
        """What the player on turn may do with `hand`, in the order of the notation."""
        if self.over:
            return ()
        fits, moves = links(self.ends), []
        for card in hand:
            moves += fits[card]
        moves.sort()
        if self.linked:
            moves.append(STOP)
        elif self.may_draw and not (moves and self.shows_no_link(DRAW)):
            moves.append(DRAW)
        return tuple(moves) or (PASS,)

    def why_not(self, move: Move, hand: Sequence[Card]) -> IllegalMoveError | None:
        """The rule that forbids `move` to the player on turn, if any does."""
        if self.over:
            return IllegalMoveError("round_over")
        if (card := move.card) is not None:
            if card not in hand:
                return IllegalMoveError("not_in_hand", card=card)
            return None if move in links(self.ends)[card] else self._why_not_link(move, card)
        if move == STOP:
            return None if self.linked else IllegalMoveError("stop_without_double")
        if move == DRAW:
            return None if DRAW in self.legal_moves(hand) else self._why_not_draw()
        return self._why_not_pass(hand)

    def _why_not_link(self, move: Move, card: Card) -> IllegalMoveError:
        side, (inner, outer) = ("left", self.ends[0]) if move.end == "L" else ("right", self.ends[1])
        if others := [link for link in links(self.ends)[card] if link.end == move.end]:
            return IllegalMoveError("fits_another_way", move=move, card=card, moves=", ".join(others))
        return IllegalMoveError(f"no_fit_{side}", card=card, inner=inner, outer=outer)

    def _why_not_draw(self) -> IllegalMoveError:
        if self.linked:
            return IllegalMoveError("draw_after_link")
        if self.stock_size == 0:
            return IllegalMoveError("stock_empty")
        if self.may_draw:
            return IllegalMoveError("draw_with_link")
        return IllegalMoveError("hand_full", limit=self.rules.hand_limit)

    def _why_not_pass(self, hand: Sequence[Card]) -> IllegalMoveError | None:
        if self.linked:
            return IllegalMoveError("pass_after_link")
        if any(links(self.ends)[card] for card in hand):
            return IllegalMoveError("pass_with_link")
        return IllegalMoveError("pass_with_draw") if self.may_draw else None

    def after(self, move: Move) -> Board:
        """The board once the player on turn has made `move`, which must be legal."""
        ends, hand_sizes, stock_size, rules, turn, linked, passes = self
        kind, sizes = move.kind, list(hand_sizes)
        if kind in ("single", "double"):
            ends, passes = ends_after(ends, move), 0
            sizes[turn] -= 1
        elif kind == "pass":
            passes += 1
        went_out = sizes[turn] == 0
        if kind in TAKING and stock_size > 0 and not went_out:
            sizes[turn] += 1
            stock_size -= 1
        if kind in ("single", "stop", "pass") and not went_out:
            turn = (turn + 1) % len(sizes)
        linked = kind == "double" and not went_out
        return Board(ends, tuple(sizes), stock_size, rules, turn, linked, passes)
