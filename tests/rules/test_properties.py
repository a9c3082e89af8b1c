"""What holds in every round."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from space_dominoes import DECK, Match, Record, Round, Rules, View
from tests.support.rounds import random_play, with_hidden_cards_shuffled

MOST_MOVES = 39 * (1 + 1 + 1 + 4) + 5  # each card is drawn, linked, stopped after and passed on by the others


@st.composite
def rounds(draw):
    """Every position of a round played at random."""
    players, seed = draw(st.integers(2, 5)), draw(st.integers(0, 2**32))
    rules = Rules(draw(st.integers(8, 14)), draw_by_choice=draw(st.booleans()))
    return random_play(Round.deal(players, seed, dealer=seed % players, rules=rules), seed)


@given(rounds())
def test_the_40_cards_are_always_somewhere(positions):
    for round in positions:
        laid = [move.card for _, move in round.history if move.card]
        assert sorted([round.starter, *laid, *round.stock, *sum(round.hands, ())]) == list(DECK)
        assert round.hand_sizes == tuple(map(len, round.hands))
        assert max(round.hand_sizes) <= round.rules.hand_limit


@given(rounds())
def test_every_round_ends_and_its_points_sum_to_zero(positions):
    assert len(positions) <= MOST_MOVES
    assert sum(positions[-1].result.points) == 0


@given(rounds())
def test_cards_hidden_from_a_seat_never_change_its_view(positions):
    compared = 0
    for index, round in enumerate(positions[:-1]):
        seat = [*range(round.players), None][index % (round.players + 1)]
        if other := with_hidden_cards_shuffled(round, seat, index):
            assert other.view(seat) == round.view(seat)
            compared += other.hands != round.hands
    assert compared


@given(rounds())
def test_a_view_recalls_which_card_it_drew_when(positions):
    for seat in range(positions[0].players):
        view = positions[-1].view(seat)
        moments = [index for index, step in enumerate(view.steps()) if step.took and step.seat == seat]
        assert view.drawn == tuple(positions[index].stock[0] for index in moments)


@given(rounds())
def test_a_request_gives_the_view_back(positions):
    match = Match.start(positions[0].players, dealer=0)
    for round in positions[:-1:5]:
        view = round.view(round.turn, match)
        request = view.to_request()
        assert View.from_request(request) == view
        for optional in ("ends", "hand_sizes", "stock_size", "drawn"):
            del request[optional]
        assert View.from_request(request) == replace(view, drawn=())


@given(rounds(), st.text(), st.integers(0, 300))
def test_a_record_gives_the_round_and_any_name_back(positions, name, moment):
    round = positions[min(moment, len(positions) - 1)]
    record = Record.of(round, [name] * round.players)
    assert all(line.isprintable() for line in str(record).split("\n"))
    assert Record.parse(str(record).encode()) == record
