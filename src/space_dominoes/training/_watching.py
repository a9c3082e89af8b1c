"""Watching rounds, to learn what moves tell about a hand."""

import numpy as np

from space_dominoes.engine.beliefs import Position, advance
from space_dominoes.engine.bits import lowest_bit
from space_dominoes.engine.compiler import compiled, inlined, plain_int
from space_dominoes.engine.endgame import is_open
from space_dominoes.engine.masks import NAMES
from space_dominoes.engine.random import Stream, random_fraction
from space_dominoes.engine.state import HANDS, LEFT, OVER, RIGHT, TURN, stock_size
from space_dominoes.search.judge import Judge, best_turn, first_action
from space_dominoes.search.tells import TRAIL_COLUMNS, Trail, Watcher, run_card, unplayed_cards
from space_dominoes.training._samples import ROUND_ROOM, Samples
from space_dominoes.training._selfplay import SELF, Regime, deal_round, pick_style, plain_action

_WATCHED_MOVES = 0.25


def new_trail() -> Trail:
    return np.zeros((ROUND_ROOM, TRAIL_COLUMNS), np.int64)


@inlined
def _keep_hand(
    watcher: Watcher, position: Position, trail: Trail, seat: int, samples: Samples, index: int
) -> int:
    """A sample for each unplayed card. Returns the next free index."""
    cards = unplayed_cards(position)
    names = cards & NAMES
    while names:
        samples.lengths[index] = run_card(watcher, position, trail, seat, cards, lowest_bit(names))
        for place in range(samples.lengths[index]):
            samples.rows[index, place] = watcher.rows[place]
        samples.targets[index, 0] = position[HANDS + seat] >> lowest_bit(names) & 1
        index, names = index + 1, names & names - 1
    return index


@compiled
def gather_tells(
    regime: Regime,
    watcher: Watcher,
    judge: Judge,
    position: Position,
    trail: Trail,
    stream: Stream,
    samples: Samples,
) -> int:
    """Play until the samples are full, and return how many rounds that took."""
    index, rounds, full = plain_int(0), 0, len(samples.lengths) - ROUND_ROOM
    while index < full:
        deal_round(regime, position, stream)
        style, moves = pick_style(regime, stream), 0
        while not (position[OVER] or is_open(position)) and index < full:
            seat, stock, move = position[TURN], stock_size(position), trail[moves]
            if random_fraction(stream) < _WATCHED_MOVES:
                index = _keep_hand(watcher, position, trail[:moves], 1 - seat, samples, index)
            if style == SELF or seat == 0:
                action = first_action(judge, position, best_turn(judge, position))
            else:
                action = plain_action(style, position, stream)
            move[0], move[1], move[2], move[3] = seat, action, position[LEFT], position[RIGHT]
            advance(position, action)
            move[4], moves = stock - stock_size(position), moves + 1
        rounds += 1
    return rounds
