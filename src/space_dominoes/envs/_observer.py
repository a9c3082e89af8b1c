"""What OpenSpiel's players see of a state, as text and as numbers."""

from math import prod
from typing import Any

import numpy as np

from space_dominoes import DECK, View
from space_dominoes.envs import _text, encoding
from space_dominoes.envs._chance import OpenRound
from space_dominoes.rules.board import cards_dealt


def stock_dealt(players: int) -> int:
    return len(DECK) - players * cards_dealt(players) - 1


def longest_round(players: int) -> int:
    """A bound on the moves: each link may have a stop after it, and passes by all but one before it."""
    links = len(DECK) - 1
    return links * (2 + players - 1) + stock_dealt(players) + players


class Observer:
    """OpenSpiel's `PyObserver`. Nobody looks at the cards until all are dealt, so their order is not seen."""

    def __init__(self, players: int, perfect_recall: bool, private: bool) -> None:
        self._perfect_recall, self._private = perfect_recall, private
        shapes: dict[str, tuple[int, ...]] = {"observation": (encoding.SIZE,)}
        if perfect_recall:
            shapes |= {
                "seat": (players,),
                "starter": (len(DECK),),
                "drawn": (stock_dealt(players), len(DECK)),
                "moves": (longest_round(players), encoding.ACTIONS),
            }
        sizes = [prod(shape) for shape in shapes.values()]
        self.tensor = np.zeros(sum(sizes), np.float32)
        parts = np.split(self.tensor, np.cumsum(sizes)[:-1])
        self.dict = {name: part.reshape(shapes[name]) for name, part in zip(shapes, parts, strict=True)}

    def set_from(self, state: Any, player: int) -> None:
        self.tensor.fill(0)
        if (view := self._view(state.open_round, player)) is None:
            return
        self.dict["observation"][:] = encoding.observation(view)
        if self._perfect_recall:
            self.dict["seat"][player] = self._private
            self.dict["starter"][DECK.index(view.starter)] = 1
            for order, card in enumerate(view.drawn):
                self.dict["drawn"][order, DECK.index(card)] = 1
            moves = [*(move for _, move in view.history), state.open_round.waiting]
            for order, move in enumerate(filter(None, moves)):
                self.dict["moves"][order, encoding.to_action(move)] = 1

    def string_from(self, state: Any, player: int) -> str:
        open_round: OpenRound = state.open_round
        if (view := self._view(open_round, player)) is None:
            return f"dealing card {len(open_round.dealt) + 1}"
        if not self._perfect_recall:
            return _text.situation(view)
        waiting = f" {view.turn}:{open_round.waiting}" if open_round.waiting else ""
        return f"{_text.situation(view)}\n{_text.recall(view)}{waiting}"

    def _view(self, open_round: OpenRound, player: int) -> View | None:
        return open_round.round.view(player if self._private else None) if open_round.round else None
