"""The ladder's opponents in plain Python. Each has one habit that a person can notice and learn from."""

from dataclasses import dataclass
from typing import ClassVar

from space_dominoes.bots.baselines import RandomBot, TipsBot, links_or_forced, view_seed
from space_dominoes.rules.card import Card
from space_dominoes.rules.links import Ends, ends_after, links
from space_dominoes.rules.move import Move
from space_dominoes.rules.round import View

_LONGEST_PLAN = 6  # cards; looking further would take too long with a full hand


@dataclass(frozen=True)
class _Character:
    """Follows its habit while it is paying attention, and otherwise lays any card that fits."""

    seed: int = 0
    attention: ClassVar[float] = 1.0

    def choose(self, view: View) -> Move:
        moves = links_or_forced(view)
        if len(moves) == 1:
            return moves[0]
        # The high bits, because the random bot picks its link by the low ones.
        if self.attention < 1 and view_seed(self.seed, view) / 2**256 >= self.attention:
            return RandomBot(self.seed).choose(view)
        return self._by_habit(view, moves)

    def _by_habit(self, view: View, moves: list[Move]) -> Move:
        raise NotImplementedError


class NoviceBot(_Character):
    """Knows the publisher's tips, but forgets them more often than not."""

    attention = 0.4  # halfway between `random` and `tips` in points

    def _by_habit(self, view: View, moves: list[Move]) -> Move:
        return TipsBot().choose(view)


class HastyBot(_Character):
    """Throws away its heaviest card, and never plans a run: a double is worth just one dot to it."""

    attention = 0.82

    def _by_habit(self, view: View, moves: list[Move]) -> Move:
        return max(moves, key=lambda link: (_dots(link) + _is_double(link), _is_double(link)))


class BlockerBot(_Character):
    """Leaves the others the fewest doubles, whatever that does to its own hand."""

    attention = 0.94

    def _by_habit(self, view: View, moves: list[Move]) -> Move:
        unseen = view.unseen
        return min(moves, key=lambda link: (_openings(unseen, view.ends, link), not _is_double(link)))


class HoarderBot(_Character):
    """Makes every double that it can, but keeps its heavy cards for last."""

    def _by_habit(self, view: View, moves: list[Move]) -> Move:
        return max(moves, key=lambda link: (_is_double(link), -_dots(link)))


class SprinterBot(_Character):
    """Lays the longest run that it can see, at once. It never saves one for later."""

    def _by_habit(self, view: View, moves: list[Move]) -> Move:
        hand, unseen = frozenset(view.hand), view.unseen
        return max(
            moves,
            key=lambda link: (
                _run_from(link, hand, view.ends, _LONGEST_PLAN),
                _is_double(link),
                -_openings(unseen, view.ends, link),
                _dots(link),
            ),
        )


def _is_double(link: Move) -> bool:
    return link.kind == "double"


def _dots(link: Move) -> int:
    return sum(link.digits or ())


def _openings(unseen: tuple[Card, ...], ends: Ends, link: Move) -> int:
    """How many unseen cards could make a double after a link."""
    fits = links(ends_after(ends, link))
    return sum(any(map(_is_double, fits[card])) for card in unseen)


def _run_from(link: Move, hand: frozenset[Card], ends: Ends, most: int) -> int:
    """The cards in the longest turn that begins with a link, counting no further than `most`."""
    longest = 1
    if _is_double(link) and most > 1:
        hand, ends = hand - {link.card}, ends_after(ends, link)
        for following in (each for card in hand for each in links(ends)[card]):
            longest = max(longest, 1 + _run_from(following, hand, ends, most - 1))
            if longest == most:
                break
    return longest
