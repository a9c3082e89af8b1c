"""What a hand can do by itself, and the net and the search for two open hands."""

from functools import cache
from itertools import islice
from random import Random

import pytest

from benchmarks.open_hands import open_positions
from space_dominoes.bots import _open_turn
from space_dominoes.bots._learned import MasterBot
from space_dominoes.engine.conversion import ends_of, move_of, position_of
from space_dominoes.engine.endgame import endgame_of, new_solver, solve
from space_dominoes.engine.masks import CARD_MASKS, NAME_READINGS
from space_dominoes.engine.turns import list_turns, new_turns
from space_dominoes.search.judge import best_turn, first_action, new_judge
from space_dominoes.search.open_hands import judge_of_hands
from space_dominoes.search.subhands import new_subhands, study_hands, subhand
from space_dominoes.search.tree import searched_turn
from space_dominoes.search.weights import open_net, shipped_net
from tests.support.endgames import minimax, open_rounds


def mask(names):
    return sum(int(CARD_MASKS[name]) for name in names)


def doubles(names, end):
    """What each double link at an end leaves: the other cards, and the new end."""
    for name in names:
        for reading in {name, (name & 3) << 4 | name & 12 | name >> 4}:
            if reading >> 2 == end:
                yield names - {name}, reading & 15


@cache
def longest(names, end):
    return max((1 + longest(*after) for after in doubles(names, end)), default=0)


@cache
def runs_from(names, end):
    """The fewest runs that hold the cards, if the first starts at this end."""
    return min((min(runs_from(*after), 1 + runs(after[0])) for after in doubles(names, end)), default=99)


@cache
def runs(names):
    return min(runs_from(names, end) for end in range(16)) if names else 0


def test_every_subhand_agrees_with_trying_its_cards_in_turn():
    random, subhands, turns, exits = Random(1), new_subhands(), new_turns(), 0
    cards = random.sample(NAME_READINGS.tolist(), 28)
    study_hands(subhands, mask(cards[:14]), mask(cards[14:]))
    for size in (*range(1, 15), *range(1, 8)):
        names = frozenset(random.sample(random.choice([cards[:14], cards[14:]]), size))
        found = subhand(subhands, mask(names))
        assert found["runs"] == runs(names)
        for left in range(16):
            assert found["longest"] >> 4 * left & 15 == longest(names, left)
            assert found["doubles"] >> left & 1 == (longest(names, left) > 0)
            assert found["starts"] >> left & 1 == (runs_from(names, left) == runs(names))
            for right in range(16):
                goes_out = turns.tree[list_turns(turns, mask(names), left, right) - 1]["hand"] == 0
                assert found["exits"][left] >> right & 1 == goes_out
                exits += goes_out
    assert exits > 100


def searched(round, ratings):
    endgame = endgame_of(position_of(round))
    return searched_turn(judge_of_hands(open_net(), endgame), new_judge(open_net()).worth, endgame, ratings)


def test_the_tree_finds_the_value_of_a_tiny_endgame():
    for round in open_rounds(cards=5, count=30):
        assert searched(round, 20_000)[1] == pytest.approx(minimax(round, round.turn), abs=0.5)


def test_the_tree_gives_up_far_fewer_points_than_the_net_for_whole_rounds():
    judge, solver, lost = new_judge(shipped_net("master", 2)), new_solver(18), [0, 0]
    for round in open_rounds(cards=14, count=60):
        position = position_of(round)
        favourite = first_action(judge, position, best_turn(judge, position))
        for index, action in enumerate((favourite, searched(round, 10_000)[0][0])):
            after = round.play(move_of(action, *ends_of(round.ends)))
            if not after.result:
                value = solve(solver, position_of(after), 10**7) * (1 if after.turn == round.turn else -1)
                lost[index] += solve(solver, position, 10**7) - value
    assert 0 <= lost[1] < lost[0] / 4


def test_a_searched_turn_is_legal_to_its_end_whichever_way_the_ends_lie():
    lengths = set()
    for round in [*open_rounds(cards=26, count=15), *open_rounds(cards=12, count=30)]:
        seat, (actions, _) = round.turn, searched(round, 500)
        for action in actions:
            assert round.turn == seat
            round = round.play(move_of(action, *ends_of(round.ends)))
        assert round.over or round.turn != seat
        lengths.add(len(actions))
    assert max(lengths) > 2


def test_master_searches_once_for_a_turn_and_moves_alike_if_it_has_forgotten_that():
    bot, long_turns = MasterBot(effort=0.002), 0
    for round in islice(open_positions(seed=1), 20):
        seat, asked = round.turn, []
        _open_turn._best_turn.cache_clear()
        while not round.over and round.turn == seat:
            asked.append((round.view(seat), bot.choose(round.view(seat))))
            round = round.play(asked[-1][1])
        searches = _open_turn._best_turn.cache_info()
        assert searches.misses <= 1
        long_turns += searches.hits > 0
        for view, move in asked[1:]:
            _open_turn._best_turn.cache_clear()
            assert bot.choose(view) == move
    assert long_turns


def test_master_goes_on_with_a_turn_that_somebody_else_began():
    bot, begun = MasterBot(effort=0.002), []
    for round in islice(open_positions(seed=1), 4):
        begun += [round.play(move) for move in round.legal_moves() if move.kind == "double"]
    assert len(begun) > 4
    assert all(bot.choose(round.view(round.turn)) in round.legal_moves() for round in begun)
