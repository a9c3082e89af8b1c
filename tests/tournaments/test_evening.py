"""A tournament from its link to its final table, with the time under the test's control."""

import csv
import io
import json
import re
from contextlib import closing

import pytest

from space_dominoes.records import origins_of
from space_dominoes.rules.shuffle import Proof, digest
from space_dominoes.tables.table import DealResult
from space_dominoes.tournaments.events import MAX_ENTRANTS
from space_dominoes.tournaments.scoring import deal_scores
from tests.support.command import space_dominoes
from tests.support.memory_service import MemoryService, Refused
from tests.support.tournament import NAMES, Night, records_in, scores_from


def scores(night):
    return {row["name"]: row["score"] for row in night.view()["standings"]}


def test_a_score_is_the_points_but_never_a_gain_by_a_bot_and_the_worst_result_for_the_absent():
    results = [
        DealResult((9, -9), (False, False)),
        DealResult((-3, 3), (False, True)),
        DealResult((-2, 2), (True, False)),
        DealResult((-5, 5), (False, True), absent=(1,)),
        None,
    ]
    assert deal_scores(results) == [[9, -9], [-3, 0], [-2, 2], [-5, -9], []]


@pytest.mark.parametrize(("entrants", "players"), [(5, 2), (12, 3), (7, 5), (4, 4)])
def test_an_evening_ends_in_a_table_that_agrees_with_its_records(service, entrants, players):
    night, commitments = Night(service, entrants, players=players), []
    for stage in (1, 2):
        assert (night.view()["phase"], night.view()["stage"]) == (
            "between" if commitments else "signup",
            stage - 1,
        )
        commitments.append(night.view()["commitment"])
        night.do("Luis", "ready", contribution=f"luis-{stage}")
        pairings = night.start()
        own = night.view("Ana")["table"]
        assert "Ana" in service.ask(f"/api/tables/{own['id']}", token=own["token"])["names"]
        night.finish_tables(pairings)
    view = night.view("Ana")
    assert (view["phase"], view["commitment"], "table" in view) == ("over", None, False)

    records = records_in(service.ask(f"{night.path}/records"))
    assert scores(night) == scores_from(records)
    assert (sum(scores(night).values()), any(scores(night).values())) == (0, True)
    assert not any(level for record in records.values() for level in record.levels)
    assert list(scores(night).values()) == sorted(scores(night).values(), reverse=True)
    assert len({round.deck for record in records.values() for round in record.rounds}) == 4
    for stage, commitment in enumerate(commitments, 1):
        first, second = (origin.proof for origin in origins_of(records[f"stage-0{stage}-table-001.sdr"]))
        assert (digest(first.secret), digest(second.secret)) == (commitment, first.secret)
        assert first.contributions == ("", f"luis-{stage}", *[""] * (entrants - 2))
    with pytest.raises(Refused, match="409 no_more_stages"):
        night.start()


def test_verify_checks_a_tournament_s_record_against_the_stage_s_commitment(service, tmp_path):
    night = Night(service, 3, stages=1, deals=3)
    commitment = night.do("Eva", "ready", contribution="from-eva")["commitment"]
    night.finish_tables(pairings := night.start())
    text = night.at(pairings[0], rest="/record")
    assert text.startswith('[SpaceDominoes "2"]')

    def verify(text, commitment):
        (tmp_path / "t.sdr").write_text(text, encoding="utf-8")
        return space_dominoes("verify", tmp_path / "t.sdr", "--commitment", commitment, "--lang=en")

    good = verify(text, commitment)
    assert (good.returncode, good.stdout.count("promised")) == (0, 3), good.stdout
    assert verify(text, digest(commitment + "x")).returncode == 1
    assert verify(text.replace("from-eva", "from-ana"), commitment).returncode == 1


