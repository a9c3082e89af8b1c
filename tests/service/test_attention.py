"""An open page is a device. Seats, rematches and the host's powers go by what a person does."""

import pytest

from space_dominoes import Record
from tests.support.memory_service import Party, Refused


def until_turn_of(party, who):
    while party.on_turn() != who:
        party.move()


@pytest.mark.parametrize("locks_the_phone", [False, True])
def test_nobody_loses_a_seat_while_their_clock_runs(service, locks_the_phone):
    party = Party(service, "Ana", "Luis", turn_seconds=180)
    until_turn_of(party, "Luis")
    if locks_the_phone:
        party.vanish("Luis")
    for _ in range(3):
        service.wait(59)
        with pytest.raises(Refused, match="409 seat_in_use"):
            party.do("Ana", "stand-in", seat=1)
    service.wait(7)
    assert party.view()["seats"][1]["stand_in"] == "tips"


def test_the_bot_keeps_the_seat_of_an_open_page_until_the_person_does_something(service):
    party = Party(service, "Ana", "Luis", "Eva")
    until_turn_of(party, "Luis")
    service.wait(62)
    party.do("Ana", "stand-in", seat=1)
    version = party.finish_round()["version"]
    party.arrive("Luis", passive=True).call("contribute", version=version, contribution="by-itself")
    party.ready("Ana", "Eva")
    assert (party.view()["round"], party.view()["seats"][1]["stand_in"]) == (2, "tips")
    assert party.do("Luis", "return")["seats"][1]["stand_in"] is None


def test_a_host_whose_page_is_open_loses_the_powers_by_neglect_and_has_them_back_at_a_tap(service):
    party = Party(service, "Ana", "Luis", "open", lobby=True)
    ana, luis = party.sockets.values()
    service.wait(100)
    ana.say({"attention": True})
    service.wait(100)
    assert not luis.view["can_host"]
    ana.call("contribute", version=ana.view["version"], contribution="by-itself")
    service.wait(22)
    assert (luis.view["can_host"], luis.view["seats"][0]["away"]) == (True, False)
    ana.say({"attention": True})
    assert not luis.view["can_host"]


def test_a_host_who_waits_for_the_others_neglects_nothing(service):
    party = Party(service, "Ana", "Luis", "Eva")
    until_turn_of(party, "Luis")
    service.wait(600)
    assert not party.sockets["Eva"].view["can_host"]


def test_a_guest_who_becomes_the_host_has_yet_to_press_start(service):
    party = Party(service, "Ana", "Luis", lobby=True)
    party.ready("Luis")
    party.do("Ana", "leave")
    assert (
        party.do("Luis", "seats", version=party.view()["version"], seats=[1, "bot:tips"])["phase"] == "lobby"
    )
    assert party.do("Luis", "start")["phase"] == "playing"


def test_a_rematch_that_is_declined_is_not_dealt_and_the_offer_lapses(service):
    party = Party(service, "Ana", "Ben", rounds=1)
    party.finish_round()
    party.ready("Ana")
    party.do("Ben", "leave")
    service.wait(300)
    view = party.sockets["Ana"].view
    assert (view["phase"], view["notices"][-1]["code"], view["notices"][-1]["name"]) == (
        "match_over",
        "no_rematch",
        "Ben",
    )
    party.ready("Ben")
    assert party.view()["phase"] == "match_over"
    party.ready("Ana")
    assert (party.view()["match"], party.view()["names"]) == (2, ["Ana", "Ben"])


@pytest.mark.parametrize("how", ["declines", "left in mid-match", "says nothing"])
def test_a_rematch_is_of_those_who_want_it_and_the_last_match_keeps_its_players(service, how):
    party = Party(service, "Ana", "Ben", "Eva", rounds=1)
    if how == "left in mid-match":
        party.do("Ana", "leave")
    ended = party.finish_round()
    party.ready("Ben", "Eva")
    if how == "declines":
        party.do("Ana", "leave")
    elif how == "says nothing":
        service.wait(61)
        party.do("Ben", "stand-in", seat=0)
    for _ in range(2):
        view = party.view("Eva")
        assert (view["match"], view["names"], view["seat"], view["host"]) == (2, ["Ben", "Eva"], 1, 0)
        with pytest.raises(Refused, match="401 bad_token"):
            party.view("Ana")
        last = service.ask(f"{party.path}/rounds/1?match=1")
        assert (last["names"], last["scores"]) == (["Ana", "Ben", "Eva"], ended["scores"])
        assert Record.parse(service.ask(f"{party.path}/record?match=1")).names == ("Ana", "Ben", "Eva")
        service.restart()
