"""Whole rounds of uniformly random moves, many at once.

The rounds of a batch lie side by side, a row for each field and a lane for each round. The loops over lanes
have no branches, so LLVM turns them into whatever vector instructions the CPU has.
"""

import numpy as np
from numpy.typing import NDArray

from space_dominoes.engine._lane_moves import either, laid_by, pick_action, stored_end
from space_dominoes.engine._step import is_over, step
from space_dominoes.engine.compiler import allocating, compiled, inlined
from space_dominoes.engine.masks import CARDS, card_mask, link_actions, turn_actions
from space_dominoes.engine.random import Stream, random_word, scramble
from space_dominoes.engine.state import (
    DECK,
    HANDS,
    LEFT,
    LINKED,
    NEXT_CARD,
    OVER,
    PASSES,
    PLAYERS,
    RIGHT,
    RULES,
    STANDARD_RULES,
    TURN,
    State,
    deal,
    new_state,
    next_seat,
    points,
    rules_allow_draw,
)

Batch = NDArray[np.int64]

LANES = 64
# A batch has a state's fields up to its hands, which begin with the mover's, and then these.
TOP, DICE, ACTION, MOVES_ON, MOVES = range(DECK, DECK + 5)
ROWS = MOVES + 1


@inlined
def at(row: int, lane: int) -> np.uint64:
    """Unsigned, or Numba would test whether it counts from the end, and the loop would get no vectors."""
    return np.uint64(row * LANES + lane)


@compiled
def _choose_actions(batch: Batch, rules: int) -> None:
    for lane in range(LANES):
        hand = batch[at(HANDS, lane)]
        links = link_actions(hand, batch[at(LEFT, lane)], batch[at(RIGHT, lane)])
        can_draw = 1 if (batch[at(TOP, lane)] != 0) & rules_allow_draw(rules, hand, links) else 0
        batch[at(ACTION, lane)] = turn_actions(links, batch[at(LINKED, lane)], can_draw)
    for lane in range(LANES):
        dice = batch[at(DICE, lane)]
        batch[at(ACTION, lane)] = pick_action(batch[at(ACTION, lane)], dice)
        batch[at(DICE, lane)] = scramble(dice)


@compiled
def _play_actions(batch: Batch, players: int) -> int:
    """Returns how many rounds go on."""
    going = 0
    for lane in range(LANES):
        hand, left, right = batch[at(HANDS, lane)], batch[at(LEFT, lane)], batch[at(RIGHT, lane)]
        passes, action, top = batch[at(PASSES, lane)], batch[at(ACTION, lane)], batch[at(TOP, lane)]
        new_hand, left, right, new_passes, linked, took, moves_on = step(
            hand, left, right, passes, action, laid_by(hand, left, right, action), top
        )
        # A finished round keeps what its score depends on: the hands, the passes and the turn.
        live = 1 - batch[at(OVER, lane)]
        hand = batch[at(HANDS, lane)] = either(live, new_hand, hand)
        passes = batch[at(PASSES, lane)] = either(live, new_passes, passes)
        over = batch[at(OVER, lane)] = is_over(hand, passes, players)
        batch[at(LEFT, lane)], batch[at(RIGHT, lane)] = stored_end(left), stored_end(right)
        batch[at(LINKED, lane)] = linked
        batch[at(NEXT_CARD, lane)] += took
        batch[at(MOVES, lane)] += live
        turn = batch[at(TURN, lane)]
        moves_on = batch[at(MOVES_ON, lane)] = moves_on & live
        batch[at(TURN, lane)] = either(moves_on, next_seat(turn, players), turn)
        going += 1 - over
    return going


@inlined
def _swap_hands(batch: Batch, row: int) -> None:
    for lane in range(LANES):
        this, following = batch[at(row, lane)], batch[at(row + 1, lane)]
        change = (this ^ following) & -batch[at(MOVES_ON, lane)]
        batch[at(row, lane)], batch[at(row + 1, lane)] = this ^ change, following ^ change


@compiled
def _rotate_hands(batch: Batch, players: int) -> None:
    """Bring the next mover's hand to the front, in the lanes whose turn has ended."""
    for row in range(HANDS, DECK - 1):
        if row + 1 < HANDS + players:
            _swap_hands(batch, row)


@compiled
def _turn_up_stocks(batch: Batch, stocks: Batch) -> None:
    for lane in range(LANES):
        batch[at(TOP, lane)] = stocks[at(batch[at(NEXT_CARD, lane)], lane)]


@compiled
def _fill_lane(batch: Batch, stocks: Batch, lane: int, state: State, stream: Stream) -> None:
    for row in range(HANDS):
        batch[at(row, lane)] = state[row]
    seat, players = state[TURN], state[PLAYERS]
    for row in range(HANDS, HANDS + players):
        batch[at(row, lane)] = state[HANDS + seat]
        seat = next_seat(seat, players)
    for place in range(state[NEXT_CARD], CARDS):
        stocks[at(place, lane)] = card_mask(state[np.uint64(DECK + place)])
    batch[at(DICE, lane)], batch[at(MOVES, lane)] = random_word(stream), 0


@compiled
def _finish_rounds(batch: Batch, stocks: Batch, players: int, rules: int) -> None:
    going = LANES
    while going:
        _turn_up_stocks(batch, stocks)
        _choose_actions(batch, rules)
        going = _play_actions(batch, players)
        _rotate_hands(batch, players)


@inlined
def _read_ending(batch: Batch, lane: int, state: State, players: int) -> None:
    """Give `state` what the points of a lane's finished round depend on."""
    seat = state[TURN] = batch[at(TURN, lane)]
    state[PASSES] = batch[at(PASSES, lane)]
    for row in range(HANDS, HANDS + players):
        state[HANDS + seat] = batch[at(row, lane)]
        seat = next_seat(seat, players)


@allocating
def _new_batch() -> tuple[Batch, Batch]:
    """A batch and its stocks, in which the row after the last card stays 0: an empty stock."""
    return np.zeros(ROWS * LANES, np.int64), np.zeros((CARDS + 1) * LANES, np.int64)


@allocating
def play_out(stream: Stream, players: int, batches: int) -> tuple[int, int]:
    """Deal and play `batches * LANES` rounds. Returns their moves, and the first mover's points."""
    (batch, stocks), state = _new_batch(), new_state()
    moves = total = 0
    for _ in range(batches):
        for lane in range(LANES):
            deal(state, stream, players, players - 1, STANDARD_RULES)
            _fill_lane(batch, stocks, lane, state, stream)
        _finish_rounds(batch, stocks, players, STANDARD_RULES)
        for lane in range(LANES):
            _read_ending(batch, lane, state, players)
            moves += batch[at(MOVES, lane)]
            total += points(state, 0)
    return moves, total


@allocating
def play_on(start: State, stream: Stream, scores: NDArray[np.int64]) -> None:
    """Finish one round again and again, and fill each row of `scores` with the seats' points."""
    (batch, stocks), ending, players = _new_batch(), start.copy(), start[PLAYERS]
    for first in range(0, len(scores), LANES):
        for lane in range(LANES):
            _fill_lane(batch, stocks, lane, start, stream)
        _finish_rounds(batch, stocks, players, start[RULES])
        for lane in range(min(LANES, len(scores) - first)):
            _read_ending(batch, lane, ending, players)
            for seat in range(players):
                scores[first + lane, seat] = points(ending, seat)
