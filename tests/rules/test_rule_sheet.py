"""Each statement and example of the rules, and the reason given for each illegal move."""

import pickle
from dataclasses import FrozenInstanceError

import numpy as np
import pytest

from space_dominoes import DECK, Card, IllegalMoveError, Match, Move, Result, Round, Rules, SpaceDominoesError
from space_dominoes.rules.result import result_of
from tests.support.rounds import VECTORS, dealt, laid_out, played


def hands(*texts):
    return [[Card(name) for name in text.split()] for text in texts]


def ending(*texts, dealer=0):
    """A finished round whose hands are these."""
    round = Round.deal(len(texts), 0, dealer=dealer)
    return Round(
        dealer, round.starter, (), round._board._replace(passes=len(texts)), round.deck, tuple(hands(*texts))
    )


def test_the_deck():
    assert len(set(DECK)) == 40
    assert sum(card.dots for card in DECK) == 180
    assert list(DECK) == sorted(DECK)
    assert str(Card("310")) == "013"


@pytest.mark.parametrize(("players", "each"), [(2, 7), (3, 7), (4, 6), (5, 6)])
def test_cards_go_out_from_the_dealers_left(players, each):
    round = Round.from_deck(DECK, players, dealer=1)
    first = 2 % players
    assert round.turn == first
    assert round.hands[first] == DECK[0 : players * each : players]
    assert round.starter == DECK[players * each]
    assert round.stock == DECK[players * each + 1 :]


def test_a_seed_gives_the_same_deal_in_every_release():
    assert Round.deal(players=2, seed=7).deck[:8] == ("032", "001", "101", "132", "010", "011", "123", "222")
    assert Round.deal().deck != Round.deal().deck


def test_a_double_then_a_single():
    round = laid_out("132 102", "", starter="223", stock="333")
    assert round.ends == ((2, 2), (2, 3))  #       2 2 3
    round = round.play("R=231")
    assert (round.ends, round.turn) == (((2, 2), (3, 1)), 0)  #       2 2 3 1
    round = round.play("L-201")
    assert (round.ends, round.turn) == (((0, 1), (3, 1)), 1)  #   1 0 2 2 3 1
    assert round.view(0).drawn == ("333",)
    assert round.view(1).drawn == ()


def test_a_symmetric_card_gives_one_move_for_each_end_and_kind():
    round = laid_out("212", "", starter="222")
    assert [move for move in round.legal_moves() if move.card == "212"] == ["L-212", "R-212"]


def test_stop_is_a_move_even_when_it_is_the_only_one():
    round = laid_out("132 000 010 020 030 003 303", "", starter="223").play("R=231")
    assert round.legal_moves() == ("stop",)


@pytest.mark.parametrize(
    ("before", "move", "code", "params"),
    [
        ("", "L-013", "no_fit_left", {"card": "013", "inner": 2, "outer": 2}),
        ("", "L=201", "fits_another_way", {"card": "102", "move": "L=201", "moves": "L-201"}),
        ("", "R-333", "not_in_hand", {"card": "333"}),
        ("", "stop", "stop_without_double", {}),
        ("", "pass", "pass_with_link", {}),
        ("draw", "draw", "hand_full", {"limit": 8}),
        ("R=231", "draw", "draw_after_link", {}),
        ("R=231", "pass", "pass_after_link", {}),
        ("", "L+201", "not_a_move", {"text": "'L+201'"}),
    ],
)
def test_an_illegal_move_says_why(before, move, code, params):
    round = played(laid_out("132 102 013", "", starter="223", hand_limit=8), before)
    with pytest.raises(IllegalMoveError) as raised:
        round.play(move)
    assert (raised.value.code, raised.value.params) == (code, params)
    assert raised.value.message("es") != str(raised.value)


def test_a_player_with_no_link_must_draw():
    round = laid_out("000 001 010 011 020 021 030", "", starter="323")
    assert round.legal_moves() == ("draw",)
    assert round.view(0).why_not(Move("pass")).code == "pass_with_draw"
    assert round.view(0).why_not(Card("001")).params == {"card": "001", "outer": 3}


def test_going_out_takes_each_hand():
    assert result_of(hands("", "333 001", "002")).points == (12, -10, -2)


