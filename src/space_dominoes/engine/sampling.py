"""Guessing the hidden cards: worlds that a seat cannot tell from the true one."""

from space_dominoes.engine.beliefs import Position, likelihood, unseen_cards
from space_dominoes.engine.bits import lowest_bit
from space_dominoes.engine.compiler import compiled
from space_dominoes.engine.masks import CARDS, NAMES, card_mask, count_cards
from space_dominoes.engine.random import Stream, random_below, random_fraction, shuffle
from space_dominoes.engine.state import DECK, HANDS, NEXT_CARD, PLAYERS, STATE_SIZE, stock_size

GUESS_MEMORY = 2 * CARDS
_FIRST_SWEEPS, _SWEEPS = 30, 3
_UNLIKELY = 1e-6  # not 0, so that a first guess that contradicts a pass can be swapped out of


@compiled
def _swap_cards(world: Position, seat: int, stream: Stream, hidden: Position, sweeps: int) -> None:
    """Offer swaps between two hidden cards, each accepted by how well it fits the clues (Metropolis).

    `hidden` has the cards in its first half and their holders in its second. The seat stands for the stock.
    """
    count = len(hidden) // 2
    cards, holders = hidden[:count], hidden[count:]
    for _ in range(sweeps * count):
        one, other = random_below(stream, count), random_below(stream, count)
        kept = swapped = 1.0
        for place, partner in ((one, other), (other, one)):
            if holders[place] != seat:
                kept *= likelihood(world, holders[place], cards[place]) + _UNLIKELY
                swapped *= likelihood(world, holders[place], cards[partner]) + _UNLIKELY
        if swapped >= kept * random_fraction(stream):
            cards[one], cards[other] = cards[other], cards[one]


@compiled
def first_guess(world: Position, seat: int, stream: Stream, memory: Position) -> int:
    """Start guessing, from the set of unseen cards alone. Returns how much of `memory` is in use."""
    names = unseen_cards(world, seat) & NAMES
    count, place = count_cards(names), 0
    for holder in range(world[PLAYERS]):
        for _ in range(stock_size(world) if holder == seat else count_cards(world[HANDS + holder])):
            memory[place], memory[count + place] = lowest_bit(names), holder
            names &= names - 1
            place += 1
    _swap_cards(world, seat, stream, memory[: 2 * count], _FIRST_SWEEPS)
    return 2 * count


@compiled
def next_guess(world: Position, seat: int, stream: Stream, hidden: Position) -> None:
    """Deal the other hands and the stock of `world` anew, likely hands more often."""
    _swap_cards(world, seat, stream, hidden, _SWEEPS)
    for other in range(world[PLAYERS]):
        if other != seat:
            world[HANDS + other] = 0
    count, in_stock = len(hidden) // 2, world[NEXT_CARD]
    for place in range(count):
        if hidden[count + place] == seat:
            world[DECK + in_stock] = hidden[place]
            in_stock += 1
        else:
            world[HANDS + hidden[count + place]] |= card_mask(hidden[place])
    shuffle(stream, world[DECK + world[NEXT_CARD] : STATE_SIZE])
