"""Game records, as they are written, typed, mangled and forged."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from space_dominoes import Match, Record, RecordError, Round, SpaceDominoesError
from space_dominoes.records import MAX_BYTES, Origin, bot_levels, origins_of
from space_dominoes.rules.match import MAX_ROUNDS
from space_dominoes.rules.shuffle import Proof
from tests.support.rounds import random_play

FIXTURES = Path(__file__).parents[1] / "fixtures"
TEXT = (FIXTURES / "match-format-1.sdr").read_text(encoding="utf-8")
RECORD = Record.parse(TEXT)


def test_format_1_opens_whole_and_is_written_the_same():
    assert (RECORD.names, RECORD.date) == (("Ana", "Íñigo"), "2026-12-25")
    assert (len(RECORD.rounds), RECORD.match.scores, RECORD.match.winners) == (5, (55, 6), (0,))
    assert all(origin.proof for origin in RECORD._origins)
    assert str(RECORD) == TEXT


def test_format_2_opens_whole_and_is_written_the_same():
    text = (FIXTURES / "match-format-2.sdr").read_text(encoding="utf-8")
    record = Record.parse(text)
    assert [origin.proof.contributions for origin in origins_of(record)] == [("", "", "from-eva")] * 2
    assert str(record) == text


def outside_names(change):
    return "".join(
        line if line.startswith("[Seat") else change(line) for line in TEXT.splitlines(keepends=True)
    )


SAVED_AS = {
    "CRLF": TEXT.replace("\n", "\r\n"),
    "CR": TEXT.replace("\n", "\r"),
    **{
        name: TEXT.encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    },
    "upper case": outside_names(str.upper),
    "lower case": outside_names(str.lower),
    "spacing": "\n\n" + TEXT.replace(" ", " \t\u00a0").replace("\n", " \n\n  "),
    "spaces in moves": re.sub("([LR])([-=])", r"\1 \2 ", TEXT),
    "comments": "# mine\n" + TEXT.replace("\n", " ; why?\n{ a long\n[one] } "),
    "other readings": re.sub(
        r"(?<=Deck \")[^\"]*", lambda deck: " ".join(c[::-1] for c in deck[0].split()), TEXT
    ),
    "no labels or results": re.sub(r"(?m)^\d: |\[Result.*", "", TEXT),
    "word processor": re.sub('"([^"]*)"', r"“\1”", TEXT).replace("L-", "L–"),
    "unknown tags": TEXT.replace("[Dealer", '[Weather "fine"]\n[Dealer'),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_it_reads_the_same_however_it_was_saved(way):
    assert Record.parse(SAVED_AS[way]) == RECORD


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('Dominoes "1"', 'Dominoes "3"', 1, "has format '3'"),
        ('[Players "2"]', "", 1, r"\[Players .* is missing"),
        ('[Players "2"]', '[Players "two"]', 3, "Players must be a whole number from 2 to 5, not 'two'"),
        pytest.param("Ana", "n" * 201, 4, "at most 200 characters", id="long name"),
        ("Seat1", "Seat2", 5, "from 0 to 1, not 2"),
        ('Target "30"', 'Target "99"', 8, "says 'finished', but its moves give 'unfinished'"),
        ('[Round "1"]', '[Round "1"', 10, "check its brackets"),
        ('[Round "1"]', '[Round "2"]', 10, "should be round 1"),
        ('[Dealer "0"]', '[Dealer "0"] [Dealer "1"]', 11, "Dealer is repeated"),
        ('Deck "021 101', 'Deck "021 120', 12, "021 appears twice"),
        ('022 012"', '012 022"', 12, "not the one that the secret and the contributions give"),
        ('Secret "ec', 'Secret "ed', 13, "does not match the commitment"),
        ('Secret "ec', 'Secret "', 14, "not 64 hexadecimal digits"),
        ("1: L-021", "1: L-120", 16, "021 does not fit as L-120"),
        ("1: L-021", "0: L-021", 16, "seat 1's turn, not seat 0's"),
        ("0: L-123", "0: hello", 17, "'hello' is not a move"),
    ],
)
def test_a_wrong_record_names_the_line_and_the_cause(old, new, line, cause):
    with pytest.raises(RecordError, match=f"Line {line}: .*{cause}") as raised:
        Record.parse(TEXT.replace(old, new, 1))
    assert raised.value.line == line


def test_a_wrong_result_is_caught():
    with pytest.raises(RecordError, match=r"but its moves give 'out \+32 -32'"):
        Record.parse(TEXT.replace("+32 -32", "+33 -33"))


def test_the_size_limit_is_the_one_stated():
    padded = TEXT.encode().ljust(MAX_BYTES)
    assert Record.parse(padded) == RECORD
    with pytest.raises(SpaceDominoesError, match=f"at most {MAX_BYTES // 10**6} MB"):
        Record.parse(padded + b" ")


def test_a_match_in_progress_says_so():
    first = RECORD.rounds[0]
    text = str(Record.of([first], match=Match.start(2, dealer=first.dealer).add(first)))
    assert "finished rounds only" in text
    assert not Record.parse(text).match.over


def test_a_round_cut_from_a_match_keeps_its_number_and_proof():
    cut = Record.parse(str(RECORD.only(2)))
    assert (cut.first_number, cut.rounds, cut._origins) == (3, RECORD.rounds[2:3], RECORD._origins[2:3])


def test_a_stopped_tally():
    round = random_play(Round.deal(3, 1))[-1]
    match = Match.start(3, dealer=0).add(round).stop()
    assert Record.parse(str(Record.of(round, match=match))).match == match


def test_a_record_that_would_not_open_is_not_made():
    with pytest.raises(SpaceDominoesError, match="round 1 is not over"):
        Record.of([Round.deal(2, 1), Round.deal(2, 2)])


def test_the_longest_match_opens_again_in_the_widest_encoding():
    proof = Proof("0" * 64, ("c" * 128,) * 5)
    round = random_play(Round.from_deck(proof.deck, 5, proof.first_dealer))[-1]
    origin = Origin(proof, bot_played=("skilled",) * 5)
    record = Record(("ñ",) * 5, (round,) * MAX_ROUNDS, (origin,) * MAX_ROUNDS)
    assert len(str(record)) > 1_000_000
    assert Record.parse(str(record).encode("utf-32")) == record


def test_a_person_called_master_is_no_bot():
    named = replace(RECORD, names=("master", "tips"))
    assert bot_levels(Record.parse(str(named)), {"master", "tips"}) == ("master", "tips")
    said = Record.parse(str(replace(named, levels=(None, "tips"))))
    assert (
        bot_levels(said, {"master", "tips"}) == bot_levels(said.only(1), {"master", "tips"}) == (None, "tips")
    )
    nobody = Record.parse(str(replace(named, levels=(None, None))))
    assert bot_levels(nobody, {"master", "tips"}) == (None, None)


def test_it_says_when_a_bot_played_for_a_player():
    first, *others = origins_of(RECORD)
    helped = replace(RECORD, _origins=(first._replace(bot_played=("expert", None)), *others))
    assert [origin.bot_played for origin in origins_of(Record.parse(str(helped)))][:2] == [
        ("expert", None),
        (),
    ]


@pytest.mark.parametrize("lost", [(1,), (2, 4), (5,)])
def test_rounds_keep_their_numbers_when_others_are_lost(lost):
    kept = [number for number in range(1, 6) if number not in lost]
    rounds, origins = (
        [items[number - 1] for number in kept] for items in (RECORD.rounds, origins_of(RECORD))
    )
    text = str(replace(RECORD, rounds=tuple(rounds), _origins=tuple(origins), left_out=lost))
    read = Record.parse(text)
    assert (list(read.numbers), read.left_out, read.match, list(read.rounds)) == (kept, lost, None, rounds)
    assert read.only(-1).numbers == (kept[-1],)
    # An older reader ignores the tags that it does not know.
    assert list(Record.parse(re.sub(r"\[(LeftOut|Number) .*", "", text)).rounds) == rounds


@given(st.integers(0, len(TEXT)), st.integers(0, 40), st.binary(max_size=4))
def test_damage_gives_a_record_or_a_coded_error(start, length, junk):
    data = TEXT.encode()
    try:
        outcome = str(Record.parse(data[:start] + junk + data[start + length :]))
    except RecordError as error:
        outcome = error.message("es")
    assert outcome.startswith(("[SpaceDominoes", "Línea"))