def test_nobody_sees_a_deal_until_every_table_has_finished_it(service):
    night = Night(service, 4)
    fast, slow = night.start()
    spectators = [service.socket(fast["id"], None, changes=changes) for changes in (True, False)]
    own = service.socket(fast["id"], night.tokens[fast["names"][0]])
    ended = night.finish_deal(fast)
    assert (ended["sealed"], ended["reveal"]["deck"], ended["reveal"]["proof"], ended["commitment"]) == (
        True,
        [],
        None,
        None,
    )
    assert sum(map(len, ended["reveal"]["hands"])) == sum(ended["hand_sizes"])
    night.next_deal(fast)
    night.finish_deal(fast)

    for who in (None, *fast["names"]):
        for rest in ("/rounds/1", "/rounds/2", "/record", "/record?match=1"):
            with pytest.raises(Refused, match="403 not_released"):
                night.at(fast, who, rest)
    with pytest.raises(Refused, match="403 not_released"):
        service.ask(f"{night.path}/stages/1/deals/1")
    with pytest.raises(Refused, match="401 bad_token"):
        night.at(fast, slow["names"][0])
    assert records_in(service.ask(f"{night.path}/records")) == {}
    public = json.dumps(
        [night.at(fast), [each.frames for each in spectators], night.view(), night.view("organiser")]
    )
    assert not re.search(r'["=-][0-3]{3}"|"draw"|"points"', public)
    assert set(scores(night).values()) == set(night.at(fast)["scores"]) == {0}
    assert not re.search("[0-9a-f]{64}", json.dumps(own.frames))

    night.finish_deal(slow)
    deal = service.ask(f"{night.path}/stages/1/deals/1")
    assert night.at(fast, rest="/rounds/1")["reveal"]["deck"] == deal["deck"]
    assert list(Proof(deal["proof"]["secret"], tuple(deal["proof"]["contributions"])).deck) == deal["deck"]
    assert [len(record.rounds) for record in records_in(service.ask(f"{night.path}/records")).values()] == [
        1,
        1,
    ]
    assert (spectators[0].view["history"], own.view["reveal"]["proof"]) == ([], None)

    night.next_deal(slow)
    night.finish_deal(slow)
    service.wait(1)
    assert own.view["reveal"]["proof"]["commitment"] == deal["proof"]["secret"]
    assert spectators[0].view["history"] == own.view["history"]


def test_a_tournament_s_table_refuses_what_would_bend_it(service):
    night = Night(service, 3)
    (pairing,) = night.start()
    who = pairing["names"][night.at(pairing, "Ana")["turn"]]
    view = night.at(pairing, who)
    assert (bool(view["legal"]), view["can_hint"], view["can_host"]) == (True, False, False)
    with pytest.raises(Refused, match="403 no_hint"):
        night.at(pairing, who, "/hint")
    body = {"version": view["version"], "seat": view["seat"], "seats": [0, 1], "rounds": 1}
    for command in ("rematch", "seats", "settings", "start", "end", "codes", "stand-in", "undo"):
        with pytest.raises(Refused, match=r"403 tournament_table|409 cannot_undo"):
            night.at(pairing, who, f"/{command}", body)
    for command in ("start", "close", "remove", "finish", "codes"):
        with pytest.raises(Refused, match="403 not_organiser"):
            night.do(who, command, entrant=0)
    with pytest.raises(Refused, match="409 stage_in_play"):
        night.start()
    with pytest.raises(Refused, match="404 no_such_table"):
        service.ask(f"/api/tables/{night.id}")


def test_a_table_of_dead_phones_stalls_nobody_and_earns_nothing(service):
    night = Night(service, 4, turn_seconds=20)
    awake, dead = night.start()
    night.finish_tables([awake])
    service.wait(50)
    rows = {row["name"]: row for row in night.view()["standings"]}
    assert night.view()["phase"] == "between"
    assert [(rows[name]["missed_deals"], rows[name]["bot_deals"]) for name in dead["names"]] == [(2, 2)] * 2
    assert set(list(rows)[2:]) == set(dead["names"])
    assert scores(night) == scores_from(records_in(service.ask(f"{night.path}/records")), dead["names"])


@pytest.mark.parametrize("by_the_clock", [False, True])
def test_when_a_stage_is_closed_bots_finish_it(service, by_the_clock):
    night = Night(service, 4, turn_seconds=600, stage_minutes=2)
    done, slow = night.start()
    night.finish_tables([done])
    night.finish_deal(slow)
    night.next_deal(slow)
    assert night.view()["seconds_left"] == 120
    service.wait(122) if by_the_clock else night.do("organiser", "close", stage=1)
    view = night.view()
    assert (view["phase"], view["closed"]) == ("between", True)
    assert {row["name"] for row in view["standings"] if row["bot_deals"] == 1} == set(slow["names"])
    assert not any(row["missed_deals"] for row in view["standings"])
    night.start()
    assert not night.do("organiser", "close", stage=1)["closed"]


