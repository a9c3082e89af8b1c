import json
import subprocess
import sys

import pytest

from space_dominoes import Match, Record, Round
from space_dominoes.coach.shipped import GUIDE
from space_dominoes.records.code import round_code
from tests.support.rounds import played, random_play
from tests.support.server import wait_for


def refusal(answer):
    return answer.status_code, answer.json()["code"]


def finished(seed, players=2):
    return random_play(Round.deal(players, seed=seed), seed)[-1]


@pytest.fixture(scope="module")
def record():
    match, rounds = Match.start(2, target=500, dealer=0), []
    for seed in range(3):
        rounds.append(random_play(match.deal(seed), seed)[-1])
        match = match.add(rounds[-1])
    return Record.of(rounds, ["Ana <b>", "Íñigo"], match)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_opens_into_its_rounds(server, record, encoding):
    text = str(record).replace("\n", "\r\n").encode(encoding)
    opened = server.client.post("/api/_page/replay", content=text).json()
    assert (opened["names"], opened["target"]) == (["Ana <b>", "Íñigo"], 500)
    assert [round["code"] for round in opened["rounds"]] == [round_code(round) for round in record.rounds]
    assert opened["rounds"][-1]["scores"] == list(record.match.scores)


def test_a_round_has_every_step(server):
    rounds = random_play(Round.deal(3, seed=1), 1)
    steps = server.client.get(f"/api/_page/rounds/{round_code(rounds[-1])}").json()["steps"]
    assert [step["hands"] for step in steps] == [[list(hand) for hand in each.hands] for each in rounds]
    assert [step["position"]["stock_size"] for step in steps] == [each.stock_size for each in rounds]
    taken = [step["card"] for step in steps if step["card"]]
    assert taken == list(rounds[0].stock[: len(taken)])


def test_a_wrong_record_names_its_line(server, record):
    lines = str(record).splitlines()
    number = next(number for number, line in enumerate(lines, 1) if line.startswith("[Deck"))
    lines[number - 1] = '[Deck "013 999"]'
    answer = server.client.post("/api/_page/replay", content="\n".join(lines))
    assert refusal(answer) == (422, "not_a_card")
    assert answer.json()["params"]["line"] == number


@pytest.mark.parametrize("name", [rb"\ud800", b"\xed\xa0\x80", b"\xff"])
def test_a_name_that_is_not_text_is_no_fault_of_the_server(server, record, name):
    text = str(record).encode().replace(b"Ana", name)
    assert server.client.post("/api/_page/replay", content=text).status_code in (200, 422)


def test_what_is_not_a_round_is_refused(server):
    assert refusal(server.client.post("/api/_page/replay", content=b"")) == (422, "not_a_record")
    assert refusal(server.client.post("/api/_page/replay", content=b" " * 8_000_001)) == (413, "too_large")
    assert refusal(server.client.get("/api/_page/rounds/abc")) == (422, "bad_round_code")
    assert refusal(server.client.get("/api/_page/rounds/abc/review")) == (422, "bad_round_code")
    unfinished = round_code(Round.deal(2, seed=1))
    assert refusal(server.client.get(f"/api/_page/rounds/{unfinished}/review")) == (422, "round_not_over")


def test_replays_and_puzzles_never_load_numba():
    check = "import sys, space_dominoes.service; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_a_review_shows_progress_and_then_arrives(server):
    round, answers = finished(11), []

    def done():
        answers.append(server.client.get(f"/api/_page/rounds/{round_code(round)}/review"))
        return answers[-1].status_code != 202

    wait_for(done, seconds=500)
    assert answers[0].json().keys() == {"done", "total"}
    assert [seat["points"] for seat in answers[-1].json()["seats"]] == list(round.result.points)


def table(server, *seats):
    round = Round.deal(2, seed=3, dealer=1)
    body = {"name": "Ana", "seats": seats, "setup": {"deck": round.deck, "dealer": 1, "moves": []}}
    made = server.client.post("/api/tables", json=body).json()
    return round, f"/api/tables/{made['id']}", {"Authorization": f"Bearer {made['token']}"}


def test_a_hint_is_for_the_seat_on_turn_against_bots(server):
    round, path, token = table(server, "me", "bot:tips")
    hint = server.client.get(f"{path}/hint", headers=token, timeout=500).json()
    assert hint["version"] == server.client.get(path).json()["version"]
    assert played(round, hint["moves"]).history
    assert refusal(server.client.get(f"{path}/hint")) == (401, "bad_token")


def test_there_is_no_hint_against_a_person(server):
    _, path, token = table(server, "me", "me")
    assert refusal(server.client.get(f"{path}/hint", headers=token)) == (403, "no_hint")


def test_a_puzzle_is_played_by_posting_moves(server):
    listed = server.client.get("/api/_page/puzzles", params={"date": "2027-01-31"}).json()
    assert listed["daily"] in {puzzle["id"] for puzzle in listed["puzzles"]}
    path = "/api/_page/puzzles/" + next(each["id"] for each in listed["puzzles"] if each["kind"] == "endgame")
    moves, movers = [], set()
    while (attempt := server.client.post(path, json={"moves": moves}).json())["verdict"] == "playing":
        assert attempt["solution"][0] in attempt["position"]["legal"]
        movers |= {reply["seat"] for reply in attempt["replies"]}
        moves.append(attempt["solution"][0])
    assert (attempt["verdict"], movers) == ("solved", {0, 1})
    assert refusal(server.client.post(path, json={"moves": ["draw"]})) == (422, "stock_empty")
    assert refusal(server.client.post("/api/_page/puzzles/none", json={"moves": []})) == (404, "not_found")
    assert refusal(server.client.get("/api/_page/puzzles?date=soon")) == (422, "bad_request")


def test_the_guide_is_the_shipped_data(server):
    assert server.client.get("/data/guide.json").json() == json.loads(GUIDE.read_text())
