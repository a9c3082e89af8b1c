"""Listing whole turns, solving endgames and guessing hidden cards."""

from collections import Counter

from space_dominoes import Round
from space_dominoes.engine.beliefs import new_position
from space_dominoes.engine.conversion import cards_of, ends_of, mask_of, move_of, position_of, position_seen
from space_dominoes.engine.endgame import UNSOLVED, new_solver, solve
from space_dominoes.engine.random import new_stream
from space_dominoes.engine.sampling import first_guess, next_guess
from space_dominoes.engine.state import DECK, HANDS, NEXT_CARD, STATE_SIZE
from space_dominoes.engine.turns import list_turns, new_turns, turn_length, turn_link
from tests.support.endgames import minimax, open_rounds
from tests.support.rounds import random_play


def outcomes(round):
    """The cards laid and the ends left by every way to link in this turn."""
    for move in round.legal_moves():
        if move.card:
            after = round.play(move)
            yield frozenset([move.card]), frozenset(after.ends)
            if after.linked:
                yield from ((laid | {move.card}, ends) for laid, ends in outcomes(after))


def listed_outcome(turns, turn, round):
    laid = set()
    for place in range(turn_length(turns, turn)):
        move = move_of(turn_link(turns, turn, place), *ends_of(round.ends))
        round = round.play(move)
        laid.add(move.card)
    return frozenset(laid), frozenset(round.ends)


def test_every_outcome_of_a_turn_is_listed_and_few_twice():
    turns, listed, distinct, ways = new_turns(), 0, 0, 0
    for round in (round for seed in range(8) for round in random_play(Round.deal(2, seed), seed)[:-1]):
        hand = round.hands[round.turn]
        count = list_turns(turns, mask_of(hand), *ends_of(round.ends))
        found = [listed_outcome(turns, turn, round) for turn in range(1, count)]
        every_way = list(outcomes(round))
        if any(len(laid) == len(hand) for laid, _ in every_way):
            assert len(found[-1][0]) == len(hand)
        else:
            assert set(found) == set(every_way)
            listed, distinct, ways = listed + len(found), distinct + len(set(found)), ways + len(every_way)
    assert listed < 1.2 * distinct < ways


def test_the_solver_agrees_with_minimax_even_with_a_tiny_shared_table():
    tiny, rounds = new_solver(table_bits=3), open_rounds(cards=8, count=60)
    assert {round.linked for round in rounds} == {False, True}
    for round in rounds:
        truth = minimax(round, round.turn)
        assert solve(new_solver(), position_of(round), 10**6) == truth
        assert solve(tiny, position_of(round), 10**6) == truth


def test_a_search_that_runs_out_of_nodes_says_so_and_spoils_nothing():
    for round in open_rounds(cards=14, count=10):
        solver, position = new_solver(), position_of(round)
        truth = solve(new_solver(), position, 10**7)
        assert solve(solver, position, 0) == UNSOLVED
        assert {solve(solver, position, 50) for _ in range(20)} <= {UNSOLVED, truth}
        assert solve(solver, position, 10**7) == truth


def guesses(view, count):
    world, stream, memory = position_seen(view), new_stream(1), new_position()
    hidden = memory[: first_guess(world, view.seat, stream, memory)]
    for _ in range(count):
        next_guess(world, view.seat, stream, hidden)
        stock = sum(1 << int(name) for name in world[DECK + world[NEXT_CARD] : STATE_SIZE])
        yield [cards_of(hand) for hand in world[HANDS:][: view.players]], cards_of(stock)


def test_with_no_clues_any_unseen_card_is_as_likely_as_another():
    view, held = Round.deal(3, seed=1).view(1), Counter()
    for hands, stock in guesses(view, 2000):
        assert hands[1] == view.hand
        assert tuple(map(len, hands)) == view.hand_sizes
        assert sorted([*hands[0], *hands[2], *stock]) == sorted(view.unseen)
        held.update(hands[0])
    assert all(abs(held[card] / 2000 - 7 / 32) < 0.04 for card in view.unseen)


def test_a_seat_that_has_just_passed_is_never_given_a_card_that_fits():
    rounds = [round for seed in range(12) for round in random_play(Round.deal(4, seed), seed)[1:-1]]
    passed = [round for round in rounds if round.history[-1][1] == "pass"]
    assert len(passed) > 10
    for round in passed:
        for hands, _ in guesses(round.view(round.turn), 20):
            assert not any(move.card for move in round._board.legal_moves(hands[round.history[-1][0]]))
