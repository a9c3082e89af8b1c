"""The calls that `bots` offers to people who write their own."""

from pathlib import Path
from statistics import fmean

import pytest

from space_dominoes import Round, Rules, SpaceDominoesError, bots
from space_dominoes.arena.contest import Contest, play_round
from space_dominoes.arena.run import run
from space_dominoes.arena.workers import Workers
from tests.support.endgames import minimax, open_rounds
from tests.support.rounds import VECTORS, dealt, laid_out, played, random_play, with_hidden_cards_shuffled

EXAMPLE = Path(__file__).parents[2] / "examples" / "search_bot.py"


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_every_legal_move_has_a_value_and_the_best_comes_first(players):
    for round in random_play(Round.deal(players, players)):
        values = bots.evaluate(round.view(round.turn))
        assert sorted(values) == sorted(round.legal_moves())
        assert list(values.values()) == sorted(values.values(), reverse=True)
        assert bots.evaluate(round.view((round.turn + 1) % players)) == {}


def test_values_in_a_small_endgame_are_exact():
    for round in open_rounds(cards=7, count=12):
        exact = {move: minimax(round.play(move), round.turn) for move in round.legal_moves()}
        assert bots.evaluate(round.view(round.turn)) == exact


def test_a_double_is_worth_the_run_that_it_begins():
    round = laid_out("323 223 222 122 112 111 011", "", starter="233")
    values = bots.evaluate(round.view(0))
    assert next(iter(values)) == "L=322"
    assert values["L=322"] == pytest.approx(7 / 32 * sum(card.dots for card in round.view(0).unseen))
    assert values["L=322"] > values["R-322"] + 10


def test_values_do_not_depend_on_hidden_cards():
    round = played(dealt(VECTORS[0]), VECTORS[0]["moves"][:6])
    lookalike = with_hidden_cards_shuffled(round, round.turn)
    assert bots.evaluate(lookalike.view(round.turn)) == bots.evaluate(round.view(round.turn))


def test_the_move_of_highest_value_beats_tips():
    class Greedy:
        def choose(self, view):
            return next(iter(bots.evaluate(view)))

    rounds = (play_round(Round.deal(seed=seed), [Greedy(), bots.load("tips")]) for seed in range(20))
    assert fmean(round.result.points[0] for round in rounds) > 5


def expected_by_the_rules(round):
    after = [expected_by_the_rules(round.play(move)) for move in round.legal_moves()]
    return [*map(fmean, zip(*after, strict=True))] if after else round.result.points


@pytest.mark.parametrize("players", [2, 3, 5])
def test_playouts_average_what_random_play_is_worth(players):
    rounds = random_play(Round.deal(players, seed=4))
    round = next(round for round in rounds if sum(round.hand_sizes) + round.stock_size <= 9 or round.over)
    points = bots.playouts(round, 20_001, seed=1)
    assert points.shape == (20_001, players)
    assert points.mean(axis=0) == pytest.approx(expected_by_the_rules(round), abs=0.3)
    assert bots.playouts(rounds[-1], 3).tolist() == [list(rounds[-1].result.points)] * 3


def test_playouts_follow_the_seed_and_the_hand_limit():
    def outcomes(seed, hand_limit=14):
        return bots.playouts(Round.deal(seed=1, rules=Rules(hand_limit)), 100, seed).tolist()

    assert outcomes(1) == outcomes(1)
    assert outcomes(2) != outcomes(1) != outcomes(1, hand_limit=8)
    assert outcomes(None) != outcomes(None)


def test_a_round_for_a_view_or_a_view_for_a_round_is_refused():
    round = Round.deal(seed=1)
    with pytest.raises(SpaceDominoesError, match=r"pass round\.view"):
        bots.evaluate(round)
    with pytest.raises(SpaceDominoesError, match=r"pass view\.sample"):
        bots.playouts(round.view(0))
    with pytest.raises(SpaceDominoesError, match="count must be"):
        bots.playouts(round, 0)


@pytest.mark.full
def test_the_example_search_bot_beats_tips():
    card = run(Contest(f"{EXAMPLE}:SearchBot", "tips", seed=5), 30, workers=Workers(jobs=1))
    assert card.result().to_json()["points"]["low"] > 0
