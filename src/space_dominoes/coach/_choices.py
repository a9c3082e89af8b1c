"""What a seat can do now, as whole turns, with the net's first impression of each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from space_dominoes import Card, Move, Rules, View
from space_dominoes.engine.beliefs import Position, advance
from space_dominoes.engine.conversion import action_of, ends_of, mask_of, move_of, position_seen
from space_dominoes.engine.turns import turn_length, turn_link
from space_dominoes.rules.links import Ends, ends_after
from space_dominoes.rules.move import STOP
from space_dominoes.search.judge import Judge, first_action, list_choices, new_judge, rate_turns, survey
from space_dominoes.search.weights import shipped_net

Turn = tuple[Move, ...]
"""The rest of a turn, its `stop` included; or one `draw`; or a `pass`."""


class Outcome(NamedTuple):
    """What a turn leaves, before any card is taken. Turns with the same outcome are one choice."""

    hand: tuple[Card, ...]
    ends: Ends


def outcome(view: View, turn: Sequence[Move]) -> Outcome:
    laid, ends = {move.card for move in turn}, view.ends
    for move in turn:
        ends = ends_after(ends, move)
    return Outcome(tuple(card for card in view.hand if card not in laid), (min(ends), max(ends)))


def coach_judge(players: int, rules: Rules) -> Judge:
    return new_judge(shipped_net("master", players, rules))


class Choices:
    """Built from a view alone, so nothing that follows from it can depend on a hidden card."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.position = position_seen(view)
        self.judge = coach_judge(view.players, view.rules)
        self.start, self.stop = list_choices(self.judge, self.position)
        rate_turns(
            self.judge, self.position, survey(self.judge, self.position, view.turn), self.start, self.stop
        )
        self._values = self.judge.values[: self.stop].copy()

    def restore_ratings(self) -> None:
        """The searches strike off each turn that they look at."""
        self.judge.values[: self.stop] = self._values

    def turn(self, index: int) -> Turn:
        if index == 0:
            return self.moves([first_action(self.judge, self.position, 0)])
        turns = self.judge.turns
        moves = self.moves([turn_link(turns, index, place) for place in range(turn_length(turns, index))])
        goes_on = moves[-1].kind == "double" and len(moves) < len(self.view.hand)
        return (*moves, STOP) if goes_on else moves

    def moves(self, actions: Sequence[int]) -> Turn:
        ends, moves = self.view.ends, []
        for action in actions:
            moves.append(move_of(action, *ends_of(ends)))
            ends = ends_after(ends, moves[-1])
        return tuple(moves)

    def favourites(self, most: int, margin: float) -> list[Turn]:
        """The turns of highest value, each with its own outcome, down to `margin` below the first."""
        order = self.start + np.argsort(-self._values[self.start :], kind="stable")
        found: dict[Outcome, Turn] = {}
        for index in order.tolist():
            if len(found) == most or self._values[index] < self._values[order[0]] - margin:
                break
            turn = self.turn(index)
            found.setdefault(outcome(self.view, turn), turn)
        return list(found.values())

    def impression(self, turn: Turn) -> float | None:
        """The net's value of a turn. It has none for the others when one turn goes out."""
        hand, ends = outcome(self.view, turn)
        listed = self.judge.turns.tree[self.start : self.stop]
        lower, upper = (
            np.minimum(listed["left"], listed["right"]),
            np.maximum(listed["left"], listed["right"]),
        )
        left, right = ends_of(ends)
        same = np.flatnonzero((listed["hand"] == mask_of(hand)) & (lower == left) & (upper == right))
        return float(self._values[self.start + same[0]]) if len(same) else None

    def position_after(self, turn: Turn) -> Position:
        position = self.position.copy()
        for move in turn:
            advance(position, action_of(move))
        return position

    @property
    def longest(self) -> int:
        """The most cards that one turn can lay."""
        return turn_length(self.judge.turns, self.stop - 1)
