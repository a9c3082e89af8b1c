"""The part of a round that is common knowledge, and so belongs to `Round` and `View` alike."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from space_dominoes.rules._board import Board, Rules
from space_dominoes.rules._card import Card
from space_dominoes.rules._links import Ends
from space_dominoes.rules._move import Move

History = tuple[tuple[int, Move], ...]


class Step(NamedTuple):
    """A past move, the board that it was made on, and whether it took a card from the stock."""

    seat: int
    move: Move
    before: Board
    took: bool


@dataclass(frozen=True, slots=True)
class Public:
    dealer: int
    starter: Card
    history: History
    """Each move so far, as `(seat, move)`."""
    board: Board

    @property
    def players(self) -> int:
        return len(self.board.hand_sizes)

    @property
    def rules(self) -> Rules:
        return Rules(self.board.hand_limit)

    @property
    def turn(self) -> int:
        """The seat to move. It means nothing once the round is over."""
        return self.board.turn

    @property
    def ends(self) -> Ends:
        """The left and the right end, each as `(inner, outer)`."""
        return self.board.ends

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return self.board.hand_sizes

    @property
    def stock_size(self) -> int:
        return self.board.stock_size

    @property
    def linked(self) -> bool:
        """Whether the player on turn is in a run of doubles."""
        return self.board.linked

    @property
    def passes(self) -> int:
        """Passes since the last link."""
        return self.board.passes

    def steps(self) -> Iterator[Step]:
        """The history, with what the table saw at each move."""
        board = Board.opening(self.players, self.dealer, self.rules, self.starter)
        for seat, move in self.history:
            after = board.after(move)
            yield Step(seat, move, board, took=after.stock_size < board.stock_size)
            board = after
