"""How long a bot takes over a move, on one core: python benchmarks/bots.py

Moves are timed in self-play, and in the positions with 14 cards in hand that have the most ways to lay them.
"""

import random
import time
from collections.abc import Iterator
from statistics import fmean

from space_dominoes import DECK, Card, Match, Round, View, bots
from space_dominoes.engine.conversion import ends_of, mask_of
from space_dominoes.engine.turns import list_turns, new_turns
from space_dominoes.rules.links import starter_ends

ROUNDS = 40
FULL_HANDS, CLIMBING_STEPS = 8, 1500


def milliseconds(bot: bots.Bot, view: View) -> tuple[float, str]:
    start = time.thread_time()
    move = bot.choose(view)
    return 1000 * (time.thread_time() - start), move


def timed_round(bot: bots.Bot, round: Round, match: Match | None = None) -> Iterator[float]:
    while not round.result:
        took, move = milliseconds(bot, round.view(round.turn, match))
        round = round.play(move)
        yield took


def tangled_cards(seed: int) -> tuple[int, list[Card]]:
    """A deck whose first 14 cards have very many turns on the 15th, by hill climbing; and how many."""
    rng, turns = random.Random(seed), new_turns()
    most, cards = 0, rng.sample(DECK, len(DECK))
    for _ in range(CLIMBING_STEPS):
        changed, one, other = cards.copy(), rng.randrange(15), rng.randrange(len(DECK))
        changed[one], changed[other] = changed[other], changed[one]
        count = list_turns(turns, mask_of(changed[:14]), *ends_of(starter_ends(changed[14])))
        if count >= most:
            most, cards = count, changed
    return most, cards


def full_hand_round(cards: list[Card], players: int) -> Round:
    """Seat 0 has drawn up to the first 14 cards."""
    hand, starter, rest = cards[:14], cards[14], iter(cards[15:])
    dealt = 7 if players <= 3 else 6
    deal = [next(rest) if seat else card for card in hand[:dealt] for seat in range(players)]
    round = Round.from_deck([*deal, starter, *hand[dealt:], *rest], players, dealer=players - 1)
    for _ in hand[dealt:]:
        round = round.play("draw")
    return round


if __name__ == "__main__":
    tangles = [tangled_cards(seed) for seed in range(FULL_HANDS)]
    print(f"The full hands have up to {max(tangles)[0]} turns. Times are CPU milliseconds a move.")
    print(f"{'level':8}{'players':>8}{'mean':>8}{'worst':>8}{'worst with a full hand':>24}")
    for level in ("expert", "master"):
        bot = bots.load(level)
        for players in (2, 3, 4, 5):
            match = Match.start(players, dealer=0)
            usual = [took for seed in range(ROUNDS) for took in timed_round(bot, match.deal(seed), match)]
            worst = max(max(timed_round(bot, full_hand_round(cards, players))) for _, cards in tangles)
            print(f"{level:8}{players:8}{fmean(usual):8.2f}{max(usual):8.0f}{worst:24.0f}")
