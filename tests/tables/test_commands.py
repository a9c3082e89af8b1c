"""What a table allows, with the time and the absences under the test's control."""

import dataclasses
from functools import partial
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from space_dominoes import SpaceDominoesError
from space_dominoes.tables import commands, seating
from space_dominoes.tables.entries import first_entry, next_entry, restore
from space_dominoes.tables.events import STORED_AS, Event, Played, Settings, Setup
from space_dominoes.tables.moment import Moment
from space_dominoes.tables.seat import open_or_bot, player
from tests.support.rounds import VECTORS, dealt, laid_out


class Evening:
    """A table with no server. `Ana@home` is a person on the device `home`; `Hal!` is a program."""

    def __init__(self, *seats, **settings):
        self.now, self.gone = 1000.0, set()
        created = commands.create(Settings(**settings), [self.seat(text) for text in seats])
        self.table, entry = first_entry("id", created, self.now)
        self.entries = [entry]

    @staticmethod
    def seat(text):
        if text.islower():
            return open_or_bot(text)
        return player(text.partition("@")[0], text, text.rpartition("@")[2], program=text.endswith("!"))

    @property
    def moment(self):
        absences = tuple(121 * (n in self.gone) for n in range(len(self.table.seats)))
        return Moment(self.table, self.now, absences, tuple(max(absence, 61) for absence in absences))

    def store(self, events):
        if events:
            self.table, entry = next_entry("id", self.moment, events)
            self.entries.append(entry)

    def do(self, command, *arguments, **more):
        self.store(command(self.moment, *arguments, **more))

    def refuses(self, command, *arguments):
        with pytest.raises(SpaceDominoesError) as refused:
            self.do(command, *arguments)
        return refused.value.code

    def wait(self, seconds):
        self.now += seconds
        self.do(commands.due)

    def play(self, moves):
        for move in moves.split():
            self.do(commands.play, self.table.turn, self.table.version, move)

    def finish_round(self):
        while self.table.phase == "playing":
            self.store([Played(str(self.table.round.legal_moves()[0]))])

    def ready(self, *seats, rematch=False):
        for seat in seats:
            self.do(commands.be_ready, seat, self.table.version, None, rematch=rematch)

    def take_back(self, seat):
        self.do(commands.take_back, seat, self.table.version)


def set_up(round, moves=()):
    return Setup(tuple(round.deck), round.dealer, tuple(moves))


DOUBLES = set_up(laid_out("132 013 102 011 121 303 333", "", starter="223"))


def test_a_run_of_doubles_is_taken_back_link_by_link_while_the_version_rises():
    evening = Evening("Ana", "bot:tips", setup=DOUBLES)
    opening, version = evening.table.round, evening.table.version
    evening.play("R=231 R=310")
    evening.take_back(0)
    evening.take_back(0)
    assert (evening.table.round, evening.table.version) == (opening, version + 4)
    assert evening.refuses(commands.take_back, 0, evening.table.version) == "cannot_undo"


@pytest.mark.parametrize("moves", ["draw", "L-201", "R=231 stop", "R=231 L-201"])
def test_a_move_that_took_a_card_stands(moves):
    evening = Evening("Ana@home", "Luis@home", setup=DOUBLES)
    evening.play(moves)
    assert not evening.table.can_undo(0)


@pytest.mark.parametrize(("other", "allowed"), [("Luis@home", True), ("Luis", False), ("Hal!", False)])
def test_a_move_that_another_device_has_seen_stands(other, allowed):
    evening = Evening("Ana@home", other, setup=DOUBLES)
    evening.play("R=231")
    assert (evening.table.can_undo(0), evening.table.can_undo(1)) == (allowed, False)


