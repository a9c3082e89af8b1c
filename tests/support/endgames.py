"""Two-player rounds whose stock is empty, and their values by plain minimax on the rules library."""

import random

from space_dominoes import Round


def open_rounds(cards, count):
    """Positions with an empty stock and at most so many cards in the two hands."""
    found, seed = [], 0
    while len(found) < count:
        seed += 1
        round, rng = Round.deal(2, seed), random.Random(seed)
        while not round.result and (round.stock_size or sum(round.hand_sizes) > cards):
            round = round.play(rng.choice(round.legal_moves()))
        if not round.result:
            found.append(round)
    return found


def minimax(round, seat):
    """The seat's points under perfect play."""
    known = {}

    def value(round):
        key = round.hands, round._board
        if key not in known:
            values = [value(round.play(move)) for move in round.legal_moves()]
            best = max if round.turn == seat else min
            known[key] = best(values) if values else round.result.points[seat]
        return known[key]

    return value(round)
