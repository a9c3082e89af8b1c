"""The part of a round that is common knowledge, and so belongs to `Round` and `View` alike."""

from collections.abc import Iterator
from dataclasses import dataclass

from space_dominoes.rules.board import Board
from space_dominoes.rules.card import Card
from space_dominoes.rules.links import Ends
from space_dominoes.rules.move import Move
from space_dominoes.rules.options import Rules

History = tuple[tuple[int, Move], ...]


@dataclass(frozen=True, slots=True)
class Step:
    """A past move, whether it took a card from the stock, and the board that it was made on."""

    seat: int
    move: Move
    took: bool
    _before: Board


@dataclass(frozen=True, slots=True)
class Public:
    dealer: int
    starter: Card
    history: History
    """Each move so far, as `(seat, move)`."""
    _board: Board

    @property
    def players(self) -> int:
        return len(self._board.hand_sizes)

    @property
    def rules(self) -> Rules:
        return self._board.rules

    @property
    def turn(self) -> int:
        """The seat to move. It means nothing once the round is over."""
        return self._board.turn

    @property
    def ends(self) -> Ends:
        """The left and the right end, each as `(inner, outer)`."""
        return self._board.ends

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return self._board.hand_sizes

    @property
    def stock_size(self) -> int:
        return self._board.stock_size

    @property
    def linked(self) -> bool:
        """Whether the player on turn is in a run of doubles."""
        return self._board.linked

    @property
    def passes(self) -> int:
        """Passes since the last link."""
        return self._board.passes

    @property
    def over(self) -> bool:
        return self._board.over

    def steps(self) -> Iterator[Step]:
        """The history, with what the table saw at each move."""
        board = Board.opening(self.players, self.dealer, self.rules, self.starter)
        for seat, move in self.history:
            after = board.after(move)
            yield Step(seat, move, after.stock_size < board.stock_size, board)
            board = after
