"""What `master`'s nets are told besides: how the cards fall into runs, and which others would help."""

from space_dominoes.engine.beliefs import Chances, Position
from space_dominoes.engine.bits import popcount
from space_dominoes.engine.compiler import compiled, inlined
from space_dominoes.engine.lanes import load, total, where
from space_dominoes.engine.masks import READINGS, count_cards, count_dots, doubles_at, singles_at
from space_dominoes.engine.runs import Runs, at_pair, runs_of
from space_dominoes.engine.state import PLAYERS, stock_size
from space_dominoes.search.features import (
    DRAWS_CARD,
    FEATURES,
    PAIRS,
    PASSES_TURN,
    STOCK_STEPS,
    Groups,
    Outlook,
    Prospect,
    Rows,
    double_ends,
    put,
)

_groups = Groups(FEATURES)
_SHAPE = _groups.add(15, 6, 3)
_TIMING = _groups.add(3, 7, 6)
_RACE = _groups.add(6, 15)
_OUTS = _groups.add(2, 4, 3, 10)
_FITS = _groups.add(2, 3, 10)
_WEIGHT = _groups.add(4, 12)
_PAIR = _groups.add(2, 5, 4, 3)
_SUIT = _groups.add(3, 3, 4, 4)
_EXIT = _groups.add(2, 5, 3, 3)
_END = _groups.add(4, 3, 4, 4)
_THREAT = _groups.add(4, 4, 3, 3)
_THEIR_END = _groups.add(4, 2, 4, 3)
RUN_FEATURES = _groups.size


@inlined
def _tenths(chances: Chances, holder: int, cards: int, scale: float) -> int:
    return min(int(scale * total(where(cards, load(chances, holder * READINGS, READINGS), 0.0))), 9)


@inlined
def _describe_pairs(rows: Rows, filled: int, own: Runs, unseen: int) -> int:
    for pair in range(len(PAIRS)):
        one, other = PAIRS[pair, 0], PAIRS[pair, 1]
        if at_pair(own.tips, other) > at_pair(own.tips, one):
            one, other = other, one
        more, fewer = min(at_pair(own.tips, one), 4), min(at_pair(own.tips, other), 3)
        leads = min(popcount(doubles_at(unseen, other)), 2)
        rows[filled] = _PAIR + (((one == other) * 5 + more) * 4 + fewer) * 3 + leads
        filled += more > 0
    return filled


@compiled
def describe_runs(
    position: Position, outlook: Outlook, chances: Chances, prospect: Prospect, rows: Rows, filled: int
) -> int:
    """Like `describe_prospect`."""
    hand, left, right, plan = prospect
    own, stock, size, unseen = runs_of(hand), stock_size(position), count_cards(hand), outlook.unseen
    runs, few, spare = min(own.fewest, 6) - 1, min(own.fewest, 4) - 1, min(count_cards(own.spare), 2)
    draws, third = int(plan == DRAWS_CARD), min(size // 5, 2)
    filled = put(rows, filled, _SHAPE + (size * 6 + runs) * 3 + spare)
    filled = put(rows, filled, _TIMING + (min(plan, PASSES_TURN) * 7 + STOCK_STEPS[stock]) * 6 + runs)
    filled = put(rows, filled, _RACE + runs * 15 + outlook.shortest)
    filled = put(rows, filled, _WEIGHT + few * 12 + min(count_dots(own.spare) // 2, 11))
    if stock:
        outs = _tenths(chances, outlook.seat, own.joining, 20 / stock)
        filled = put(rows, filled, _OUTS + ((draws * 4 + few) * 3 + third) * 10 + outs)
        fits = _tenths(chances, outlook.seat, own.fitting, 10 / stock)
        filled = put(rows, filled, _FITS + (draws * 3 + third) * 10 + fits)
    filled = _describe_pairs(rows, filled, own, unseen)
    for outer in range(4):
        showing = ((left & 3) == outer) + ((right & 3) == outer)
        loose = min((singles_at(own.loose, outer) * 0x1111 >> 12) & 15, 3)
        spares = min(popcount(singles_at(own.spare, outer)), 2)
        filled = put(rows, filled, _SUIT + ((showing * 3 + spares) * 4 + loose) * 4 + few)
    opened = (at_pair(own.loose, left) > 0) + (at_pair(own.loose, right) > (left == right))
    filled = put(rows, filled, _EXIT + ((draws * 5 + min(runs, 4)) * 3 + opened) * 3 + spare)
    starts = double_ends(own.starts)
    for end in (left, right):
        kind = (doubles_at(hand, end) != 0) + (starts >> end & 1)
        gifts, plans = popcount(singles_at(unseen, end) & starts), popcount(singles_at(hand, end) & starts)
        filled = put(rows, filled, _END + ((few * 3 + kind) * 4 + min(gifts, 3)) * 4 + min(plans, 3))
    if position[PLAYERS] == 2 and stock < 7:
        near, theirs = (stock + 1) // 2, min(outlook.unseen_runs, 4) - 1
        starts = double_ends(outlook.unseen_starts)
        opened = (starts >> left & 1) + (starts >> right & 1)
        filled = put(rows, filled, _THREAT + ((near * 4 + theirs) * 3 + opened) * 3 + min(runs, 2))
        for end in (left, right):
            plans = min(popcount(singles_at(unseen, end) & starts), 2)
            filled = put(
                rows, filled, _THEIR_END + ((near * 2 + (starts >> end & 1)) * 4 + theirs) * 3 + plans
            )
    return filled
