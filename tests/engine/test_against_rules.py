"""The engine plays the same game as the rules library."""

import pytest

from space_dominoes import DECK as ALL_CARDS
from space_dominoes import Round, Rules
from space_dominoes.engine.beliefs import advance, clear_clues, new_position
from space_dominoes.engine.conversion import (
    action_of,
    cards_of,
    ends_of,
    mask_of,
    move_of,
    position_of,
    reading_of,
)
from space_dominoes.engine.masks import ACTIONS, count_cards, count_dots
from space_dominoes.engine.random import new_stream
from space_dominoes.engine.state import (
    DECK,
    HANDS,
    STATE_SIZE,
    deal,
    deal_deck,
    legal_actions,
    new_state,
    perft,
    points,
    winners,
)
from space_dominoes.rules.options import packed
from tests.support.rounds import PERFT, VECTORS, dealt, random_play


def engine_deal(round):
    position = new_position()
    position[DECK:STATE_SIZE] = [reading_of(card) for card in round.deck]
    deal_deck(position, round.players, round.dealer, packed(round.rules))
    clear_clues(position)
    return position


def assert_same_round(opening, moves):
    round, position = opening, engine_deal(opening)
    for number, move in enumerate(moves):
        if number % 8 == 0:
            converted = position_of(round)
            assert list(converted[:DECK]) == list(position[:DECK])
            assert list(converted[STATE_SIZE:]) == list(position[STATE_SIZE:])
        actions = legal_actions(position)
        legal = [move_of(action, *ends_of(round.ends)) for action in range(ACTIONS) if actions >> action & 1]
        assert sorted(legal) == sorted(round.legal_moves())
        round = round.play(move)
        advance(position, action_of(round.history[-1][1]))
        assert [cards_of(hand) for hand in position[HANDS:][: round.players]] == list(round.hands)
    assert legal_actions(position) == 0
    assert tuple(points(position, seat) for seat in range(round.players)) == round.result.points
    assert winners(position) == sum(1 << seat for seat in round.result.winners)


def test_the_referees_rounds():
    for vector in VECTORS:
        assert_same_round(dealt(vector), vector["moves"])


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("rounds", [70, pytest.param(5000, marks=pytest.mark.full)])
def test_random_rounds(players, rounds):
    for seed in range(rounds):
        rules = Rules(8 + seed % 7, draw_by_choice=seed % 3 > 0)
        opening = Round.deal(players, seed, dealer=seed % players, rules=rules)
        assert_same_round(opening, [move for _, move in random_play(opening, seed)[-1].history])


@pytest.mark.parametrize("case", PERFT)
def test_perft(case):
    state = engine_deal(dealt(case))
    assert [perft(state, depth) for depth, _ in enumerate(case["counts"], 1)] == case["counts"]


def test_cards_and_dots_are_counted_once():
    assert [count_dots(mask_of([card])) for card in ALL_CARDS] == [card.dots for card in ALL_CARDS]
    assert (count_cards(mask_of(ALL_CARDS)), count_dots(mask_of(ALL_CARDS))) == (40, 180)


def test_a_shuffle_puts_any_card_anywhere():
    state, stream, seen = new_state(), new_stream(1), set()
    for _ in range(600):
        deal(state, stream, 2, 0, 14)
        assert sorted(state[DECK:]) == [reading_of(card) for card in ALL_CARDS]
        seen |= set(enumerate(state[DECK:].tolist()))
    assert len(seen) == 40 * 40
