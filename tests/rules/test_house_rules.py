"""No drawing by choice, and three or more to a target."""

import pytest

from space_dominoes import (
    IllegalMoveError,
    Match,
    Record,
    RecordError,
    Round,
    Rules,
    SpaceDominoesError,
    View,
)
from space_dominoes.records.code import round_code, round_from_code
from space_dominoes.rules.options import options_of, packed, rules_in, unpacked
from tests.support.rounds import laid_out, played, random_play

QUICK = Rules(draw_by_choice=False)
ALL_RULES = [Rules(limit, choice) for limit in range(8, 15) for choice in (True, False)]


def quick(round):
    return Round.from_deck(round.deck, round.players, round.dealer, QUICK)


def test_a_player_draws_only_until_a_card_fits():
    round = quick(laid_out("000 002 003 010 020 030 022", "001", starter="111", stock="023 102 033"))
    assert round.legal_moves() == round.play("draw").legal_moves() == ("draw",)
    round = played(round, "draw draw")
    assert round.legal_moves() == ("L-102", "R-102")
    with pytest.raises(IllegalMoveError) as refused:
        round.play("draw")
    assert refused.value.code == "draw_with_link"
    assert "033" in round.play("L-102").hands[0], "the turn still ends with a card"


@pytest.mark.parametrize("rules", ALL_RULES)
def test_rules_come_back_from_every_form(rules):
    round = random_play(Round.deal(3, 1, rules=rules))[-1]
    opening = Round.deal(3, 1, rules=rules)
    assert unpacked(packed(rules)) == rules_in(options_of(rules)) == rules
    assert round_from_code(round_code(round)) == Record.parse(str(Record.of(round))).rounds[0] == round
    assert View.from_request(opening.view(opening.turn).to_request()).rules == rules


def test_a_link_with_unknown_rules_is_refused():
    code = round_code(Round.deal(seed=1))
    for letter in "07fgK":
        with pytest.raises(SpaceDominoesError, match="does not hold a round"):
            round_from_code(code[:3] + letter + code[4:])


def test_a_record_names_only_the_house_rules_in_force():
    assert "DrawByChoice" not in str(Record.of(Round.deal(seed=1)))
    text = str(Record.of(Round.deal(seed=1, rules=QUICK)))
    assert '[DrawByChoice "no"]' in text
    assert Record.parse(text.upper()).rounds[0].rules == QUICK
    assert Record.parse(text.replace('"no"', "Yes")).rounds[0].rules == Rules()
    with pytest.raises(RecordError, match="Line 4: The tag DrawByChoice must say yes or no"):
        Record.parse(text.replace('"no"', '"never"'))


@pytest.mark.parametrize("seed", range(12))
def test_a_sample_gives_no_link_to_a_seat_that_drew(seed):
    for round in random_play(Round.deal(2 + seed % 4, seed, rules=QUICK), seed)[5::9]:
        sample = round.view(0).sample(seed)
        opening = Round.from_deck(sample.deck, round.players, round.dealer, QUICK)
        assert played(opening, [move for _, move in round.history]) == sample


def test_three_play_until_a_tally_reaches_the_target():
    match, rounds, highest = Match.start(3, target=40, rules=QUICK, dealer=0), [], []
    while not match.over:
        rounds.append(random_play(match.deal(match.played))[-1])
        match = match.add(rounds[-1])
        highest.append(max(match.scores))
    assert max(highest[:-1]) < 40 <= highest[-1]
    assert sum(match.scores) == 0
    assert match.winners == (match.scores.index(highest[-1]),)
    assert Record.parse(str(Record.of(rounds, match=match))).match == match
    assert Match.start(3).target is None
