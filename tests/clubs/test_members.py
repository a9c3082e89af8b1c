"""One link and no accounts: joining, founders, devices and leaving."""

import json
from contextlib import closing

import pytest

from space_dominoes.clubs import commands
from tests.support.family import Family, let_days_pass, refused
from tests.support.memory_service import MemoryService


def test_a_stranger_sees_only_the_title(family, service):
    assert family.view() == {"id": family.id, "title": "Los Pérez"}
    assert family.ladder("Eva") == [("Ana", 1500, 0), ("Luis", 1500, 0), ("Eva", 1500, 0)]
    family.tokens["stranger"] = "x" * 43
    for ask in (
        lambda: family.view("stranger"),
        lambda: family.do(None, "tables", members=[1]),
        lambda: family.view(None, "/members/1"),
        lambda: family.view(None, "/push"),
    ):
        with refused("401 not_a_member"):
            ask()
    with refused("404 no_such_club"):
        service.ask("/api/clubs/nothing")


def test_founding_needs_the_password_and_playing_does_not():
    with closing(MemoryService(password="sesame")) as service:
        with refused("403 password_needed"):
            Family(service.ask)
        family = Family(
            lambda path, body=None, token=None: service.ask(
                path, body | {"password": "sesame"} if path == "/api/clubs" else body, token
            ),
            "Ana",
            "Luis",
        )
        assert family.start("Luis", "Ana").view()["phase"] == "playing"


def test_a_repeat_acts_once(family):
    key = "k" * 32
    assert family.do(None, "join", name="Sam", key=key) == family.do(None, "join", name="Sam", key=key)
    assert family.challenge("Ana", "Luis", key=key).id == family.challenge("Ana", "Luis", key=key).id
    assert (len(family.ladder()), len(family.view("Luis")["tables"])) == (4, 1)


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ({"name": "LUIS "}, "409 member_exists"),
        ({"name": "\u200b"}, "422 bad_name"),
        ({"name": "Sam", "face": "<b>"}, "422 bad_face"),
    ],
)
def test_a_bad_newcomer(family, body, refusal):
    with refused(refusal):
        family.do(None, "join", **body)


def test_the_limits(family):
    for number in range(3, commands.MAX_MEMBERS):
        family.join(f"Pupil {number}")
    assert len(family.ladder()) == 200
    with refused("409 club_full"):
        family.join("Sam")
    for _ in range(50):
        family.do("Ana", "tables", members=[2])
    with refused("409 too_many_games"):
        family.challenge("Eva", "Luis")
    for _ in range(commands.MAX_DEVICES - 1):
        family.move_place("Eva", "another")
    with refused("409 too_many_devices"):
        family.move_place("Eva", "another")


@pytest.mark.parametrize(
    ("command", "body"),
    [
        ("title", {"title": "Mine"}),
        ("link", {}),
        ("role", {"member": 2}),
        ("remove", {"member": 3}),
        ("codes", {"member": 3}),
    ],
)
def test_only_a_founder_may(family, command, body):
    with refused("403 not_founder"):
        family.do("Luis", command, **body)
    family.do("Ana", "role", member=2)
    family.do("Luis", command, **body)


def test_a_changed_link_lets_nobody_in_and_keeps_the_members(family):
    family.do("Ana", "title", title="Los Gómez")
    family.do("Ana", "link")
    for ask in (family.view, lambda: family.join("Sam")):
        with refused("403 link_changed"):
            ask()
    invitation = family.view("Luis")["invitation"]
    assert family.view(None, f"?invitation={invitation}")["title"] == "Los Gómez"
    family.join("Sam", invitation=invitation)


def test_a_club_keeps_a_founder_until_it_is_empty(family):
    for command, body in {
        "leave": {},
        "remove": {"member": 1},
        "role": {"member": 1, "founder": False},
    }.items():
        with refused("409 last_founder"):
            family.do("Ana", command, **body)
    for who in ("Luis", "Eva", "Ana"):
        family.do(who, "leave")
    with refused("404 no_such_club"):
        family.join("Sam")


