"""Compiled players that follow a rule of thumb, as sparring partners in training and studies."""

from space_dominoes.engine.bits import lowest_bit, nth_bit, popcount
from space_dominoes.engine.compiler import compiled
from space_dominoes.engine.masks import LINK_ACTIONS, card_dots, is_double, is_right, link_reading
from space_dominoes.engine.random import Stream, random_below
from space_dominoes.engine.state import LEFT, RIGHT, State, legal_actions


@compiled
def tips_action(state: State) -> int:
    """The move of the `tips` bot."""
    actions = legal_actions(state)
    best, best_rank, links = lowest_bit(actions), -(1 << 30), actions & LINK_ACTIONS
    while links:
        link = lowest_bit(links)
        reading = link_reading(link, state[LEFT], state[RIGHT])
        first, last = reading >> 4, reading & 3
        merit = 1000 * is_double(link) + 10 * card_dots(reading) + 5 * (first == last) - last
        rank = 128 * merit - 64 * is_right(link) - reading
        if rank > best_rank:
            best, best_rank = link, rank
        links &= links - 1
    return best


@compiled
def random_link_action(state: State, stream: Stream) -> int:
    """A move as the `random` bot makes it."""
    actions = legal_actions(state)
    links = actions & LINK_ACTIONS
    return nth_bit(links, random_below(stream, popcount(links))) if links else lowest_bit(actions)
