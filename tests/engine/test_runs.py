"""Euler's count of a hand's runs, against the search through all its subhands."""

import random

from space_dominoes import DECK
from space_dominoes.engine.conversion import mask_of
from space_dominoes.engine.runs import runs_of
from space_dominoes.search.subhands import new_subhands, study_hands, subhand

HANDS = [random.Random(seed).sample(DECK, 2 + seed % 12) for seed in range(200)]
SUBHANDS = new_subhands()


def fewest_runs(cards):
    study_hands(SUBHANDS, mask_of(cards), 0)
    return subhand(SUBHANDS, mask_of(cards))["runs"]


def test_the_count_is_exact():
    assert [runs_of(mask_of(hand)).fewest for hand in HANDS] == [fewest_runs(hand) for hand in HANDS]


def test_a_card_that_fits_makes_no_more_runs():
    tried = 0
    for hand in HANDS:
        runs = runs_of(mask_of(hand))
        for card in DECK:
            if card not in hand and runs.fitting & mask_of([card]):
                assert runs_of(mask_of([*hand, card])).fewest <= runs.fewest
                tried += 1
    assert tried > 1000
