"""The two bots whose play is fixed for good."""

from dataclasses import dataclass

from space_dominoes.rules.errors import IllegalMoveError
from space_dominoes.rules.move import Move
from space_dominoes.rules.options import packed
from space_dominoes.rules.round import View
from space_dominoes.rules.shuffle import digest


def choices(view: View) -> tuple[Move, ...]:
    """The legal moves of a seat that must be on turn."""
    if legal := view.legal_moves():
        return legal
    raise IllegalMoveError("round_over" if view.over else "not_your_turn")


def view_seed(seed: int, view: View) -> int:
    """256 random bits that follow from a seed and the fields that every request has."""
    table = [seed, view.players, view.dealer, packed(view.rules), view.seat, view.starter]
    return int(digest(" ".join([*map(str, table), *view.hand, *(move for _, move in view.history)])), 16)


def links_or_forced(view: View) -> list[Move]:
    """The links that the seat can make or, with none, its one other move."""
    legal = choices(view)
    return [move for move in legal if move.card] or list(legal)


@dataclass(frozen=True)
class RandomBot:
    """A uniformly random link; with none, the one other legal move."""

    seed: int = 0

    def choose(self, view: View) -> Move:
        moves = links_or_forced(view)
        return moves[view_seed(self.seed, view) % len(moves)]


class TipsBot:
    """The publisher's advice: doubles first, then many dots, then cards that read the same both ways."""

    def choose(self, view: View) -> Move:
        return min(links_or_forced(view), key=lambda move: (-_merit(move), move.end, move.digits))


def _merit(move: Move) -> int:
    a, b, c = move.digits or (0, 0, 0)
    return 1000 * (move.kind == "double") + 10 * (a + b + c) + 5 * (a == c) - c
