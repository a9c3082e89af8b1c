"""Players who follow the guide's advice, or forget one of the publisher's tips, to put both to the test."""

import numpy as np

from space_dominoes.engine.beliefs import Position, double_fits, unseen_cards
from space_dominoes.engine.bits import lowest_bit
from space_dominoes.engine.compiler import compiled
from space_dominoes.engine.masks import LINK_ACTIONS, count_cards, count_dots, link_reading
from space_dominoes.engine.random import Stream, random_fraction
from space_dominoes.engine.state import HANDS, LEFT, RIGHT, TURN, State, legal_actions
from space_dominoes.engine.turns import Turns, list_turns
from space_dominoes.search.features import count_loners
from space_dominoes.search.plain_play import tip_merits

TIPS = ("doubles", "dots", "symmetric", "low_end")
"""In the order of `tip_merits`."""

_COST = 4  # in dots; one number for all three, so that a person can remember it


@compiled
def action_without_tip(state: State, tip: int, stream: Stream) -> int:
    """The move of the `tips` bot, had it never heard one of the `TIPS`. Ties are broken at random."""
    actions = legal_actions(state)
    best, best_merit, links = lowest_bit(actions), -np.inf, actions & LINK_ACTIONS
    while links:
        link = lowest_bit(links)
        merits = tip_merits(link, link_reading(link, state[LEFT], state[RIGHT]))
        merit = sum(merits) - merits[tip] + random_fraction(stream)
        if merit > best_merit:
            best, best_merit = link, merit
        links &= links - 1
    return best


@compiled
def advised_turn(turns: Turns, position: Position) -> int:
    """List the turns of the seat on turn, and return the one that the guide advises: 0 if no card fits.

    It leaves the least cost: for each dot and card kept, each kept card that makes a double link with none
    of the others, and each unseen card that would make a double link at the ends.
    """
    seat = position[TURN]
    count = list_turns(turns, position[HANDS + seat], position[LEFT], position[RIGHT])
    unseen = unseen_cards(position, seat)
    best, least = 0, 1 << 30
    for turn in range(1, count):
        after = turns.tree[turn]
        kept, openings = after["hand"], count_cards(unseen & double_fits(after["left"], after["right"]))
        if kept == 0:
            return turn
        cost = count_dots(kept) + _COST * (count_cards(kept) + count_loners(kept) + openings)
        if cost < least:
            best, least = turn, cost
    return best