def test_going_out_against_a_lone_blank_wins_nothing_but_the_deal():
    round = ending("000", "")
    assert (round.result.winners, round.result.points) == ((1,), (0, 0))
    assert Match.start(2, dealer=0).add(round).dealer == 1


def test_each_of_those_tied_for_fewest_takes_the_difference():
    result = result_of(hands("002", "011", "123"))
    assert result == Result("blocked", (0, 1), (2, 2, 6))
    assert result.points == (4, 4, -8)


def test_equal_hands_tie_and_the_same_dealer_deals_again():
    round = ending("002", "011", dealer=1)
    assert (round.result.winners, round.result.points) == ((0, 1), (0, 0))
    assert Match.start(2, dealer=1).add(round).dealer == 1


def test_two_play_to_50_and_the_loser_keeps_its_total():
    big = "333 323 233"
    match = Match.start(2, dealer=0).add(ending("", big)).add(ending("001", ""))
    assert (match.scores, match.over, match.winners) == ((25, 1), False, ())
    match = match.add(ending("", big, dealer=1))
    assert (match.scores, match.over, match.winners) == ((50, 1), True, (0,))
    with pytest.raises(SpaceDominoesError, check=lambda error: error.code == "match_over"):
        match.deal()


def test_the_tally():
    match = Match.start(3, dealer=0).add(ending("", "333 323 003", "023")).add(ending("133", "333 002", ""))
    assert (match.scores, match.over) == ((18, -31, 13), False)
    assert match.stop().winners == (0,)


def test_equal_tallies_share_the_win():
    assert Match.start(3, rounds=1, dealer=0).add(ending("002", "011", "123")).winners == (0, 1)


def test_every_seat_may_deal_first():
    assert {Match.start(3, seed=seed).dealer for seed in range(20)} == {0, 1, 2}


@pytest.mark.parametrize(
    ("call", "code", "params"),
    [
        (lambda: Round.deal(6), "out_of_range", {"setting": "players", "value": "6", "low": 2, "high": 5}),
        (lambda: Round.deal(2.0), "out_of_range", {"value": "2.0"}),
        (lambda: Round.deal(2, "x"), "out_of_range", {"setting": "seed"}),
        (lambda: Round.deal(2, dealer=True), "out_of_range", {"setting": "dealer"}),
        (lambda: Round.deal(2, rules=12), "not_rules", {}),
        (lambda: Round.deal().view(-1), "out_of_range", {"setting": "seat", "low": 0, "high": 1}),
        (lambda: Round.deal().play(None), "not_a_move", {"text": "None"}),
        (lambda: Rules(7), "out_of_range", {"setting": "hand_limit", "low": 8, "high": 14}),
        (lambda: Round.from_deck(DECK[1:]), "deck_short", {"found": 39, "missing": "000"}),
        (lambda: Round.from_deck([*DECK, "100"]), "card_twice", {"card": "001"}),
        (lambda: Round.from_deck(None), "not_a_deck", {}),
        (lambda: Card("014"), "not_a_card", {"text": "'014'"}),
        (lambda: Round.deal(seed=np.array([1])), "out_of_range", {"setting": "seed", "high": "2**256"}),
        (lambda: Round.deal(np.array([2])), "out_of_range", {"setting": "players"}),
        (lambda: Rules(draw_by_choice="no"), "not_a_switch", {"setting": "draw_by_choice"}),
        (lambda: Match.start(2, dealer=0).add(Round.deal()), "round_not_over", {}),
        (lambda: Match.start(2, dealer=1).add(ending("", "001")), "wrong_dealer", {"dealer": 1, "seat": 0}),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(call, code, params):
    with pytest.raises(SpaceDominoesError) as raised:
        call()
    assert isinstance(raised.value, ValueError)
    assert raised.value.code == code
    assert raised.value.params.items() >= params.items()
    assert raised.value.message("es") != str(raised.value)


def test_values_are_immutable_hashable_and_can_be_pickled():
    round = played(dealt(VECTORS[0]), VECTORS[0]["moves"][:9])
    for value in (round, round.view(0), Match.start(), Card("013"), Move("l=310")):
        assert {pickle.loads(pickle.dumps(value))} == {value}
    with pytest.raises(FrozenInstanceError):
        round.hands = ()
    error = round.view(round.turn).why_not(Move("L=333"))
    assert str(pickle.loads(pickle.dumps(error))) == str(error)
