"""Lobbies, sockets, reactions and moving seats, on a real server."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.seated import Seated, frame, refusal


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        frame(socket, lambda _: False)
    return closed.value.rcvd.code


def test_the_host_reorders_removes_and_fills_seats(server):
    table = Seated(server, "me", "open", "open", "open", lobby=True).join().join("Eva")
    version = table.must("next", 1, version=1, contribution="from-luis")["version"]
    assert refusal(table.post("seats", 1, version=version, seats=[1, 0])) == (403, "not_host")
    assert refusal(table.post("seats", 0, version=version, seats=[1, 2])) == (422, "host_must_stay")
    for seats in ([0, 0], [0, 4], [0, -1], [0, "me"]):
        assert refusal(table.post("seats", 0, version=version, seats=seats)) == (422, "bad_seats")

    with table.socket(1) as luis, table.socket(2) as eva:
        frame(eva)
        view = table.must("seats", 0, version=version, seats=[1, "bot:tips", 0, "open"])
        assert frame(luis, lambda each: each["version"] > version)["seat"] == 0
        assert closing_code(eva) == 4401
    assert (view["names"], view["seat"], view["host"]) == (["Luis", "tips", "Ana", None], 2, 2)
    assert view["notices"][-1] == {"version": view["version"], "code": "removed", "name": "Eva", "by": "Ana"}

    table.tokens = {0: table.tokens[1], 2: table.tokens[0]}
    assert table.must("start", 2, contribution="from-ana")["players"] == 3
    assert table.finish_round()["reveal"]["proof"]["contributions"] == ["from-luis", "", "from-ana"]


def test_two_tabs_on_a_seat_and_a_spectator_follow_the_table(server):
    table = Seated(server, "me", "open").join()
    with table.socket(0) as one, table.socket(0) as two, table.socket() as spectator:
        assert frame(one)["hand"] == table.view(0)["hand"]
        version = table.move("draw")["version"]
        shown = [frame(socket, lambda each: each["version"] == version) for socket in (one, two, spectator)]
    assert shown[0]["hand"] == shown[1]["hand"] == table.view(0)["hand"]
    assert (shown[2]["seat"], shown[2]["hand"], shown[2]["legal"], shown[2]["drawn"]) == (None, [], [], [])
    assert sum(shown[2]["hand_sizes"]) == 15


def test_a_socket_answers_pings_and_shows_reactions_at_the_same_version(server):
    table = Seated(server, "me", "open").join()
    with table.socket(0) as socket:
        version = frame(socket)["version"]
        socket.send(json.dumps({"ping": 7}))
        assert frame(socket, lambda each: "pong" in each) == {"pong": 7}
        table.must("reactions", 1, reaction="wow")
        view = frame(socket, lambda each: each["reactions"])
    assert (view["version"], view["reactions"][0]["seat"], view["reactions"][0]["reaction"]) == (
        version,
        1,
        "wow",
    )
    assert refusal(table.post("reactions", 1, reaction="free chat")) == (422, "bad_request")


def test_a_socket_is_told_why_it_is_refused(server):
    table = Seated(server, "me", "open")
    table.tokens["forged"] = "x"
    with table.socket("forged") as socket:
        assert (frame(socket)["code"], closing_code(socket)) == ("bad_token", 4401)
    table.path = "/api/tables/none"
    with table.socket() as socket:
        assert (frame(socket)["code"], closing_code(socket)) == ("no_such_table", 4404)


def test_a_code_moves_a_seat_once_and_ends_the_old_token(server):
    table = Seated(server, "me", "open").join()
    hand = table.view(1)["hand"]
    with table.socket(1) as old_phone:
        frame(old_phone)
        assert refusal(table.post("codes", 0, seat=1)) == (409, "seat_in_use")
        code = table.must("codes", 1, seat=1)["code"]
        assert refusal(table.post("claim", None, code="AAAA-AAAA")) == (403, "wrong_code")
        claimed = table.must("claim", None, code=f" {code.lower().replace('-', ' ')}")
        assert closing_code(old_phone) == 4401
    assert refusal(table.get(seat=1)) == (401, "bad_token")
    assert refusal(table.post("claim", None, code=code)) == (403, "wrong_code")
    table.tokens[1] = claimed["token"]
    assert (claimed["seat"], table.view(1)["hand"]) == (1, hand)
    assert [notice["code"] for notice in table.view(0)["notices"][-2:]] == ["code_issued", "seat_moved"]


def test_a_bot_plays_for_a_leaver_who_gets_the_seat_and_score_back_on_returning(server):
    table = Seated(server, "me", "open", "bot:tips").join()
    assert table.must("leave", 1)["seats"][1]["stand_in"] == "tips"
    token = table.tokens.pop(1)
    scores = table.finish_round()["scores"]
    table.tokens[1] = token
    with table.socket(1) as socket:
        view = frame(socket)
    assert (view["seats"][1]["stand_in"], view["seats"][1]["ready"], view["scores"]) == (None, False, scores)


def test_a_program_is_marked_as_one(server):
    view = Seated(server, "me", "open").join("My bot", bot=True).view(0)
    assert [(seat["kind"], seat["mine"]) for seat in view["seats"]] == [("person", True), ("program", False)]
