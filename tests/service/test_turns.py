"""A whole turn as one command."""

import pytest

from tests.support.memory_service import Party, Refused
from tests.support.rounds import laid_out

RUN = laid_out("132 113 112 102 000 333 233", "001 002 003 012 013 020 021", starter="223", stock="222")


@pytest.fixture
def party(service):
    return Party(service, "Ana", "bot:tips", setup={"deck": RUN.deck, "dealer": RUN.dealer})


def turn(party, moves):
    return party.do("Ana", "turn", version=party.view()["version"], moves=moves.split())


def test_a_turn_is_stored_in_one_entry(party, monkeypatch):
    entries, append = [], party.service.log.append
    monkeypatch.setattr(party.service.log, "append", lambda entry: entries.append(entry) or append(entry))
    assert [move for _, move in turn(party, "R=231 R=311 stop")["history"][:3]] == ["R=231", "R=311", "stop"]
    assert len(entries[0].rows) == 3


@pytest.mark.parametrize(
    ("moves", "refusal"),
    [
        ("R=231 R=333", "422 no_fit"),
        ("R=231 draw", "422 draw_after_link"),
        ("L-201 R=231", "422 not_one_turn"),
        ("R=231 stop L-201", "422 not_one_turn"),
        ("", "422 bad_request"),
        # The same answer whether or not the guess at the next card is right.
        ("draw L=222", "422 not_one_turn"),
        ("draw L=221", "422 not_one_turn"),
    ],
)
def test_a_turn_with_a_wrong_move_stores_nothing(party, moves, refusal):
    with pytest.raises(Refused, match=refusal):
        turn(party, moves)
    assert party.view()["history"] == []


def test_the_next_clock_waits_while_a_run_is_shown(service):
    made = {"seats": ["me", "me"], "name": "Ana", "setup": {"deck": RUN.deck, "dealer": RUN.dealer}}
    table = service.ask("/api/tables", made | {"turn_seconds": 20})
    path, moves = f"/api/tables/{table['id']}", ["R=231", "R=311", "R=112", "stop"]
    view = service.ask(
        f"{path}/turn", {"version": service.ask(path)["version"], "moves": moves}, table["token"]
    )
    assert view["clock"] == {"for": "move", "seconds": 23}


def test_working_on_a_draft_keeps_a_seat_for_five_minutes_at_a_table_with_no_clock(service):
    party = Party(service, "Ana", "Luis")
    thinker, seat = party.sockets[party.on_turn()], party.view()["turn"]
    for _ in range(6):
        thinker.say({"attention": True})
        service.wait(50)
        assert not thinker.view["seats"][seat]["replaceable"]
    service.wait(3)
    assert thinker.view["seats"][seat]["replaceable"]
