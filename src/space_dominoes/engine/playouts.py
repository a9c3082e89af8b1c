"""Whole rounds of uniformly random moves, many at once.

The rounds of a batch lie side by side, a row for each field and a lane for each round. The loops over lanes
have no branches, so LLVM turns them into whatever vector instructions the CPU has.
"""

import numpy as np
from numpy.typing import NDArray

from space_dominoes.engine._step import is_over, step
from space_dominoes.engine.bits import popcount
from space_dominoes.engine.compiler import allocating, compiled, inlined
from space_dominoes.engine.masks import CARDS, card_mask, count_cards, link_actions, turn_actions
from space_dominoes.engine.random import Stream, random_word, scramble
from space_dominoes.engine.state import (
    DECK,
    HANDS,
    LEFT,
    LINKED,
    MAX_HAND,
    NEXT_CARD,
    OVER,
    PASSES,
    RIGHT,
    TURN,
    State,
    deal,
    new_state,
    next_seat,
    points,
)

Batch = NDArray[np.int64]

LANES = 64
# A batch has a state's fields up to its hands, which begin with the mover's, and then these.
TOP, DICE, ACTION, MOVES_ON, MOVES = range(DECK, DECK + 5)
ROWS = MOVES + 1


@inlined
def at(row: int, lane: int) -> int:
    return row * LANES + lane


@inlined
def pick_action(actions: int, dice: int) -> int:
    """One of the set bits, each as likely as another, by a binary search on the top half of `dice`."""
    skip = (dice >> 32 & 0xFFFFFFFF) * popcount(actions) >> 32
    action = 0
    for width in (32, 16, 8, 4, 2, 1):
        below = popcount(actions >> action & (1 << width) - 1)
        action += width if skip >= below else 0
        skip -= below if skip >= below else 0
    return action


@compiled
def _choose_actions(batch: Batch) -> None:
    for lane in range(LANES):
        hand = batch[at(HANDS, lane)]
        can_draw = 1 if (batch[at(TOP, lane)] != 0) & (count_cards(hand) < MAX_HAND) else 0
        links = link_actions(hand, batch[at(LEFT, lane)], batch[at(RIGHT, lane)])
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
            hand, left, right, passes, action, top
        )
        # A finished round keeps what its score depends on: the hands, the passes and the turn.
        live = 1 - batch[at(OVER, lane)]
        hand = batch[at(HANDS, lane)] = new_hand if live else hand
        passes = batch[at(PASSES, lane)] = new_passes if live else passes
        over = batch[at(OVER, lane)] = is_over(hand, passes, players)
        batch[at(LEFT, lane)], batch[at(RIGHT, lane)], batch[at(LINKED, lane)] = left, right, linked
        batch[at(NEXT_CARD, lane)] += took
        batch[at(MOVES, lane)] += live
        turn = batch[at(TURN, lane)]
        moves_on = batch[at(MOVES_ON, lane)] = moves_on & live
        batch[at(TURN, lane)] = next_seat(turn, players) if moves_on else turn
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
    for lane in range(np.uint64(LANES)):
        batch[np.uint64(at(TOP, lane))] = stocks[np.uint64(at(batch[np.uint64(at(NEXT_CARD, lane))], lane))]


@compiled
def _deal_lane(batch: Batch, stocks: Batch, lane: int, state: State, stream: Stream, players: int) -> None:
    deal(state, stream, players, players - 1, MAX_HAND)
    for row in range(DECK):
        batch[at(row, lane)] = state[row]
    for place in range(state[NEXT_CARD], CARDS):
        stocks[at(place, lane)] = card_mask(state[DECK + place])
    batch[at(DICE, lane)], batch[at(MOVES, lane)] = random_word(stream), 0


@compiled
def _first_seats_points(batch: Batch, lane: int, state: State, players: int) -> int:
    seat = state[TURN] = batch[at(TURN, lane)]
    state[PASSES] = batch[at(PASSES, lane)]
    for row in range(HANDS, HANDS + players):
        state[HANDS + seat] = batch[at(row, lane)]
        seat = next_seat(seat, players)
    return points(state, 0)


@allocating
def play_out(stream: Stream, players: int, batches: int) -> tuple[int, int]:
    """Deal and play `batches * LANES` rounds. Returns their moves, and the first mover's points."""
    batch, state = np.zeros(ROWS * LANES, np.int64), new_state()
    stocks = np.zeros((CARDS + 1) * LANES, np.int64)  # the row after the last card stays 0: an empty stock
    moves = total = 0
    for _ in range(batches):
        for lane in range(LANES):
            _deal_lane(batch, stocks, lane, state, stream, players)
        going = LANES
        while going:
            _turn_up_stocks(batch, stocks)
            _choose_actions(batch)
            going = _play_actions(batch, players)
            _rotate_hands(batch, players)
        for lane in range(LANES):
            moves += batch[at(MOVES, lane)]
            total += _first_seats_points(batch, lane, state, players)
    return moves, total
