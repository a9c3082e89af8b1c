"""The batch environment's compiled loops. The engine plays; these only visit each round and encode it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from space_dominoes.engine.bits import lowest_bit
from space_dominoes.engine.compiler import compiled, inlined
from space_dominoes.engine.masks import ACTIONS, CARDS, NAME_READINGS, card_mask, count_cards
from space_dominoes.engine.random import Stream, random_below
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
from space_dominoes.rules.options import HAND_LIMIT_BITS
from space_dominoes.search.plain_play import random_link_action, tips_action

Words = NDArray[np.int64]
Bytes = NDArray[np.int8]

AGENT = 0  # its seat, if it has opponents
ANY_DEALER = -1

_HAND, _CHAIN, _LEFT, _RIGHT = (FIELDS[name].start for name in ("hand", "chain", "left", "right"))
_HAND_SIZES, _STOCK_SIZE = FIELDS["hand_sizes"].start, FIELDS["stock_size"].start
_HAND_LIMIT, _PLAYERS = FIELDS["hand_limit"].start, FIELDS["players"].start
_TURN, _LINKED, _PASSES = (FIELDS[name].start for name in ("turn", "linked", "passes"))


class Batch(NamedTuple):
    states: Words
    chains: Words  # the cards laid in each round
    stream: Stream


@compiled
def deal_each(batch: Batch, which: Words, players: int, dealer: int, rules: int) -> None:
    for index in which:
        seat = random_below(batch.stream, players) if dealer == ANY_DEALER else dealer
        deal(batch.states[index], batch.stream, players, seat, rules)
        batch.chains[index] = _starter(batch.states[index])


@compiled
def set_up_all(batch: Batch, decks: Words, players: int, dealer: int, rules: int) -> None:
    """Deal from given decks of readings."""
    for index, state in enumerate(batch.states):
        for place in range(CARDS):
            state[DECK + place] = decks[index, place]
        deal_deck(state, players, dealer, rules)
        batch.chains[index] = _starter(state)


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


@inlined
def play_one(batch: Batch, index: int, action: int) -> None:
    state = batch.states[index]
    mover = state[TURN]
    held = state[HANDS + mover]
    play(state, action)
    batch.chains[index] |= held & ~state[HANDS + mover]


@compiled
def play_each(batch: Batch, which: Words, actions: Words) -> None:
    for index in which:
        play_one(batch, index, actions[index])


@compiled
def reply_plainly(batch: Batch, which: Words, by_tips: bool) -> None:
    """Play the other seats as `tips` or as `random`, up to the agent's turn."""
    for index in which:
        state = batch.states[index]
        while not state[OVER] and state[TURN] != AGENT:
            play_one(batch, index, tips_action(state) if by_tips else random_link_action(state, batch.stream))


@compiled
def score_each(states: Words, which: Words, scores: NDArray[np.float32]) -> None:
    for index in which:
        for seat in range(states[index, PLAYERS]):
            scores[index, seat] = points(states[index], seat)


@compiled
def observe_all(batch: Batch, seats: Words, observations: Bytes, masks: Bytes) -> None:
    """What these seats see. Each is on turn unless its round is over. The last two arrays come zeroed."""
    states = batch.states
    for index in range(len(states)):
        _observe(states[index], batch.chains[index], seats[index], observations[index])
        legal = legal_actions(states[index])
        while legal:
            masks[index, lowest_bit(legal)] = 1
            legal &= legal - 1


@inlined
def _observe(state: State, chain: int, seat: int, seen: Bytes) -> None:
    seen[_TURN] = state[TURN] - seat + (state[PLAYERS] if state[TURN] < seat else 0)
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
        state[RULES] & HAND_LIMIT_BITS,
        state[PLAYERS],
    )
    seen[_LINKED], seen[_PASSES] = state[LINKED] > state[OVER], state[PASSES]