def test_latecomers_leavers_and_the_removed(service):
    night = Night(service, 4, stages=3)
    pairings = night.start()
    night.join("Pau")
    assert "table" not in night.view("Pau")
    with pytest.raises(Refused, match="409 name_taken"):
        night.join(" ANA")
    assert "table" not in night.do("Luis", "leave")
    night.do("organiser", "remove", entrant=NAMES.index("Eva"))
    with pytest.raises(Refused, match="401 bad_token"):
        night.view("Eva")
    table = next(each for each in pairings if "Eva" in each["names"])
    assert night.at(table, "Eva", "/return", {})["seats"][table["names"].index("Eva")]["stand_in"] == "hasty"

    luis, _ = night.tokens.pop("Luis"), night.tokens.pop("Eva")
    night.finish_tables([each for each in pairings if {"Ana", "Sam"} & set(each["names"])])
    night.finish_tables(pairings := night.start())
    assert sorted(name for each in pairings for name in each["names"]) == ["Ana", "Pau", "Sam"]
    rows = {row["name"]: (row["left"], row["missed_deals"]) for row in night.view()["standings"]}
    assert rows == {"Ana": (False, 0), "Sam": (False, 0), "Pau": (False, 2), "Luis": (True, 4)}
    expected = scores_from(records_in(service.ask(f"{night.path}/records")), ("Luis", "Eva"))
    assert scores(night) == {name: expected[name] for name in rows}
    assert list(rows)[-1] == "Luis"
    night.tokens["Luis"] = luis
    night.do("Luis", "ready")
    assert any("Luis" in each["names"] for each in night.start())


def test_one_name_is_one_entrant_however_it_is_typed_until_they_are_removed(service):
    night = Night(service, 0)
    night.join("\u00c1na")
    for twin in ("A\u0301na", "\u00e1NA", "\u00c1\u200dna", "\u00c1\uff4ea"):
        with pytest.raises(Refused, match="409 name_taken"):
            night.join(twin)
    night.do("organiser", "remove", entrant=0)
    night.join("\u00c1na")
    with pytest.raises(Refused, match="409 name_taken"):
        night.do("organiser", "codes", entrant=0)


def test_a_table_of_two_shows_the_loser_what_the_tournament_counts(service):
    night = Night(service, 2, stages=1)
    night.finish_tables(pairings := night.start())
    view = night.at(pairings[0], "Ana")
    assert dict(zip(view["names"], view["scores"], strict=True)) == scores(night)
    gained = [now - before for now, before in zip(view["scores"], view["scores_before"], strict=True)]
    assert gained == view["result"]["points"]


@pytest.mark.parametrize("in_mid_stage", [False, True])
def test_the_organiser_finishes_at_any_time_and_the_standings_are_final(service, in_mid_stage):
    night = Night(service, 4, stages=3)
    night.finish_tables(night.start())
    if in_mid_stage:
        fast, slow = night.start()
        night.finish_tables([fast])
    else:
        for name in NAMES[1:4]:
            night.do(name, "leave")
    before = night.view()["standings"]
    view = night.do("organiser", "finish")
    assert (view["phase"], view["commitment"], view["standings"]) == ("over", None, before)
    if in_mid_stage:
        assert night.at(slow, slow["names"][0])["phase"] == "match_over"
    night.do("Ana", "leave")
    night.do("organiser", "finish")
    for refused in (night.start, lambda: night.join("Pau"), lambda: night.do("Luis", "ready")):
        with pytest.raises(Refused, match="409 no_more_stages"):
            refused()
    service.restart()
    assert night.view()["standings"] == before
    assert [row.kind for row in service.log.stored[f"t-{night.id}"]].count("Finished") == 1


def test_somebody_who_left_has_their_seat_again_on_coming_back_even_in_the_last_stage(service):
    night = Night(service, 3, stages=1)
    (pairing,) = night.start()
    seat = pairing["names"].index("Luis")
    night.do("Luis", "leave")
    assert night.at(pairing, "Luis", "/return", {})["seats"][seat]["dismissed"]
    assert night.do("Luis", "ready")["table"]["id"] == pairing["id"]
    own = night.at(pairing, "Luis")["seats"][seat]
    assert (own["dismissed"], own["stand_in"]) == (False, None)