def test_a_second_device_plays_the_same_hand_until_it_is_signed_out(family):
    game = family.start("Ana", "Luis")
    family.move_place("Luis", "tablet")
    game.sit("tablet")
    hand = game.view("Luis")["hand"]
    assert game.view("tablet")["hand"] == hand
    family.do("tablet", "only-this-device")
    with refused("401 not_a_member"):
        family.view("Luis")
    with refused("401 bad_token"):
        game.view("Luis")
    game.sit("tablet")
    assert game.view("tablet")["hand"] == hand


@pytest.mark.parametrize("pace", ["days", "live"])
def test_a_place_that_a_founder_gives_back_shows_no_hand_in_play(family, service, pace):
    game = family.start("Ana", "Luis", pace=pace, rounds=1)
    game.take_turn()
    before, socket = game.view("Luis"), service.socket(game.id, game.tokens["Luis"])
    family.move_place("Luis", "new phone", by="Ana")
    assert socket.frames[-1]["code"] == "bad_token"
    game.sit("new phone")
    after = game.view("new phone")
    assert (after["round"], after["redeals"], after["history"], after["seat"]) == (1, 1, [], 1)
    assert after["hand"] != before["hand"]
    game.tokens["Luis"] = game.tokens["new phone"]
    service.restart()
    ending = game.play()
    assert ending["reveal"]["deck"] == service.ask(f"{game.path}/rounds/1")["reveal"]["deck"]
    assert service.ask(f"{game.path}/record").count(ending["reveal"]["proof"]["secret"]) == 1
    assert [played for _, _, played in family.ladder()] == [1, 1, 0]


def test_a_code_works_once_for_a_while_and_while_its_maker_may_give_it(family, service):
    def code(by, member):
        return family.do(by, "codes", member=member)["code"]

    family.do("Ana", "role", member=2)
    used, own, demoted, late = code("Ana", 1), code("Eva", 3), code("Luis", 3), code("Ana", 2)
    family.do(None, "claim", code=used.lower())
    family.do("Ana", "role", member=2, founder=False)
    for days, dead in [(0, used), (0, demoted), (0.01, own), (3, late)]:
        let_days_pass(service, days)
        with refused("403 wrong_code"):
            family.do(None, "claim", code=dead)


@pytest.mark.parametrize("how", [("Zoë", "leave", {}), ("Ana", "remove", {"member": 4})])
def test_whoever_goes_resigns_and_their_name_is_erased(family, service, how):
    family.join("Zoë")
    played, playing = family.start("Ana", "Zoë", rounds=2), family.start("Zoë", "Luis")
    family.challenge("Eva", "Zoë")
    played.play()
    tournament = family.do("Ana", "tournaments", title="Cup")
    service.ask(f"/api/tournaments/{tournament['id']}/start", {}, tournament["token"])
    who, command, body = how
    family.do(who, command, **body)
    with refused("401 not_a_member"):
        family.view("Zoë")
    assert (playing.view()["winners"], family.view("Eva")["tables"]) == ([1], [])
    shown = [
        family.view("Ana"),
        played.view(),
        service.ask(f"{played.path}/record"),
        service.ask(f"/api/tournaments/{tournament['id']}"),
    ]
    assert all("Former member" in json.dumps(each) for each in shown)
    assert "Zoë" not in str([shown, service.log.stored, service.log.marks, service.log.games])
    assert [(name, played) for name, _, played in family.ladder() if name == "Ana"] == [("Ana", 1)]
    family.join("Zoë")


def test_erasing_a_name_touches_nothing_else(service):
    family = Family(service.ask, "Ana", "tips", title='"name":"tips","token_hash":"')
    game = family.challenge("Ana", "tips", bots=["tips"])
    family.do("tips", "leave")
    service.restart()
    assert game.view()["names"] == ["Ana", "Former member", "tips"]
    assert family.view()["title"] == '"name":"tips","token_hash":"'
