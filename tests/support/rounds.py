"""Rounds for tests: the referee's vectors, random play, and positions laid out by hand."""

import json
import random
from pathlib import Path

from space_dominoes import DECK, Card, Round, Rules

_FOLDER = Path(__file__).parents[1] / "vectors"
VECTORS = [json.loads(line) for line in (_FOLDER / "rounds.jsonl").read_text().splitlines()]
PERFT = json.loads((_FOLDER / "perft.json").read_text())


def dealt(vector):
    """The opening of a vector, or of a perft deal."""
    return Round.from_deck(vector["deck"], vector["players"], vector["dealer"], Rules(vector["hand_limit"]))


def played(round, moves):
    for move in moves.split() if isinstance(moves, str) else moves:
        round = round.play(move)
    return round


def random_play(round, seed=0):
    """Each position from `round` to the end, by uniformly random legal moves."""
    rng = random.Random(seed)
    positions = [round]
    while legal := positions[-1].legal_moves():
        positions.append(positions[-1].play(rng.choice(legal)))
    return positions


def laid_out(*hands, starter, stock="", hand_limit=14):
    """A deal in which seat 0 moves first. Cards that are not named fill the gaps, lowest first."""
    hands = [[Card(name) for name in hand.split()] for hand in hands]
    rest = [Card(name) for name in [starter, *stock.split()]]
    spare = [card for card in DECK if card not in rest and not any(card in hand for hand in hands)]
    size = 7 if len(hands) <= 3 else 6
    hands = [hand + [spare.pop(0) for _ in range(size - len(hand))] for hand in hands]
    deck = [card for lap in zip(*hands, strict=True) for card in lap] + rest + spare
    return Round.from_deck(deck, len(hands), len(hands) - 1, Rules(hand_limit))


def with_hidden_cards_shuffled(round, seat, seed=0):
    """The same moves from a deck that `seat` cannot tell apart, or None if they are illegal with it."""
    hidden = list(round.view(seat).unseen)
    swap = dict(zip(hidden, random.Random(seed).sample(hidden, len(hidden)), strict=True))
    other = Round.from_deck(
        [swap.get(card, card) for card in round.deck], round.players, round.dealer, round.rules
    )
    for _, move in round.history:
        if move not in other.legal_moves():
            return None
        other = other.play(move)
    return other
