"""The contract of the service, on a real server and in a real browser."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from space_dominoes import DECK, Record, Round, View, bots
from space_dominoes.rules.shuffle import Proof
from tests.support.rounds import VECTORS, dealt, laid_out, random_play
from tests.support.seated import Seated, frame, refusal, setup_of

ROUND = laid_out("123 102 003 011 121 303 333", "", starter="223")


def test_a_match_against_a_bot_is_played_to_its_target_and_its_record_agrees(host):
    table = Seated(host, "me", "bot:tips", target=20)
    results = [(view := table.finish_round())["result"]]
    while view["phase"] == "round_over":
        table.all_ready()
        results.append((view := table.finish_round())["result"])

    record = Record.parse(table.get("/record").content)
    assert [list(round.result.points) for round in record.rounds] == [each["points"] for each in results]
    assert view["scores"] == list(record.match.scores)
    assert view["scores"][view["winners"][0]] >= 20
    assert record.names == ("Ana", "tips")
    assert refusal(table.post("next", 0, version=view["version"])) == (409, "match_over")


@pytest.mark.full
def test_every_level_plays_at_a_table(host):
    levels = host.client.get("/api/levels").json()["levels"]
    assert levels == list(bots.LEVELS)
    for level in levels:
        assert Seated(host, "me", f"bot:{level}").finish_round()["result"]
    assert "bot_failed" not in host.log


def test_play_starts_when_no_seat_is_open(host):
    table = Seated(host, "open", "me", "bot:random")
    assert table.created.keys() == {"id", "seat", "token"}
    waiting = table.view(1)
    assert (waiting["phase"], waiting["names"], waiting["legal"]) == ("lobby", [None, "Ana", "random"], [])

    playing = table.join().view(0)
    assert (playing["phase"], playing["names"][0], len(playing["hand"])) == ("playing", "Luis", 7)
    assert playing.keys() == waiting.keys()
    assert playing["target"] is None
    assert refusal(table.post("join", None, name="Eva")) == (409, "table_full")


def test_the_view_is_a_bot_request(host):
    view = Seated(host, "me", "me").on_turn()
    assert bots.load("tips").choose(View.from_request(view)) in view["legal"]
    assert (view["target"], view["scores"], view["names"]) == (50, [0, 0], ["Ana", "Ana 2"])


def test_the_view_says_what_fits_and_why_the_rest_does_not(host):
    table = Seated(host, "me", "me", setup=setup_of(ROUND))
    view = table.view(0)
    assert view["fits"]["123"] == ["R-321"]
    assert view["misfits"]["011"] == {"code": "no_fit", "params": {"card": "011", "left": 2, "right": 3}}
    assert sorted([*view["fits"], *view["misfits"]]) == view["hand"]
    assert table.view(1)["misfits"] == {}
    table.move("draw")
    assert table.move("R-321")["took"] == [True, True]


def test_a_move_is_checked_for_token_then_version_then_turn_then_legality(host):
    table, other = Seated(host, "me", "me", setup=setup_of(ROUND)), Seated(host, "me", "me")
    version = table.view()["version"]
    table.tokens["other"] = other.tokens[0]
    for stranger in (None, "other"):
        assert refusal(table.post("moves", stranger, version=0, move="pass")) == (401, "bad_token")
        for command in ("moves", "next"):
            assert refusal(table.post(command, stranger)) == (401, "bad_token")
    assert refusal(table.get(seat="other")) == (401, "bad_token")
    assert refusal(table.post("moves", 1, version=version - 1, move="?")) == (409, "stale_version")
    assert refusal(table.post("moves", 1, version=version, move="?")) == (403, "not_your_turn")
    assert refusal(table.post("moves", 0, version=version, move="?")) == (422, "not_a_move")
    illegal = table.post("moves", 0, version=version, move="L-011")
    assert illegal.status_code == 422
    assert illegal.json()["message"] == "011 does not fit the left end, which shows 2 2"
    assert table.view()["version"] == version


@pytest.mark.parametrize("headers", [{}, {"Content-Type": "application/x-www-form-urlencoded"}])
def test_a_body_is_read_as_json_whatever_curl_or_urllib_calls_it(server, headers):
    body = json.dumps({"name": "Ana", "seats": ["me", "open"]})
    assert server.client.post("/api/tables", content=body, headers=headers).status_code == 201
    assert refusal(server.client.post("/api/tables", content="[" * 17, headers=headers)) == (422, "too_deep")


def test_a_move_sent_many_times_at_once_is_played_once(server):
    table = Seated(server, "me", "me")
    view = table.on_turn()
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(
            lambda _: table.post("moves", view["seat"], version=view["version"], move="draw"), range(8)
        )
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
    assert table.view()["history"] == [[view["seat"], "draw"]]


@pytest.mark.parametrize("host", ["server", pytest.param("browser", marks=pytest.mark.full)], indirect=True)
def test_nothing_sent_during_a_round_holds_a_hidden_card_or_the_secret(host):
    table = Seated(host, "me", "open", "open").join().join("Eva")
    sent = []
    with table.socket(0) as player, table.socket() as spectator:
        while (view := table.on_turn())["legal"]:
            answers = [table.get(), table.get(seat=0), table.get("/record"), table.get("/rounds/1")]
            for seat, socket in ((0, player), (None, spectator)):
                shown = frame(socket, lambda each: each["version"] == view["version"])
                sent.append((seat, len(view["history"]), json.dumps(shown)))
            sent += [
                (0 if n == 1 else None, len(view["history"]), each.text) for n, each in enumerate(answers)
            ]
            table.move()

    rounds = [Round.from_deck(view["reveal"]["deck"], 3, view["dealer"])]
    for _, move in view["history"]:
        rounds.append(rounds[-1].play(move))
    assert len(sent) > 60
    for seat, moves, text in sent:
        assert not set(re.findall(r'(?<=["=-])[0-3]{3}(?=")', text)) & {
            reading for card in rounds[moves].view(seat).unseen for reading in (card, card[::-1])
        }
        assert view["reveal"]["proof"]["secret"] not in text
        assert "[Deck" not in text


def test_a_forced_stop_looks_to_others_like_a_chosen_one(host):
    def seen_by_the_other(hand):
        table = Seated(host, "me", "me", setup=setup_of(laid_out(hand, "", starter="223")))
        legal = table.move("R=231")["legal"]
        return legal, table.view(1) | {"id": None, "hand": None}

    forced, chosen = (
        seen_by_the_other("132 000 003 010 030 303 333"),
        seen_by_the_other("132 000 003 010 030 303 222"),
    )
    assert forced[0] == ["stop"]
    assert len(chosen[0]) > 1
    assert forced[1] == chosen[1]


def test_the_deal_follows_from_the_committed_secret_and_the_contributions(host):
    table = Seated(host, "me", "open", "bot:tips", "open", lobby=True).join().join("Eva")
    lobby = table.view()
    assert table.must("next", 0, version=1, contribution="abc")["phase"] == "lobby"
    table.must("next", 0, version=1, contribution="too-late")
    table.must("next", 3, version=lobby["version"], contribution="Not plain!")
    assert table.must("next", 1, version=lobby["version"])["commitment"] is None

    ended = table.finish_round()
    proof = ended["reveal"]["proof"]
    assert proof["contributions"] == ["abc", "", "", sha256(b"Not plain!").hexdigest()]
    assert sha256(proof["secret"].encode()).hexdigest() == lobby["commitment"] != ended["commitment"]
    fair = Proof(proof["secret"], tuple(proof["contributions"]))
    assert (ended["reveal"]["deck"], ended["dealer"]) == (list(fair.deck), fair.first_dealer)


def test_next_takes_any_version_since_the_round_ended_and_can_be_repeated(host):
    table = Seated(host, "me", "open", "open").join().join("Eva")
    ended = table.finish_round()
    assert refusal(table.post("next", 0, version=ended["version"] - 1)) == (409, "stale_version")
    for seat in (0, 0, 1):
        assert table.must("next", seat, version=ended["version"])["result"] == ended["result"]
    dealt = table.must("next", 2, version=ended["version"])
    assert (dealt["round"], dealt["result"], dealt["scores"]) == (2, None, ended["result"]["points"])
    assert table.must("next", 2, version=ended["version"])["version"] == dealt["version"]

    assert table.get("/rounds/1").json()["reveal"] == ended["reveal"]
    assert refusal(table.get("/rounds/2")) == (404, "no_such_round")
    download = table.get("/record")
    assert len(Record.parse(download.content).rounds) == 1
    assert "finished rounds only" in download.text


def test_a_rematch_keeps_the_seats_and_the_first_match(host):
    table = Seated(host, "me", "open", rounds=1).join()
    ended = table.finish_round()
    assert ended["phase"] == "match_over"
    again = table.all_ready("rematch")
    assert (again["match"], again["round"], again["scores"]) == (2, 1, [0, 0])
    assert again["names"] == ended["names"]
    assert Record.parse(table.get("/record?match=1").content).match.over
    assert table.get("/rounds/1?match=1").json()["result"] == ended["result"]
    assert table.finish_round()["reveal"]["proof"]["commitment"] == ended["commitment"]


@pytest.mark.parametrize(
    "vector", VECTORS[:: len(VECTORS) // 6], ids=lambda vector: f"{vector['players']} players"
)
def test_a_round_that_is_set_up_ends_as_the_referee_says(host, vector):
    setup = setup_of(dealt(vector), " ".join(vector["moves"][:-1]))
    table = Seated(host, *["me"] * vector["players"], setup=setup, hand_limit=vector["hand_limit"])
    assert sorted(table.on_turn()["legal"]) == sorted(vector["legal"][-1].split())
    view = table.move(vector["moves"][-1])
    assert view["result"] == vector["result"]
    assert (view["set_up"], view["phase"], view["reveal"]["proof"]) == (True, "match_over", None)
    assert Record.parse(table.get("/record").content)._origins[0].set_up == len(vector["moves"]) - 1


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"seats": ["me"]}, "bad_request"),
        ({"seats": ["me"] * 6}, "bad_request"),
        ({"seats": ["open", "bot:tips"]}, "bad_seats"),
        ({"seats": ["me", "you"]}, "bad_seats"),
        ({"seats": ["me", "bot:os:system"]}, "bad_level"),
        ({"hand_limit": 7}, "bad_request"),
        ({"target": True}, "bad_request"),
        ({"name": " \0 "}, "bad_name"),
        ({"name": "n" * 41}, "bad_name"),
        ({"setup": {"deck": DECK[1:]}}, "deck_short"),
        ({"setup": {"deck": DECK, "dealer": 2}}, "out_of_range"),
        ({"setup": {"deck": DECK, "moves": ["stop"]}}, "stop_without_double"),
        ({"setup": {"deck": DECK}, "seats": ["me", "open"]}, "setup_is_private"),
    ],
)
def test_a_table_that_cannot_be_is_refused(host, body, code):
    answer = host.client.post("/api/tables", json={"name": "Ana", "seats": ["me", "bot:tips"]} | body)
    assert refusal(answer) == (422, code)


def test_commands_go_up_a_socket_and_changes_come_down_it(host):
    table = Seated(host, "me", "bot:tips", setup=setup_of(ROUND))
    with table.socket(0, changes=True) as socket:
        version = frame(socket)["set"]["version"]
        for call, move in enumerate(["L-011", "draw"]):
            socket.send(
                json.dumps({"call": call, "command": "moves", "body": {"version": version, "move": move}})
            )
        refused, played = (frame(socket, lambda each: "answer" in each) for _ in range(2))
    assert (refused["answer"], refused["status"], refused["error"]["code"]) == (0, 422, "no_fit_left")
    assert (played["answer"], played["set"]["hand"]) == (1, table.view(0)["hand"])


def test_a_move_is_taken_back_and_a_repeated_request_makes_one_table(host):
    first, again = (Seated(host, "me", "me", setup=setup_of(ROUND), key="k" * 32) for _ in range(2))
    assert first.created == again.created
    table = Seated(host, "me", "me", setup=setup_of(laid_out("132 102", "", starter="223")))
    moved = table.move("R=231")
    assert table.must("undo", 0, version=moved["version"])["history"] == []


@pytest.mark.parametrize("copies", [1, 60], ids=["short", "long"])
def test_a_record_is_read_in_any_encoding_and_a_fault_names_its_line(host, copies):
    round = random_play(Round.deal(2, 1))[-1]
    text = str(Record.of([round] * copies, ["Íñigo", "Zoë"]))
    for encoding in ("cp1252", "utf-16"):
        read = host.client.post("/api/_page/replay", content=text.encode(encoding)).json()
        assert (read["names"], len(read["rounds"])) == (["Íñigo", "Zoë"], copies)
    wrong = host.client.post("/api/_page/replay", content=f"{text}draw".encode("utf-16"))
    assert (refusal(wrong), wrong.json()["params"]["line"]) == ((422, "round_over"), text.count("\n") + 1)


def test_an_unknown_table_or_route_is_not_found(host):
    assert refusal(host.client.get("/api/tables/none")) == (404, "no_such_table")
    assert refusal(host.client.get("/api/none")) == (404, "not_found")
