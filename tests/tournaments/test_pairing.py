"""Pairings avoid repeats, and then go by score."""

import random
from itertools import combinations

import pytest

from space_dominoes.tournaments.pairing import pair, table_sizes


def evening(entrants, seats, stages, seed):
    shuffler, ranked, played = random.Random(seed), list(range(entrants)), []
    for _ in range(stages):
        played.append(pair(ranked, seats, played))
        shuffler.shuffle(ranked)
    return played


@pytest.mark.parametrize(
    ("entrants", "seats", "stages"),
    [(4, 2, 3), (6, 2, 3), (11, 2, 4), (12, 3, 2), (16, 4, 2), (39, 4, 3), (60, 5, 3)],
)
@pytest.mark.parametrize("seed", range(10))
def test_nobody_meets_anybody_twice_where_that_can_be_avoided(entrants, seats, stages, seed):
    played = evening(entrants, seats, stages, seed)
    meetings = [frozenset(two) for stage in played for table in stage for two in combinations(table, 2)]
    assert len(set(meetings)) == len(meetings)


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
@pytest.mark.parametrize("entrants", [2, 3, 7, 11, 12])
def test_everybody_has_one_seat_and_no_bot_has_any(entrants, seats):
    (stage,) = evening(entrants, seats, 1, seed=1)
    assert sorted(each for table in stage for each in table) == list(range(entrants))
    assert {len(table) for table in stage} <= {2, 3, 4, 5}


@pytest.mark.parametrize(
    ("entrants", "seats", "sizes"),
    [
        (3, 2, [3]),
        (7, 2, [2, 2, 3]),
        (4, 3, [4]),
        (7, 3, [3, 4]),
        (6, 5, [3, 3]),
        (11, 4, [3, 4, 4]),
        (2, 5, [2]),
    ],
)
def test_tables_are_as_near_to_the_chosen_size_as_the_field_allows(entrants, seats, sizes):
    assert table_sizes(entrants, seats) == sizes


def test_with_no_repeat_to_avoid_neighbours_in_the_standings_meet_and_the_leaders_change_seats():
    assert pair([5, 3, 1, 0, 2, 4], 2, []) == ((5, 3), (0, 1), (2, 4))
    assert pair([5, 3, 1, 0, 2, 4], 3, []) == ((5, 3, 1), (2, 4, 0))
    assert [set(table) for table in pair([0, 1, 2, 3, 4, 5], 2, [((0, 1),)])] == [{0, 2}, {1, 3}, {4, 5}]