@pytest.mark.parametrize("removed", [False, True])
def test_the_organiser_gives_an_entry_back_and_it_shows_no_hand_in_play(service, removed):
    night = Night(service, 2)
    (pairing,) = night.start()
    if removed:
        assert night.do("organiser", "remove", entrant=1)["removed"] == [{"entrant": 1, "name": "Luis"}]
    code = night.do("organiser", "codes", entrant=1)["code"]
    claimed = night.do(None, "claim", code=code.lower(), key="k" * 32)
    assert night.do(None, "claim", code=code, key="k" * 32) == claimed
    with pytest.raises(Refused, match="403 wrong_code"):
        night.do(None, "claim", code=code)
    night.tokens["Heir"] = claimed["token"]
    with pytest.raises(Refused, match="401 bad_token"):
        night.view("Luis")
    assert (night.view("Heir")["entrant"], "table" in night.view("Heir")) == (1, False)
    assert (night.at(pairing, "Heir")["hand"], night.at(pairing, "Heir")["history"]) == ([], [])

    night.finish_deal(pairing)
    night.next_deal(pairing)
    assert len(night.at(pairing, "Heir")["hand"]) == 7
    assert night.view("Heir")["table"]["id"] == pairing["id"]
    with pytest.raises(Refused, match="401 bad_token"):
        night.at(pairing, "Luis")


def test_a_brief_view_does_not_grow_with_the_field_and_has_the_caller_in_it(service):
    sizes = []
    for entrants in (30, 150):
        night = Night(service, 0)
        for number in range(entrants):
            night.join(f"P{number}")
        night.start()
        last = f"P{entrants - 1}"
        view = service.ask(f"{night.path}?brief=true", token=night.tokens[last])
        assert (view["standings"][-1]["name"], view["listed"]) == (last, entrants)
        assert last in next(each for each in view["pairings"] if each["id"] == view["table"]["id"])["names"]
        sizes.append(len(json.dumps(view)))
    assert sizes[1] < 1.1 * sizes[0]


def test_a_stage_whose_tables_were_never_stored_opens_them_later(service):
    night = Night(service, 4)
    service.log.loses_answers = True
    with pytest.raises(Refused, match="503"):
        night.start()
    service.log.loses_answers = False
    service.restart()
    night.finish_tables(night.view()["pairings"])
    assert night.view()["phase"] == "between"


def test_a_damaged_table_scores_nothing_and_stalls_nobody(service):
    night = Night(service, 6)
    damaged, *others = night.start()
    rows = service.log.stored[damaged["id"]]
    rows[-1] = rows[-1]._replace(data="?")
    service.restart()
    night.finish_tables(others)
    assert night.view()["phase"] == "between"
    assert scores(night) == dict.fromkeys(damaged["names"], 0) | scores_from(
        records_in(service.ask(f"{night.path}/records"))
    )


@pytest.mark.parametrize(("separator", "decimal"), [(",", "."), (";", ",")])
def test_the_standings_as_a_spreadsheet_keep_names_as_text(service, separator, decimal):
    night = Night(service, 3, stages=1, deals=1)
    night.join('=1+1;"x",')
    night.join("Pau")
    night.do("Pau", "leave")
    night.finish_tables(night.start())
    text = service.ask(f"{night.path}/standings?separator={separator}").removeprefix("\ufeff")
    rows = list(csv.DictReader(io.StringIO(text), delimiter=separator))
    expected = {
        name.replace("=", "'="): f"{score:.2f}".replace(".", decimal) for name, score in scores(night).items()
    }
    assert {row["name"]: row["score"] for row in rows} == expected
    assert {row["name"] for row in rows if row["left"] == "1"} == {"Pau"}


def test_the_field_is_bounded(service):
    night = Night(service, 0)
    for number in range(MAX_ENTRANTS):
        night.join(f"P{number}")
    with pytest.raises(Refused, match="409 tournament_full"):
        night.join("One more")


def test_a_password_guards_making_and_never_joining():
    with closing(MemoryService(password="señal")) as service:
        for target, body in (
            ("/api/tables", {"name": "Ana", "seats": ["me", "open"]}),
            ("/api/tournaments", {"title": "Friday"}),
        ):
            for given, refusal in (
                ({}, "403 password_needed"),
                ({"password": "senal"}, "403 wrong_password"),
            ):
                with pytest.raises(Refused, match=refusal):
                    service.ask(target, body | given)
            made = service.ask(target, body | {"password": "señal "})
            assert service.ask(f"{target}/{made['id']}/join", {"name": "Luis"})["token"]
        assert "señal" not in str(service.log.stored)
