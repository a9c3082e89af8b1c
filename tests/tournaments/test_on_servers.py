"""A tournament on real servers."""

from tests.support.server import wait_for
from tests.support.tournament import InTurns, Night, records_in, scores_from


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
