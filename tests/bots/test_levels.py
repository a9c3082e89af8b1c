"""What every level promises, and what sets the learned ones apart."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

import pytest

from space_dominoes import IllegalMoveError, Round, Rules, View, bots
from space_dominoes.engine.conversion import position_of, position_seen
from tests.support.endgames import minimax, open_rounds
from tests.support.rounds import laid_out, random_play

REQUIRED_FIELDS = ("players", "dealer", "hand_limit", "seat", "starter", "hand", "history", "legal")
every_level = pytest.mark.parametrize("level", bots.NAMES)


@cache
def rounds():
    """From random play, so with odd hands, for every number of players and several hand limits."""
    tables = [(2, 14), (2, 8), (3, 10), (4, 14), (5, 12)]
    openings = [Round.deal(players, limit, rules=Rules(limit)) for players, limit in tables]
    return [round for opening in openings for round in random_play(opening)[:-1:2]]


def load(level, seed=0):
    """With small searches, which take the same paths."""
    bot = bots.load(level, seed)
    return bot if bots.is_quick(level) else replace(bot, effort=0.02)


def views():
    return [round.view(round.turn) for round in rounds()]


def mean_points(level, other, players, deals):
    ours, theirs, total = bots.load(level), bots.load(other), 0
    for seed in range(deals):
        for seat in range(players):
            round = Round.deal(players, seed)
            while not round.result:
                round = round.play((ours if round.turn == seat else theirs).choose(round.view(round.turn)))
            total += round.result.points[seat]
    return total / deals / players


@every_level
def test_moves_are_legal_and_the_same_in_any_order_thread_or_form_of_request(level):
    moves = [load(level, 3).choose(view) for view in views()]
    assert all(move in view.legal_moves() for move, view in zip(moves, views(), strict=True))
    bare = [
        View.from_request({field: view.to_request()[field] for field in REQUIRED_FIELDS}) for view in views()
    ]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(load(level, 3).choose, reversed(bare))) == moves[::-1]


@pytest.mark.parametrize("level", [level for level in bots.NAMES if not bots.is_quick(level)])
def test_a_search_that_is_handed_the_true_cards_does_not_look_at_them(level, monkeypatch):
    """A view has no hidden cards, but the engine's position has a place for them."""
    bot, differing = load(level), 0
    for round in rounds()[::2]:
        view, truth = round.view(round.turn), position_of(round)
        blind = bot.choose(view)
        with monkeypatch.context() as patch:
            patch.setattr("space_dominoes.bots._learned.position_seen", lambda _, truth=truth: truth.copy())
            assert bot.choose(view) == blind
        differing += (truth != position_seen(view)).any()
    assert differing > 20


@every_level
def test_a_bot_is_not_asked_out_of_turn(level):
    with pytest.raises(IllegalMoveError, match="not your turn"):
        bots.load(level).choose(Round.deal(2, 1).view(0))


@pytest.mark.parametrize("level", ["random", "novice", "skilled"])
def test_the_seed_matters_and_the_lower_levels_draw_only_when_they_must(level):
    plays = [[bots.load(level, seed).choose(view) for view in views()] for seed in (1, 2)]
    assert plays[0] != plays[1]
    assert all(
        view.legal_moves() == ("draw",)
        for view, move in zip(views(), plays[0], strict=True)
        if move == "draw"
    )


@pytest.mark.parametrize("level", ["skilled", "expert", "master"])
def test_it_finds_the_way_out(level):
    round = laid_out("231 310 102 021 213 133 003", "", starter="223")
    while round.turn == 0 and not round.result:
        round = round.play(bots.load(level).choose(round.view(0)))
    assert round.result.winners == (0,)


@pytest.mark.parametrize("level", ["expert", "master"])
def test_small_endgames_are_played_perfectly(level):
    for round in open_rounds(cards=8, count=25):
        move = bots.load(level).choose(round.view(round.turn))
        assert minimax(round.play(move), round.turn) == minimax(round, round.turn)


def test_expert_draws_by_choice():
    openings = [Round.deal(2, seed).view(1) for seed in range(50)]
    assert (
        sum(len(view.legal_moves()) > 1 and bots.load("expert").choose(view) == "draw" for view in openings)
        > 5
    )


@pytest.mark.parametrize(("players", "deals", "lead"), [(2, 60, 7), (3, 60, 3), (5, 40, 2)])
def test_the_shipped_weights_fit_the_code(players, deals, lead):
    assert mean_points("expert", "tips", players, deals) > lead


def test_only_master_plays_differently_when_far_ahead_than_when_far_behind():
    def differences(level):
        openings = [Round.deal(2, seed).view(1) for seed in range(40)]
        ahead, behind = (
            [replace(view, scores=scores, target=50) for view in openings] for scores in ((10, 45), (45, 10))
        )
        return sum(
            bots.load(level).choose(one) != bots.load(level).choose(other)
            for one, other in zip(ahead, behind, strict=True)
        )

    assert differences("expert") == 0
    assert differences("master") > 3


def python(code):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.strip()


def test_the_first_levels_need_no_compiler():
    code = """
import sys
from space_dominoes import Round, bots
for level in filter(bots.is_quick, bots.NAMES):
    bots.load(level).choose(Round.deal(2, 1).view(1))
print({"numpy", "numba"} & set(sys.modules))
"""
    assert python(code) == "set()"


@pytest.mark.full
def test_once_a_bot_is_loaded_no_move_waits_for_the_compiler():
    code = """
import sys
from space_dominoes import Match, bots
from space_dominoes.engine.compiler import Kernel

def versions():
    modules = [vars(module) for name, module in sys.modules.items() if name.startswith("space_dominoes")]
    kernels = [item for module in modules for item in module.values() if isinstance(item, Kernel)]
    return sum(len(kernel.dispatcher.signatures) for kernel in kernels)

for level in bots.LEVELS[3:]:
    bot, before = bots.load(level), versions()
    for seed, players in enumerate([2, 2, 2, 2, 3, 5]):
        match = Match.start(players, seed=seed)
        round = match.deal(seed)
        while not round.result:
            round = round.play(bot.choose(round.view(round.turn, match)))
    print(versions() - before, end=" ")
"""
    assert python(code) == "0 0 0"
