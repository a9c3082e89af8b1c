"""Each opponent of the ladder has the habit that its line on the page says it has."""

from functools import cache
from itertools import pairwise

import pytest

from space_dominoes import Round, SpaceDominoesError, bots
from space_dominoes.arena.contest import Contest, play_round
from space_dominoes.records.code import rounds_along
from tests.support.endgames import minimax, open_rounds
from tests.support.rounds import laid_out


@cache
def choices_of(level):
    """Each view at which the bot could link in forty rounds against `tips`, and its move."""
    found = []
    for seed in range(40):
        finished = play_round(Round.deal(2, seed), [bots.load(level), bots.load("tips")])
        for before, (seat, move) in zip(rounds_along(finished), finished.history, strict=False):
            if seat == 0 and any(each.card for each in before.legal_moves()):
                found.append((before.view(0), move))
    return found


def draws_of(level):
    return [view for view, move in choices_of(level) if move == "draw"]


def test_the_ladder_keeps_the_levels_in_their_order():
    assert 9 <= len(set(bots.LADDER)) == len(bots.LADDER) <= 12
    assert tuple(name for name in bots.LADDER if name in bots.LEVELS) == bots.LEVELS[1:]
    assert all(map(bots.is_quick, bots.LADDER[:6]))


def test_an_unknown_name_is_refused_with_the_known_ones():
    with pytest.raises(SpaceDominoesError, match=r"no bot called .*hoarder"):
        bots.check_name("horder")


@pytest.mark.full
@pytest.mark.parametrize(("lower", "upper"), [*pairwise(bots.LADDER[:6])])
def test_a_quick_opponent_beats_the_one_below(lower, upper):
    outcomes = Contest(upper, lower, seed=1, match=True).play(range(50), 0, "")
    assert 0.52 < sum(outcome.wins for outcome in outcomes) / len(outcomes) < 0.82


def test_the_hasty_one_throws_its_heaviest_card_where_a_run_was_waiting():
    view = laid_out("120 000 001 333 010 020 002", "", starter="312").view(0)
    moves = [bots.load("hasty", seed).choose(view) for seed in range(40)]
    assert "L=120" in view.legal_moves()
    assert moves.count("R-333") > 30


def test_the_blocker_leaves_fewer_doubles_than_anyone_near_it():
    def doubles_left(level):
        total = 0
        for view, _ in choices_of("tips"):
            move = bots.load(level).choose(view)
            ends = {move.digits[1:], view.ends[move.end == "L"]}
            total += sum(any(reading[:2] in ends for reading in card.readings) for card in view.unseen)
        return total

    assert doubles_left("blocker") < 0.9 * min(map(doubles_left, ["hasty", "hoarder", "tips"]))


def test_the_hoarder_lays_its_lightest_card_of_the_best_kind():
    for view, move in choices_of("hoarder"):
        links = [link for link in view.legal_moves() if link.card]
        doubles = [link for link in links if link.kind == "double"]
        assert move in (doubles or links)
        assert move.card.dots == min(link.card.dots for link in doubles or links)


def test_the_sprinter_sees_a_run_that_the_tips_miss():
    view = laid_out("120 200 000 001 123 111 101", "", starter="312").view(0)
    assert [bots.load(level).choose(view) for level in ("tips", "sprinter")] == ["L=123", "L=120"]


def test_the_upper_opponents_differ_in_when_they_draw_by_choice():
    assert max(view.stock_size for view in draws_of("closer")) == 5
    assert max(len(view.hand) for view in draws_of("collector")) == 12
    assert max(view.stock_size for view in draws_of("collector")) > 20
    assert max(view.stock_size for view in draws_of("lurker")) == 10


def test_the_closer_never_slips_in_a_small_endgame():
    for round in open_rounds(cards=8, count=15):
        move = bots.load("closer").choose(round.view(round.turn))
        assert minimax(round.play(move), round.turn) == minimax(round, round.turn)
