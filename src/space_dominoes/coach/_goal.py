"""Whether a puzzle's goal can still be reached, and how easily.

Puzzles are small, so this searches the plain rules: a page never waits for code to compile.
"""

from dataclasses import dataclass, field
from statistics import fmean
from typing import Literal

from space_dominoes import Move, Round

Kind = Literal["out", "endgame"]

_MAX_SEARCHED = 3000


class TooLargeError(Exception):
    """The search grew too large, so the round is not fit to be a puzzle."""


@dataclass
class Goal:
    """`seat` must go out before its turn ends, or win the endgame. The stock must be empty."""

    kind: Kind
    seat: int
    _known: dict[object, float] = field(default_factory=dict)

    def ease(self, round: Round) -> float:
        """The chance that random moves reach the goal against the most stubborn defence.

        It is above zero exactly when the goal can be forced.
        """
        if result := round.result:
            return float(result.winners == (self.seat,))
        if self.kind == "out" and round.turn != self.seat:
            return 0.0
        key = (round.hands, round._board)
        if key not in self._known:
            if len(self._known) > _MAX_SEARCHED:
                raise TooLargeError
            self._known[key] = self._search(round)
        return self._known[key]

    def _search(self, round: Round) -> float:
        eases = (self.ease(round.play(move)) for move in round.legal_moves())
        if round.turn == self.seat:
            return fmean(eases)
        least = 1.0
        for ease in eases:
            if (least := min(least, ease)) == 0:
                break
        return least

    def best_turn(self, round: Round) -> tuple[Move, ...]:
        """The rest of the turn: the surest way to the goal, or the defence that makes it hardest."""
        seat, moves = round.turn, []
        pick = max if seat == self.seat else min
        while round.turn == seat and not round.result:
            eases = {move: self.ease(round.play(move)) for move in round.legal_moves()}
            moves.append(pick(eases, key=eases.__getitem__))
            round = round.play(moves[-1])
        return tuple(moves)
