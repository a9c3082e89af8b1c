"""Commands on the socket, and frames that carry only the change."""

import pytest

from tests.support.memory_service import Party, Refused


def test_a_move_is_answered_by_one_small_frame_and_a_plain_client_still_gets_whole_views(service):
    party = Party(service, "Ana", "Luis")
    plain, mover = service.socket(party.id, None, changes=False), party.sockets[party.on_turn()]
    mover.call("moves", version=mover.view["version"], move="draw")
    frames = len(mover.frames)
    answer = mover.call("moves", version=mover.view["version"], move="draw")
    assert mover.frames[frames:] == [answer]
    assert answer["add"]["history"] == [[mover.view["seat"], "draw"]]
    assert not answer["set"].keys() & {"history", "names", "seats", "starter"}
    assert plain.frames[-1] == party.view()


def test_a_refused_command_leaves_the_socket_open(service):
    ana = Party(service, "Ana", "Luis").sockets["Ana"]
    answers = [ana.call("moves", version=0, move="draw"), ana.call("moves"), ana.call("join", name="Eva")]
    assert [(each["status"], each["error"]["code"]) for each in answers] == [
        (409, "stale_version"),
        (422, "bad_request"),
        (404, "not_found"),
    ]
    assert answers[1]["error"]["params"]["field"] == "version"
    assert ana.call("codes", seat=0)["result"]["seconds"] == 600


def test_a_spectator_can_command_nothing(service):
    spectator = service.socket(Party(service, "Ana", "Luis").id, None)
    assert spectator.call("moves", version=2, move="draw")["status"] == 401


def test_leaving_a_lobby_is_answered_before_the_socket_ends(service):
    party = Party(service, "Ana", "Luis", lobby=True)
    luis = party.sockets["Luis"]
    assert "error" not in luis.call("leave")
    assert (luis.frames[-1]["code"], luis.task.result()) == ("bad_token", 4401)
    assert party.sockets["Ana"].view["names"] == ["Ana", None]


def test_the_host_changes_the_terms_in_the_lobby(service):
    party = Party(service, "Ana", "Luis", lobby=True, target=100, turn_seconds=20)
    ana, luis = party.sockets.values()
    with pytest.raises(Refused, match="403 not_host"):
        party.do("Luis", "settings", version=ana.view["version"], target=1)
    assert (
        ana.call("settings", version=ana.view["version"], hand_limit=7)["error"]["params"]["field"]
        == "hand_limit"
    )
    ana.call("settings", version=ana.view["version"], hand_limit=10, turn_seconds=None)
    assert luis.view["terms"] == {
        "target": 100,
        "rounds": None,
        "turn_seconds": None,
        "hand_limit": 10,
        "draw_by_choice": True,
    }
    party.ready("Ana", "Luis")
    assert (luis.view["phase"], luis.view["hand_limit"], luis.view["target"], luis.view["clock"]) == (
        "playing",
        10,
        100,
        None,
    )
    assert ana.call("settings", version=ana.view["version"], target=1)["error"]["code"] == "not_in_lobby"
