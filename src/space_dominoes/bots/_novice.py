"""The level that a newcomer can beat."""

from dataclasses import dataclass

from space_dominoes.bots.baselines import RandomBot, TipsBot, view_seed
from space_dominoes.rules.move import Move
from space_dominoes.rules.view import View

_ATTENTION = 0.4  # halfway between `random` and `tips` in points


@dataclass(frozen=True)
class NoviceBot:
    """Follows the publisher's tips when it is paying attention, and otherwise lays any card that fits."""

    seed: int = 0

    def choose(self, view: View) -> Move:
        # The high bits, because the random bot picks its link by the low ones.
        attentive = view_seed(self.seed, view) / 2**256 < _ATTENTION
        return (TipsBot() if attentive else RandomBot(self.seed)).choose(view)
