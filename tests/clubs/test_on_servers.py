"""Clubs on real servers and databases: notices, kills, old age and erasure."""

import sqlalchemy as sa

from space_dominoes.storage._database import parse_address
from tests.support.family import Family, asking, refused
from tests.support.postgres import SLOW_ON_POSTGRES
from tests.support.server import wait_for


def stored_text(database):
    engine = sa.create_engine(parse_address(database), poolclass=sa.NullPool)
    with engine.connect() as connection:
        return str(
            [
                connection.exec_driver_sql(f"SELECT * FROM {name}").all()
                for name in ("events", "checkpoints", "club_games")
            ]
        )


@SLOW_ON_POSTGRES
def test_a_club_outlasts_kills_and_years(start_server, database, push_service):
    server = start_server("--keep-days=30", db=database, patch=push_service.patch)
    ask = asking(server)
    family = Family(ask, "Ana", "<b>Luis</b>", "Zoë", title="Los {Pérez}")
    key = family.view("Ana", "/push")["key"]
    for phone, who in {"ana": "Ana", "luis": "<b>Luis</b>", "zoe": "Zoë"}.items():
        family.do(who, "push", subscription=push_service.subscription(phone), language="es")
    push_service.statuses = {"zoe": 410, "luis": None}
    ordinary = ask("/api/tables", {"name": "Ana", "seats": ["me", "open"]})["id"]

    finished = family.challenge("<b>Luis</b>", "Ana", "Zoë", rounds=1)
    notice = push_service.next_notice("ana")
    assert (notice["title"], notice["body"]) == (
        "<b>Luis</b> te desafía",
        "Con <b>Luis</b>, Zoë · Los {Pérez}",
    )
    wait_for(lambda: family.view("Zoë")["push_endpoint"] is None)
    finished.accept(*family.tokens)  # only now, since nobody is told of a challenge that they have answered
    playing = family.start("Ana", "<b>Luis</b>")
    if playing.on_turn() != "Ana":
        playing.take_turn()
    ending, before = finished.play(), playing.view("Ana")

    server.kill()
    push_service.move_clock(400)
    server.start()
    wait_for(lambda: "tables_removed" in server.log)
    with refused("404 no_such_table"):
        ask(f"/api/tables/{ordinary}")
    wait_for(lambda: "plazo" in str(push_service.received["ana"]))
    assert push_service.signers == {key} == {family.view("Ana", "/push")["key"]}
    assert playing.view("Ana")["hand"] == before["hand"]
    assert [(game["id"], game["scores"]) for game in family.view("Ana")["results"]] == [
        (finished.id, ending["scores"])
    ]
    assert "Zoë" in ask(f"{finished.path}/record")

    family.do("Zoë", "leave")
    assert "Zoë" not in stored_text(database)
    assert "Former member" in ask(f"{finished.path}/record")
    assert "Traceback" not in server.log


def test_two_servers_share_a_club(start_server, postgres):
    database = postgres.new_database()
    one, other = asking(start_server(db=database)), asking(start_server(db=database))
    family = Family(one, "Ana", "Luis")
    game = family.start("Ana", "Luis")
    family.ask = other
    family.move_place("Luis", "new phone", by="Ana")
    family.ask = one
    with refused("401 bad_token"):
        game.view("Luis")
    game.sit("new phone")
    game.do("new phone", "resign")
    ladder = family.ladder()
    family.ask = other
    assert family.ladder() == ladder
    assert [(name, played) for name, _, played in ladder] == [("Ana", 1), ("Luis", 1)]
