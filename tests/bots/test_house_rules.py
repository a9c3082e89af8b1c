"""Bots, hints, reviews and environments where nobody draws by choice."""

import numpy as np
import pytest

from benchmarks.nets import score
from space_dominoes import Match, Round, Rules, bots
from space_dominoes.arena.contest import play_round
from space_dominoes.coach.hint import hint
from space_dominoes.engine.beliefs import likelihood
from space_dominoes.engine.conversion import position_of, position_seen, reading_of
from space_dominoes.records.code import rounds_along
from space_dominoes.search.judge import new_judge
from space_dominoes.search.weights import shipped_net
from tests.bots.test_levels import load
from tests.support.rounds import laid_out, played, random_play

QUICK = Rules(draw_by_choice=False)


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("level", bots.NAMES)
def test_every_bot_finishes_a_round(level, players):
    match = Match.start(players, target=100, rules=QUICK, dealer=0)
    assert play_round(match.deal(3), [load(level)] * players, match).result


def test_hints_and_values_keep_to_legal_moves():
    for round in list(rounds_along(random_play(Round.deal(seed=2, rules=QUICK))[-1]))[:-1:6]:
        view = round.view(round.turn)
        assert set(bots.evaluate(view)) == set(round.legal_moves())
        played(round, hint(view)["moves"])


def test_a_draw_proves_that_nothing_fitted():
    deck = laid_out("000 002 003 010 020 030 022", "001", starter="111", stock="023").deck
    position = position_seen(Round.from_deck(deck, 2, 1, QUICK).play("draw").view(1))
    assert likelihood(position, 0, reading_of("102")) == pytest.approx(1 / 8), "it can only be the new card"
    assert likelihood(position, 0, reading_of("232")) == 1


def test_playouts_end_as_random_play_by_the_rules_does():
    round = Round.deal(seed=5, rules=QUICK)
    by_rules = np.abs([random_play(round, seed)[-1].result.points[0] for seed in range(150)])
    by_engine = np.abs(bots.playouts(round, 5000, seed=1)[:, 0])
    with_choice = np.abs(bots.playouts(Round.deal(seed=5), 5000, seed=1)[:, 0])
    error = 4 * by_rules.std() / len(by_rules) ** 0.5
    assert abs(by_engine.mean() - by_rules.mean()) < error
    assert by_engine.tolist() != with_choice.tolist()


@pytest.mark.full
def test_the_net_for_this_rule_beats_the_usual_one():
    quick, usual = (new_judge(shipped_net("master", 2, rules)) for rules in (QUICK, Rules()))
    gains = []
    for seed in range(3000):
        position = position_of(Round.deal(seed=seed, rules=QUICK))
        gains += [score(quick, usual, position.copy(), seat) for seat in range(2)]
    assert np.mean(gains) > 0.5
