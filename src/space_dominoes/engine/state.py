"""A whole round in one array of 64-bit words: dealing, playing and scoring it.

Copy a state with `copy_state`. Nothing here checks that an action is legal.
"""

import numpy as np
from numpy.typing import NDArray

from space_dominoes.engine._step import is_over, step
from space_dominoes.engine.bits import lowest_bit, popcount
from space_dominoes.engine.compiler import allocating, compiled, inlined
from space_dominoes.engine.masks import (
    CARDS,
    NAME_READINGS,
    after_link,
    card_mask,
    count_cards,
    count_dots,
    link_actions,
    starter_ends,
    turn_actions,
)
from space_dominoes.engine.random import Stream, shuffle
from space_dominoes.rules.options import HAND_LIMIT_BITS, STANDARD, SWITCHES, packed

State = NDArray[np.int64]

MAX_PLAYERS = 5
MAX_HAND = 14
STANDARD_RULES = packed(STANDARD)
_NO_DRAW_BY_CHOICE = SWITCHES["draw_by_choice"]

PLAYERS, RULES, LEFT, RIGHT, TURN, LINKED, PASSES, OVER = range(8)  # the rules are `packed`
NEXT_CARD = 8  # where in the deck the stock begins
HANDS = 9  # a mask for each seat
DECK = HANDS + MAX_PLAYERS  # a reading for each card, in the order dealt
STATE_SIZE = DECK + CARDS


@allocating
def new_state() -> State:
    return np.zeros(STATE_SIZE, np.int64)


@inlined
def copy_state(source: State, target: State) -> None:
    for field in range(len(source)):
        target[field] = source[field]


@inlined
def cards_dealt(players: int) -> int:
    """How many cards each player gets."""
    return 7 if players <= 3 else 6


@inlined
def next_seat(seat: int, players: int) -> int:
    return 0 if seat + 1 == players else seat + 1


@compiled
def deal_deck(state: State, players: int, dealer: int, rules: int) -> None:
    """Start a round from the cards at `state[DECK:]`."""
    for field in range(DECK):
        state[field] = 0
    state[PLAYERS], state[RULES] = players, rules
    seat = state[TURN] = next_seat(dealer, players)
    dealt = players * cards_dealt(players)
    for place in range(dealt):
        state[HANDS + seat] |= card_mask(state[DECK + place])
        seat = next_seat(seat, players)
    state[LEFT], state[RIGHT] = starter_ends(state[DECK + dealt])
    state[NEXT_CARD] = dealt + 1


@compiled
def deal(state: State, stream: Stream, players: int, dealer: int, rules: int) -> None:
    """Shuffle and start a round."""
    for place in range(CARDS):
        state[DECK + place] = NAME_READINGS[place]
    shuffle(stream, state[DECK:STATE_SIZE])
    deal_deck(state, players, dealer, rules)


@inlined
def stock_size(state: State) -> int:
    size: int = CARDS - state[NEXT_CARD]
    return size


@inlined
def room_in_hand(rules: int, cards: int) -> int:
    """How many more cards a player who holds so many may draw."""
    return (rules & HAND_LIMIT_BITS) - cards


@inlined
def draws_by_choice(rules: int) -> bool:
    return rules & _NO_DRAW_BY_CHOICE == 0


@inlined
def rules_allow_draw(rules: int, hand: int, links: int) -> bool:
    """Whether a player with this hand and these links may begin by drawing, if there is a stock."""
    return (room_in_hand(rules, count_cards(hand)) > 0) & (draws_by_choice(rules) | (links == 0))


@inlined
def _links(state: State) -> int:
    return link_actions(state[HANDS + state[TURN]], state[LEFT], state[RIGHT])


@inlined
def can_draw(state: State) -> int:
    """1 if the stock and the rules let the seat on turn draw, else 0."""
    allowed = rules_allow_draw(state[RULES], state[HANDS + state[TURN]], _links(state))
    return 1 if allowed & (stock_size(state) > 0) else 0


@inlined
def legal_actions(state: State) -> int:
    """A bit for each legal action; none once the round is over."""
    return 0 if state[OVER] else turn_actions(_links(state), state[LINKED], can_draw(state))


@compiled
def play(state: State, action: int) -> None:
    held = HANDS + state[TURN]
    top = card_mask(state[DECK + state[NEXT_CARD]]) if stock_size(state) > 0 else 0
    laid = after_link(state[held], state[LEFT], state[RIGHT], action)
    state[held], state[LEFT], state[RIGHT], state[PASSES], state[LINKED], took, moves_on = step(
        state[held], state[LEFT], state[RIGHT], state[PASSES], action, laid, top
    )
    state[NEXT_CARD] += took
    state[OVER] = is_over(state[held], state[PASSES], state[PLAYERS])
    if moves_on:
        state[TURN] = next_seat(state[TURN], state[PLAYERS])


@compiled
def winners(state: State) -> int:
    """A bit for each seat that won a finished round."""
    if state[PASSES] == 0:
        went_out: int = 1 << state[TURN]
        return went_out
    fewest, seats = 1 << 30, 0
    for seat in range(state[PLAYERS]):
        dots = count_dots(state[HANDS + seat])
        if dots < fewest:
            fewest, seats = dots, 0
        seats |= (dots == fewest) << seat
    return seats


@compiled
def points(state: State, seat: int) -> int:
    """What a seat takes, or pays if negative, at the end of a finished round."""
    seats = winners(state)
    fewest = count_dots(state[HANDS + lowest_bit(seats)])
    if not seats >> seat & 1:
        return (fewest - count_dots(state[HANDS + seat])) * popcount(seats)
    taken = 0
    for other in range(state[PLAYERS]):
        taken += count_dots(state[HANDS + other]) - fewest
    return taken


@allocating
def perft(state: State, depth: int) -> int:
    """The number of move sequences of exactly `depth` moves, for a depth of 1 or more."""
    sequences, waiting = 0, [(state, depth)]
    while waiting:
        state, depth = waiting.pop()
        actions = legal_actions(state)
        sequences += popcount(actions) if depth == 1 else 0
        while actions and depth > 1:
            child = state.copy()
            play(child, lowest_bit(actions))
            waiting.append((child, depth - 1))
            actions &= actions - 1
    return sequences
