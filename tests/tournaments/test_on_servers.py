"""A tournament on real servers."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.server import wait_for
from tests.support.tournament import InTurns, Night, records_in, scores_from

KEPT = Path(__file__).parents[1] / "fixtures/tournament-format-2"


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
    assert standings == scores_from(records_in(night.club.ask(f"{night.path}/records")))


def test_a_tournament_in_a_database_of_format_2_still_opens_and_plays_on(start_server, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(KEPT.with_suffix(".sql").read_text(encoding="utf-8"))
    kept = json.loads(KEPT.with_suffix(".json").read_text(encoding="utf-8"))
    server = start_server("--keep-days=0", db=f"sqlite:///{tmp_path / 'old.db'}")
    night = Night.of(InTurns(server), kept["id"], kept["tokens"])
    assert {row["name"]: row["score"] for row in night.view()["standings"]} == kept["scores"]
    assert scores_from(records_in(night.club.ask(f"{night.path}/records"))) == kept["scores"]
    night.finish_tables(night.start())
    wait_for(lambda: night.view()["phase"] == "over")
