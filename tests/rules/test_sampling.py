"""`view.sample` gives worlds that the seat cannot tell from the real one."""

from collections import Counter
from dataclasses import replace

import pytest

from space_dominoes import Match, Round, SpaceDominoesError, View
from tests.support.rounds import VECTORS, dealt, played, with_hidden_cards_shuffled


def replayed(world):
    """This checks every move, so a pass with a link in hand would raise."""
    opening = Round.from_deck(world.deck, world.players, world.dealer, world.rules)
    return played(opening, [move for _, move in world.history])


def test_a_world_is_a_legal_round_with_the_same_view_for_a_seat_or_a_spectator_even_at_the_end():
    passes = 0
    for number, vector in enumerate(VECTORS):
        for length in range(len(vector["moves"]), -1, -17):
            seat = [None, *range(vector["players"])][(number + length) % (vector["players"] + 1)]
            view = played(dealt(vector), vector["moves"][:length]).view(seat)
            world = view.sample(seed=length)
            assert (world.view(seat), replayed(world)) == (view, world)
            passes += "pass" in vector["moves"][:length]
    assert passes > 20


def test_the_seed_and_the_view_decide_the_world():
    round = played(dealt(VECTORS[0]), VECTORS[0]["moves"][:6])
    lookalike = with_hidden_cards_shuffled(round, 0)
    worlds = [round.view(0).sample(seed) for seed in range(5)]
    assert worlds == [lookalike.view(0).sample(seed) for seed in range(5)]
    assert len({*worlds, round.view(0).sample(), round.view(0).sample()}) == 7


def test_each_unseen_card_is_as_likely_as_another_to_be_in_the_other_hand():
    view = Round.deal(seed=1).view(1)
    held = Counter(card for seed in range(640) for card in view.sample(seed).hands[0])
    assert set(held) == set(view.unseen)
    assert all(abs(count - 640 * 7 / 32) < 40 for count in held.values())


def test_a_request_that_leaves_out_the_drawn_cards_and_a_view_in_a_match():
    round = played(Round.deal(seed=3), "draw draw")
    view = round.view(1, Match.start())
    assert replace(view.sample(0).view(1), scores=(0, 0), target=50) == view
    bare = View.from_request(view.to_request() | {"drawn": []})
    assert replayed(bare.sample(0)).hands[1] == view.hand


def test_a_view_that_no_deal_fits_is_refused():
    view = played(Round.deal(seed=3), "draw").view(1)
    lie = View.from_request(view.to_request() | {"drawn": [view.unseen[0]]})
    with pytest.raises(SpaceDominoesError, match="No deal fits"):
        lie.sample()
    with pytest.raises(SpaceDominoesError, match="seed must be"):
        view.sample("three")
