"""A tournament on real servers."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.server import wait_for
from tests.support.tournament import InTurns, Night, records_in, scores_from

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.full
def test_it_survives_kill_9_in_mid_stage_and_works_across_two_processes(start_server, database):
    servers = [start_server(db=database) for _ in range(1 if database.startswith("sqlite") else 2)]
    night = Night(InTurns(*servers), 4, deals=2, turn_seconds=600)
    first, second = night.start()
    night.finish_tables([first])
    night.finish_deal(second)
    wait_for(lambda: night.view()["released"] == 1)
    for server in servers:
        server.restart()

    assert (night.view()["released"], night.at(first)["history"]) == (1, [])
    night.next_deal(second)
    night.finish_tables([second])
    wait_for(lambda: night.view()["phase"] == "between")
    night.finish_tables(night.start())
    wait_for(lambda: night.view()["phase"] == "over")
    standings = {row["name"]: row["score"] for row in night.view()["standings"]}
    assert standings == scores_from(records_in(night.service.ask(f"{night.path}/records")))


def serve_stored(start_server, tmp_path, name):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((FIXTURES / f"{name}.sql").read_text(encoding="utf-8"))
    server = start_server("--keep-days=0", db=f"sqlite:///{tmp_path / 'old.db'}")
    return InTurns(server), json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))


def scores_of(night):
    return {row["name"]: row["score"] for row in night.view()["standings"]}


def test_a_tournament_of_format_2_between_stages_goes_on_under_the_plain_score(start_server, tmp_path):
    server, kept = serve_stored(start_server, tmp_path, "tournament-format-2")
    night = Night.of(server, kept["id"], kept["tokens"])
    assert scores_of(night) == scores_from(records_in(server.ask(f"{night.path}/records"))) != kept["scores"]
    night.finish_tables(night.start())
    wait_for(lambda: night.view()["phase"] == "over")


def test_one_that_ended_keeps_its_standings_and_one_in_mid_stage_plays_on(start_server, tmp_path):
    server, kept = serve_stored(start_server, tmp_path, "tournaments-ended-and-in-play-format-2")
    ended = Night.of(server, kept["ended"]["id"], {})
    assert ended.view()["phase"] == "over"
    assert ended.view()["standings"] == [row | {"missed_deals": 0} for row in kept["ended"]["standings"]]
    then = (FIXTURES / "standings-format-1.csv").read_bytes().splitlines()
    assert [line.rsplit(b",", 2)[0] for line in server.ask(f"{ended.path}/standings").splitlines()] == then

    night = Night.of(server, kept["in_play"]["id"], kept["in_play"]["tokens"])
    night.finish_tables(night.view()["pairings"])
    wait_for(lambda: night.view()["phase"] == "between")
    assert scores_of(night) == scores_from(records_in(server.ask(f"{night.path}/records")))
