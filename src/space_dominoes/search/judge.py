"""Rating every whole turn of a position with the net."""

from typing import NamedTuple

import numpy as np

from space_dominoes.engine.beliefs import CHANCES_SIZE, Position, advance, estimate_chances, unseen_cards
from space_dominoes.engine.compiler import compiled, inlined, plain_int
from space_dominoes.engine.lanes import load, store, total
from space_dominoes.engine.masks import DRAW, PASS, STOP, count_cards, count_dots
from space_dominoes.engine.state import (
    HANDS,
    LEFT,
    LINKED,
    OVER,
    PLAYERS,
    RIGHT,
    TURN,
    can_draw,
    stock_size,
)
from space_dominoes.engine.turns import MAX_TURNS, Turns, list_turns, new_turns, turn_length, turn_link
from space_dominoes.search.features import (
    DRAWS_CARD,
    FEATURES,
    LINKS,
    MAX_ROWS,
    PASSES_TURN,
    WAITS,
    Outlook,
    Prospect,
    Rows,
    describe_outlook,
    describe_prospect,
    outlook_of,
)
from space_dominoes.search.net import (
    FEATURE_WEIGHTS,
    OUTPUTS,
    POINTS_SCALE,
    UNITS,
    WIDE,
    Floats,
    Net,
    aligned_floats,
    forward,
    oppose,
    sum_features,
    write_outcome,
)
from space_dominoes.search.run_features import describe_runs


class Judge(NamedTuple):
    """A net, what its owner plays for, and working memory for one thread."""

    net: Net
    worth: Floats  # a weight for each of the net's outputs
    turns: Turns
    values: Floats  # of each turn
    rows: Rows
    chances: Floats
    sums: Floats
    units: Floats


def new_judge(net: Net) -> Judge:
    """A judge who plays for the most points."""
    worth = np.zeros(OUTPUTS, np.float32)
    worth[0] = POINTS_SCALE
    values, rows = np.empty(MAX_TURNS, np.float32), np.zeros(MAX_ROWS, np.uint16)
    memory = (aligned_floats(size) for size in (CHANCES_SIZE, WIDE, UNITS))
    return Judge(net, worth, new_turns(), values, rows, *memory)


@inlined
def _worth_of_outputs(judge: Judge) -> float:
    value: float = total(load(judge.units, 0, OUTPUTS) * load(judge.worth, 0, OUTPUTS))
    return value


@compiled
def worth_of_points(judge: Judge, points: float) -> float:
    write_outcome(points, judge.units)
    return _worth_of_outputs(judge)


@compiled
def take_side(judge: Judge, owner: Judge, is_owner: bool) -> None:
    """Make a judge play for the owner's ends, or against them."""
    store(judge.worth, 0, load(owner.worth, 0, OUTPUTS))
    if not is_owner:
        oppose(judge.worth)


@compiled
def survey(judge: Judge, position: Position, seat: int) -> tuple[Outlook, int]:
    """Prepare to rate prospects for a seat. Returns its outlook and how many features that has."""
    unseen = unseen_cards(position, seat)
    estimate_chances(position, seat, unseen, judge.chances)
    outlook = outlook_of(position, seat, unseen)
    shared = describe_outlook(position, outlook, judge.chances, judge.rows)
    sum_features(judge.net, judge.rows, shared, judge.sums)
    return outlook, shared


@inlined
def run_net(judge: Judge, position: Position, surveyed: tuple[Outlook, int], prospect: Prospect) -> int:
    """Leave a prospect's outputs in `judge.units` and its features in `judge.rows`; return how many."""
    outlook, shared = surveyed
    stop = describe_prospect(position, outlook, judge.chances, prospect, judge.rows, shared)
    if len(judge.net) > FEATURE_WEIGHTS + FEATURES * WIDE:  # only master's nets have rows for runs
        stop = describe_runs(position, outlook, judge.chances, prospect, judge.rows, stop)
    forward(judge.net, judge.sums, judge.rows, shared, stop, judge.units)
    return stop


