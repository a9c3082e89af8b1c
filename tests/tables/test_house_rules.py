"""A table's house rules."""

from msgspec.structs import replace

from space_dominoes import Rules
from space_dominoes.tables import commands
from space_dominoes.tables.entries import replay
from space_dominoes.tables.terms import Terms
from tests.tables.test_commands import Evening

THREE = ("Ana", "Luis", "Eva")


def test_three_play_to_a_target_and_may_still_stop():
    evening = Evening(*THREE, target=100, draw_by_choice=False)
    assert (evening.table.match.target, evening.table.round.rules) == (100, Rules(draw_by_choice=False))
    evening.do(commands.end, 0)
    assert evening.table.match.rounds == 1


def test_a_stored_match_of_three_keeps_the_length_that_it_began_with():
    rows = Evening(*THREE, target=100).entries[0].rows
    older = [row._replace(data=row.data.replace(',"target_for_all":true', "")) for row in rows]
    assert (replay(None, rows).match.target, replay(None, older).match.target) == (100, None)


def test_the_terms_begin_as_the_rule_sheet():
    assert Terms().rules == Rules()
    assert replace(Terms(), hand_limit=9).rules == Rules(9)
