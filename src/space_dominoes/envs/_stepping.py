"""The batch environment's compiled loops. The engine plays; these only visit each round and encode it."""

import numpy as np
from numpy.typing import NDArray

from space_dominoes.engine.bits import lowest_bit
from space_dominoes.engine.compiler import compiled, inlined
from space_dominoes.engine.masks import ACTIONS, CARDS, NAME_READINGS, card_mask, count_cards
from space_dominoes.engine.random import Stream
from space_dominoes.engine.state import (
    DECK,
    HAND_LIMIT,
    HANDS,
    LEFT,
    LINKED,
    NEXT_CARD,
    OVER,
    PASSES,
    PLAYERS,
    RIGHT,
    TURN,
    State,
    deal,
    deal_deck,
    legal_actions,
    next_seat,
    play,
    points,
    stock_size,
)
from space_dominoes.envs.encoding import FIELDS

Words = NDArray[np.int64]
Bytes = NDArray[np.int8]

_HAND, _CHAIN, _LEFT, _RIGHT = (FIELDS[name].start for name in ("hand", "chain", "left", "right"))
_HAND_SIZES, _STOCK_SIZE = FIELDS["hand_sizes"].start, FIELDS["stock_size"].start
_HAND_LIMIT, _PLAYERS = FIELDS["hand_limit"].start, FIELDS["players"].start
_LINKED, _PASSES = FIELDS["linked"].start, FIELDS["passes"].start


@compiled
def deal_all(
    states: Words, chains: Words, stream: Stream, players: int, dealer: int, hand_limit: int
) -> None:
    for index in range(len(states)):
        deal(states[index], stream, players, dealer, hand_limit)
        chains[index] = _starter(states[index])


@compiled
def set_up_all(
    states: Words, chains: Words, decks: Words, players: int, dealer: int, hand_limit: int
) -> None:
    """As `deal_all`, from given decks of readings."""
    for index in range(len(states)):
        for place in range(CARDS):
            states[index, DECK + place] = decks[index, place]
        deal_deck(states[index], players, dealer, hand_limit)
        chains[index] = _starter(states[index])


@inlined
def _starter(dealt: State) -> int:
    return card_mask(dealt[DECK + dealt[NEXT_CARD] - 1])


@compiled
def first_illegal(states: Words, actions: Words) -> int:
    """The first round in play whose action is illegal, or -1."""
    for index in range(len(states)):
        action, state = actions[index], states[index]
        if not state[OVER] and not (0 <= action < ACTIONS and legal_actions(state) >> action & 1):
            return index
    return -1


@compiled
def step_all(
    states: Words,
    chains: Words,
    stream: Stream,
    actions: Words,
    rewards: NDArray[np.float32],
    scores: NDArray[np.float32],
) -> None:
    """Play each action, or deal again where the round was over. `rewards` and `scores` come zeroed."""
    for index in range(len(states)):
        state = states[index]
        if state[OVER]:
            deal(state, stream, state[PLAYERS], 0, state[HAND_LIMIT])
            chains[index] = _starter(state)
            continue
        mover = state[TURN]
        held = state[HANDS + mover]
        play(state, actions[index])
        chains[index] |= held & ~state[HANDS + mover]
        if state[OVER]:
            for seat in range(state[PLAYERS]):
                scores[index, seat] = points(state, seat)
            rewards[index] = scores[index, mover]


@compiled
def observe_all(states: Words, chains: Words, observations: Bytes, masks: Bytes) -> None:
    """What each seat on turn sees. `observations` and `masks` come zeroed."""
    for index in range(len(states)):
        _observe(states[index], chains[index], observations[index])
        legal = legal_actions(states[index])
        while legal:
            masks[index, lowest_bit(legal)] = 1
            legal &= legal - 1


@inlined
def _observe(state: State, chain: int, seen: Bytes) -> None:
    seat = state[TURN]
    hand = state[HANDS + seat]
    for place in range(CARDS):
        seen[_HAND + place] = hand >> NAME_READINGS[place] & 1
        seen[_CHAIN + place] = chain >> NAME_READINGS[place] & 1
    seen[_LEFT + state[LEFT]] = seen[_RIGHT + state[RIGHT]] = 1
    for distance in range(state[PLAYERS]):
        seen[_HAND_SIZES + distance] = count_cards(state[HANDS + seat])
        seat = next_seat(seat, state[PLAYERS])
    seen[_STOCK_SIZE], seen[_HAND_LIMIT], seen[_PLAYERS] = (
        stock_size(state),
        state[HAND_LIMIT],
        state[PLAYERS],
    )
    seen[_LINKED], seen[_PASSES] = state[LINKED] > state[OVER], state[PASSES]