@inlined
def plan_of(position: Position, turn: int) -> int:
    """Turn 0 lays nothing more: it stops after a link, else draws if it may, else passes."""
    if turn > 0 or position[LINKED]:
        return LINKS
    return DRAWS_CARD if can_draw(position) else PASSES_TURN


@inlined
def first_action(judge: Judge, position: Position, turn: int) -> int:
    if turn > 0:
        return int(judge.turns.tree[turn]["first"])
    return STOP if position[LINKED] else DRAW if can_draw(position) else PASS


@compiled
def run_turn(judge: Judge, position: Position, surveyed: tuple[Outlook, int], turn: int) -> int:
    """`run_net` on what a listed turn leaves."""
    after = judge.turns.tree[turn]
    left, right = plain_int(after["left"]), plain_int(after["right"])
    return run_net(judge, position, surveyed, Prospect(after["hand"], left, right, plan_of(position, turn)))


@compiled
def list_choices(judge: Judge, position: Position) -> tuple[int, int]:
    """List the turns of the seat on turn. Returns the range of those worth a look.

    That leaves out turn 0 if it would be an illegal pass, and all the rest if one turn goes out.
    """
    count = list_turns(judge.turns, position[HANDS + position[TURN]], position[LEFT], position[RIGHT])
    if goes_out(judge, count - 1):
        return count - 1, count
    return int(count > 1 and plan_of(position, 0) == PASSES_TURN), count


@inlined
def goes_out(judge: Judge, turn: int) -> bool:
    return bool(judge.turns.tree[turn]["hand"] == 0)


@compiled
def rate_turns(judge: Judge, position: Position, surveyed: tuple[Outlook, int], start: int, stop: int) -> int:
    """Fill `judge.values` for a range of listed turns, and return the best of them."""
    best = start
    for turn in range(start, stop):
        if goes_out(judge, turn):
            unseen = surveyed[0].unseen
            in_hands = 1 - stock_size(position) / count_cards(unseen)
            judge.values[turn] = worth_of_points(judge, count_dots(unseen) * in_hands)
        else:
            run_turn(judge, position, surveyed, turn)
            judge.values[turn] = _worth_of_outputs(judge)
        best = turn if judge.values[turn] > judge.values[best] else best
    return best


@compiled
def take_favourite(judge: Judge, start: int, stop: int) -> tuple[int, float]:
    """The rated turn of highest value, which is then struck off, and that value."""
    best = start
    for turn in range(start + 1, stop):
        best = turn if judge.values[turn] > judge.values[best] else best
    value, judge.values[best] = judge.values[best], -np.inf
    return best, float(value)


@compiled
def best_turn(judge: Judge, position: Position) -> int:
    """The net's choice, as a turn of `judge.turns`. A forced choice is not rated."""
    start, stop = list_choices(judge, position)
    if stop - start == 1:
        return start
    return rate_turns(judge, position, survey(judge, position, position[TURN]), start, stop)


@compiled
def run_waiting(judge: Judge, position: Position, seat: int) -> int:
    """`run_net` for a seat that is not on turn."""
    plan = WAITS + (position[TURN] - seat - 1) % position[PLAYERS]
    surveyed = survey(judge, position, seat)
    prospect = Prospect(position[HANDS + seat], position[LEFT], position[RIGHT], plan)
    return run_net(judge, position, surveyed, prospect)


@compiled
def seat_value(judge: Judge, position: Position, seat: int) -> float:
    """What an unfinished round is worth to a seat, on what that seat knows."""
    if seat != position[TURN]:
        run_waiting(judge, position, seat)
        return _worth_of_outputs(judge)
    start, stop = list_choices(judge, position)
    return float(judge.values[rate_turns(judge, position, survey(judge, position, seat), start, stop)])


@compiled
def play_turn(judge: Judge, position: Position, turn: int) -> None:
    """Play a listed turn to its end. After a draw the same seat is still on turn."""
    if turn == 0:
        advance(position, first_action(judge, position, turn))
        return
    for place in range(turn_length(judge.turns, turn)):
        advance(position, turn_link(judge.turns, turn, place))
    if position[LINKED] and not position[OVER]:
        advance(position, plain_int(STOP))