@pytest.mark.parametrize("vector", VECTORS[:: len(VECTORS) // 25])
def test_no_take_back_returns_to_before_the_mover_saw_a_hidden_card(vector):
    seats = [f"P{seat}@home" for seat in range(vector["players"])]
    evening = Evening(*seats, setup=set_up(dealt(vector)), hand_limit=vector["hand_limit"])
    for move in vector["moves"]:
        mover = evening.table.turn
        evening.play(move)
        after, unseen = evening.table, evening.table.round.view(mover).unseen
        while movers := [seat for seat in range(len(seats)) if evening.table.can_undo(seat)]:
            assert movers == [mover]
            assert after.phase == "playing"
            evening.take_back(mover)
            assert evening.table.round.view(mover).unseen == unseen
        evening.table = after


@pytest.mark.parametrize(("other", "allowed"), [("bot:tips", True), ("Hal!", True), ("Luis@home", False)])
def test_there_are_no_hints_while_another_person_plays(other, allowed):
    table = Evening("Ana@home", other, setup=DOUBLES).table
    assert (table.can_hint(0), table.can_hint(1)) == (allowed, False)


def test_a_player_who_never_asks_for_the_next_round_delays_it_a_minute():
    evening = Evening("Ana", "Luis", "Hal!")
    evening.finish_round()
    evening.ready(2)
    evening.wait(3600)
    evening.ready(1)
    evening.wait(59)
    assert (evening.table.phase, evening.moment.countdown) == ("round_over", ("deal", 1))
    evening.wait(1)
    assert (evening.table.phase, evening.table.round_number) == ("playing", 2)


def test_a_seat_can_be_handed_to_a_bot_only_if_it_is_gone_or_keeps_the_table_waiting():
    evening = Evening("Ana", "Luis", "Eva", setup=set_up(laid_out("", "", "", starter="223")))
    evening.wait(1.5 + 59)
    assert evening.refuses(seating.stand_in, 1, 0, None) == "seat_in_use"
    evening.wait(1)
    assert evening.refuses(seating.stand_in, 1, 2, None) == "seat_in_use"
    evening.do(seating.stand_in, 1, 0, "random")
    assert evening.table.bot_on_turn == "random"
    evening.gone = {2}
    evening.do(seating.stand_in, 1, 2, None)
    evening.do(commands.come_back, 0)
    assert [seat.stand_in for seat in evening.table.seats] == [None, None, "tips"]
    assert not evening.moment.replaceable(0)


def test_the_turn_clock_hands_the_seat_to_a_bot_but_not_for_time_that_the_server_was_down():
    evening = Evening("Ana", "Luis", turn_seconds=30, setup=DOUBLES)
    evening.wait(29)
    evening.play("draw")
    evening.wait(29)
    assert evening.moment.countdown == ("move", 1)
    assert commands.due(Moment(evening.table, 5000, (0, 0), (0, 0), serving_since=4990)) == []
    evening.wait(1.9)
    assert evening.table.bot_on_turn is None, "a move made at the last moment has yet to arrive"
    evening.wait(0.1)
    assert (evening.table.bot_on_turn, evening.table.notices[-1].code) == ("tips", "timed_out")
    assert evening.moment.countdown is None


def test_bots_do_not_play_on_when_everybody_has_left():
    evening = Evening("Ana", "bot:tips", "bot:tips")
    evening.do(seating.leave, 0)
    evening.finish_round()
    evening.wait(3600)
    assert evening.table.phase == "round_over"


def test_anyone_acts_for_a_host_who_is_gone_but_cannot_remove_them():
    evening = Evening("Ana", "Luis", "open", lobby=True)
    assert evening.refuses(seating.start, 1, None) == "not_host"
    evening.gone = {0}
    assert evening.refuses(seating.reseat, 1, evening.table.version, [1, "bot:tips"]) == "host_must_stay"
    evening.do(seating.start, 1, None)
    evening.wait(5)
    assert (evening.table.phase, len(evening.table.seats), evening.table.match.target) == ("playing", 2, 50)


def test_a_lobby_waits_for_its_host_and_a_host_who_leaves_is_succeeded():
    evening = Evening("Ana", "Luis", lobby=True)
    evening.ready(1)
    evening.wait(3600)
    evening.do(seating.leave, 0)
    assert (evening.table.phase, evening.table.host) == ("lobby", 1)
    assert evening.refuses(seating.start, 1, None) == "too_few_players"


def test_a_clock_starts_once_the_bots_moves_have_been_shown():
    evening = Evening(
        "Ana", "bot:tips", "bot:tips", turn_seconds=20, setup=set_up(laid_out("102", "", "", starter="223"))
    )
    evening.wait(10)
    evening.play("L-201")
    for _ in range(2):
        evening.play("draw draw")
        turn = evening.table.turn
        while evening.table.turn == turn:
            evening.play(evening.table.round.legal_moves()[0])
    shown = len(evening.table.round.history) - 1
    assert evening.moment.countdown.seconds == pytest.approx(20 + shown - 2 * 0.8)


def test_a_tally_with_no_agreed_end_stops_where_a_record_would_be_full():
    evening = Evening("Ana", "Luis", "Eva")
    evening.table = replace(evening.table, match=dataclasses.replace(evening.table.match, played=999))
    evening.finish_round()
    assert (evening.table.phase, evening.table.match.played) == ("match_over", 1000)


def test_every_event_has_a_stored_name_and_the_released_names_stand():
    assert set(STORED_AS) == set(get_args(Event))
    released = "Created Joined Left Reseated Readied Started Dealt Played "
    released += "TookBack HandedOver Returned CodeIssued Claimed Ended"
    assert set(released.split()) <= set(STORED_AS.values())
    assert max(map(len, STORED_AS.values())) <= 16, "the column's width"


def test_a_code_expires():
    evening = Evening("Ana", "Luis")
    evening.do(seating.issue_code, 1, 1, "CODE")
    evening.wait(600)
    assert evening.refuses(seating.claim, "CODE", "new token") == "wrong_code"


@pytest.mark.parametrize("in_play", [True, False])
def test_the_host_ends_a_tally_with_the_current_round(in_play):
    evening = Evening("Ana", "Luis", "Eva")
    if not in_play:
        evening.finish_round()
        evening.ready(1, 2)
    assert evening.refuses(commands.end, 1) == "not_host"
    evening.do(commands.end, 0)
    evening.finish_round()
    evening.ready(0, rematch=True)
    evening.wait(3600)
    assert (evening.table.phase, evening.table.match.played) == ("match_over", 1)
    assert Evening("Ana", "Luis").refuses(commands.end, 0) == "cannot_end"


SEATS = st.integers(0, 3)
MISHAPS = st.one_of(
    st.tuples(st.just(seating.leave), SEATS),
    st.tuples(st.just(commands.come_back), SEATS),
    st.tuples(st.just(commands.end), SEATS),
    st.tuples(st.just(seating.start), SEATS, st.none()),
    st.tuples(st.just(seating.stand_in), SEATS, SEATS, st.none()),
    st.tuples(st.just(seating.issue_code), SEATS, SEATS, st.just("CODE")),
    st.tuples(st.sampled_from(["ready", "rematch", "join", "finish", "wait", "vanish", "claim"]), SEATS),
)


def suffer(evening, mishap):
    what, seat, *more = mishap
    if what == "join":
        evening.do(seating.join, Evening.seat(f"Guest{evening.table.version}"))
    elif what == "finish":
        evening.finish_round()
    elif what == "vanish":
        evening.gone ^= {seat}
    elif what == "wait":
        evening.wait(30 * seat)
    elif what == "claim":
        evening.do(seating.claim, "CODE", f"token {evening.table.version}")
    elif seat < len(evening.table.seats) and evening.table.seats[seat].is_player:
        if what in ("ready", "rematch"):
            evening.ready(seat, rematch=what == "rematch")
        else:
            evening.do(what, seat, *more)


def after(mishaps):
    evening = Evening("Ana", "Luis", "open", "bot:tips", lobby=True, rounds=3)
    for mishap in mishaps:
        try:
            suffer(evening, mishap)
        except SpaceDominoesError:
            continue
    return evening


@given(st.lists(MISHAPS, max_size=40))
def test_whatever_has_happened_one_player_can_finish_a_new_match_while_all_the_others_do_nothing(mishaps):
    evening = after(mishaps)
    if not any(seat.is_player for seat in evening.table.seats):
        evening.do(seating.join, Evening.seat("Eva"))
    last = evening.table.match_number + 1
    for _ in range(200):
        table = evening.table
        me = max(number for number, seat in enumerate(table.seats) if seat.is_player)
        if (table.match_number, table.phase) == (last, "match_over"):
            return
        if table.phase == "lobby":
            evening.gone = {table.host} - {me}
            evening.do(seating.start, me, None)
        elif table.phase != "playing":
            evening.ready(me, rematch=table.phase == "match_over")
        evening.wait(60)
        for seat in filter(evening.moment.replaceable, set(range(len(evening.table.seats))) - {me}):
            evening.do(partial(seating.stand_in, absent=seat, level=None), me)
        while evening.table.bot_on_turn or evening.table.turn == me:
            evening.store([Played(str(evening.table.round.legal_moves()[0]))])
    pytest.fail(f"stalled in {evening.table}")


@given(st.lists(MISHAPS, min_size=10, max_size=40))
def test_the_log_alone_and_the_last_checkpoint_both_rebuild_the_table(mishaps):
    evening = after([(seating.start, 0, None), ("wait", 1), *mishaps])
    rows = [row for entry in evening.entries for row in entry.rows]
    checkpoint = [entry.checkpoint for entry in evening.entries if entry.checkpoint][-1]
    assert restore(None, rows) == restore(checkpoint, rows[checkpoint.version :]) == evening.table
