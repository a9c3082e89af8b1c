"""A player's absence gives the others no power until it is long, and never shows them a hand."""

import pytest

from tests.support.memory_service import Party, Refused


def claim_for(party, issuer, seat, heir="Heir"):
    code = party.do(issuer, "codes", seat=seat)["code"]
    claimed = party.do(None, "claim", code=code)
    party.tokens[heir] = claimed["token"]
    return claimed


def test_a_locked_phone_gives_nobody_any_power_for_two_minutes(service):
    party = Party(service, "Ana", "Luis", "Eva")
    party.finish_round()
    party.vanish("Ana")
    service.wait(119)
    view = party.sockets["Luis"].view
    assert (view["seats"][0]["away"], view["seats"][0]["replaceable"], view["can_host"]) == (
        True,
        False,
        False,
    )
    for command, refusal in (("end", "not_host"), ("codes", "not_host"), ("stand-in", "seat_in_use")):
        with pytest.raises(Refused, match=refusal):
            party.do("Luis", command, seat=0)

    service.wait(3)
    view = party.sockets["Luis"].view
    assert (view["seats"][0]["gone"], view["seats"][0]["replaceable"], view["can_host"]) == (True, True, True)
    assert party.do("Luis", "end")["notices"][-1]["name"] == "Luis"
    party.arrive("Ana")
    assert not party.sockets["Luis"].view["can_host"]


def test_a_host_who_leaves_hands_over_at_once_and_one_who_times_out_does_not(service):
    party = Party(service, "Ana", "Luis", "Eva", turn_seconds=5)
    while party.on_turn() != "Ana":
        party.move()
    service.wait(8)
    view = party.view("Luis")
    assert (view["seats"][0]["stand_in"], view["can_host"]) == ("tips", False)
    party.do("Ana", "leave")
    assert party.view("Luis")["can_host"]


@pytest.fixture
def luis_is_gone(service):
    party = Party(service, "Ana", "Luis", rounds=5)
    party.vanish("Luis")
    service.wait(100)
    with pytest.raises(Refused, match="seat_in_use"):
        party.do("Ana", "codes", seat=1)
    service.wait(21)
    return party


def test_a_code_made_by_another_takes_effect_at_the_next_deal(luis_is_gone):
    party = luis_is_gone
    assert claim_for(party, "Ana", 1) == {"seat": 1, "token": party.tokens["Heir"], "waiting": True}
    heir = party.arrive("Heir")
    for command in ("moves", "codes", "return", "leave"):
        with pytest.raises(Refused, match="409 wait_for_deal"):
            party.do("Heir", command, version=heir.view["version"], move="draw", seat=1)
    with pytest.raises(Refused, match="409 wait_for_deal"):
        party.service.ask(f"{party.path}/hint", token=party.tokens["Heir"])
    party.do("Ana", "stand-in", seat=1)
    party.finish_round()
    assert heir.view["awaited_seat"] == 1
    assert not any(
        frame.get("set", {}).get(field) for frame in heir.frames for field in ("hand", "drawn", "legal")
    )

    party.ready("Heir", "Ana")
    assert (heir.view["round"], heir.view["seat"], heir.view["awaited_seat"], len(heir.view["hand"])) == (
        2,
        1,
        None,
        7,
    )
    with pytest.raises(Refused, match="401 bad_token"):
        party.view("Luis")


@pytest.mark.parametrize(
    "sign", [Party.view, Party.arrive, lambda party, who: party.do(who, "reactions", reaction="hello")]
)
@pytest.mark.parametrize("claimed", [False, True])
def test_it_dies_when_the_owner_returns(luis_is_gone, sign, claimed):
    party = luis_is_gone
    code = party.do("Ana", "codes", seat=1)["code"]
    if claimed:
        party.tokens["Heir"] = party.do(None, "claim", code=code)["token"]
    sign(party, "Luis")
    party.service.wait(10)
    with pytest.raises(Refused, match="401 bad_token" if claimed else "403 wrong_code"):
        party.view("Heir") if claimed else party.do(None, "claim", code=code)
    party.finish_round()
    party.ready("Ana", "Luis")
    assert party.view("Luis")["seat"] == 1


def test_people_who_timed_out_are_asked_about_the_rematch_and_a_bot_is_credited(service):
    party = Party(service, "Ana", "Luis", turn_seconds=5, rounds=1)
    service.wait(60)
    view = party.sockets["Ana"].view
    assert (view["phase"], view["bot_played"]) == ("match_over", ["tips", "tips"])
    assert [(seat["ready"], seat["bot_helped"]) for seat in view["seats"]] == [(False, True)] * 2
    replay = service.ask("/api/_page/replay", service.ask(f"{party.path}/record").encode())
    assert replay["rounds"][0]["bot_played"] == ["tips"] * 2
    party.ready("Ana")
    service.wait(30)
    assert party.view()["phase"] == "match_over"
    party.ready("Luis")
    assert [(seat["bot_helped"], seat["stand_in"]) for seat in party.view()["seats"]] == [(False, None)] * 2


def test_a_passive_socket_is_present_but_leaves_the_seat_with_the_bot(service):
    party = Party(service, "Ana", "Luis", "Eva", present=False)
    party.do("Luis", "leave")
    luis = party.arrive("Luis", passive=True)
    service.wait(10)
    assert (luis.view["seats"][1]["stand_in"], luis.view["seats"][1]["away"]) == ("tips", False)


def test_a_player_who_is_dealt_in_while_reading_has_still_shaped_the_deal(service):
    party = Party(service, "Ana", "Luis", rounds=2)
    version = party.finish_round()["version"]
    for contribution in ("old-phone", "new-phone"):
        assert not party.do("Luis", "contribute", version=version, contribution=contribution)["seats"][1][
            "ready"
        ]
    party.do("Ana", "contribute", version=version, contribution="from-ana")
    party.ready("Ana")
    service.wait(61)
    assert party.finish_round()["reveal"]["proof"]["contributions"] == ["from-ana", "new-phone"]


def test_a_person_called_master_is_no_bot_in_a_review(service):
    party = Party(service, "Ana", "bot:tips", name="master", present=False)
    party.tokens["master"] = party.tokens["Ana"]
    party.finish_round()
    assert service.ask(f"{party.path}/rounds/1")["levels"] == [None, "tips"]
    assert service.ask("/api/_page/replay", service.ask(f"{party.path}/record").encode())["levels"] == [
        None,
        "tips",
    ]
