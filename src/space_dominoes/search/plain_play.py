"""The `tips` and `random` bots in compiled form, to stand for plain players in searches and in training."""

from space_dominoes.engine.bits import lowest_bit, nth_bit, popcount
from space_dominoes.engine.compiler import compiled, inlined
from space_dominoes.engine.masks import LINK_ACTIONS, card_dots, is_double, is_right, link_reading
from space_dominoes.engine.random import Stream, random_below
from space_dominoes.engine.state import LEFT, RIGHT, State, legal_actions


@inlined
def tip_merits(link: int, reading: int) -> tuple[int, int, int, int]:
    """What each of the publisher's tips gives a link: a double, many dots, a symmetric card, a low end."""
    first, last = reading >> 4, reading & 3
    return 1000 * is_double(link), 10 * card_dots(reading), 5 * (first == last), -last


@compiled
def tips_action(state: State) -> int:
    """The move of the `tips` bot."""
    actions = legal_actions(state)
    best, best_rank, links = lowest_bit(actions), -(1 << 30), actions & LINK_ACTIONS
    while links:
        link = lowest_bit(links)
        reading = link_reading(link, state[LEFT], state[RIGHT])
        rank = 128 * sum(tip_merits(link, reading)) - 64 * is_right(link) - reading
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
