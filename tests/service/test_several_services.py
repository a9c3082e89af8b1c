"""Services on real databases: two that share one, one whose database freezes, and what is forgotten."""

import asyncio
from contextlib import ExitStack, closing
from copy import copy

import psycopg
import pytest

from space_dominoes import bots
from space_dominoes.storage import SqlLog
from tests.support.memory_service import MemoryService, Party, Refused
from tests.support.rounds import laid_out
from tests.support.seated import setup_of


@pytest.fixture
def two_services(postgres, seeded):
    database = postgres.new_database()
    with ExitStack() as stack:
        one = stack.enter_context(closing(MemoryService(SqlLog(database))))
        yield one, stack.enter_context(closing(MemoryService(SqlLog(database), beside=one)))


def seen_from(service, party):
    other = copy(party)
    other.service, other.sockets = service, {}
    return other


def ticking(service, condition):
    service.until(lambda: service.wait(1) or condition())


def test_every_service_sees_who_is_away_and_who_comes_back(two_services):
    one, two = two_services
    here = Party(one, "Ana", "Luis", present=False)
    there, ana = seen_from(two, here), here.arrive("Ana")
    one.until(lambda: ana.view)
    ticking(
        one,
        lambda: (
            [[seat["away"] for seat in view["seats"]] for view in (ana.view, there.view())]
            == [[False, True]] * 2
        ),
    )
    there.arrive("Luis")
    ticking(one, lambda: not ana.view["seats"][1]["away"])


def test_a_bot_moves_once_though_the_service_that_began_to_think_hangs(two_services, monkeypatch):
    monkeypatch.setattr(bots, "is_quick", lambda level: False)
    monkeypatch.setattr(bots, "load", lambda level, seed, bot=bots.baselines.RandomBot: bot(seed))
    one, two = two_services
    one.workers.held["bots"] = released = asyncio.Event()
    here = Party(one, "Ana", "bot:random", present=False, setup=setup_of(laid_out("102", "", starter="223")))
    watching = seen_from(two, here).arrive("Ana")
    one.until(lambda: watching.view)
    here.do("Ana", "moves", version=watching.view["version"], move="L-201")
    ticking(one, lambda: len(watching.view["history"]) > 1)
    answered = watching.view["history"]
    released.set()
    one.until(lambda: one.workers.done)
    here.do("Ana", "moves", version=watching.view["version"], move="draw")
    one.until(lambda: watching.view["history"] != answered)
    assert watching.view["history"] == [*answered, [0, "draw"]]


def test_a_move_that_a_frozen_database_stores_late_is_shown_and_not_played_twice(postgres):
    database = postgres.new_database()
    with closing(MemoryService(log := SqlLog(database))) as service:
        party = Party(service, "Ana", "Luis")
        view = party.view(who := party.on_turn())
        with psycopg.connect(database) as freezer:
            freezer.execute("LOCK TABLE events IN SHARE MODE")
            log._answer_seconds = 0.2
            with pytest.raises(Refused, match="503 try_again"):
                party.do(who, "moves", version=view["version"], move="draw")
            log._answer_seconds = 60
        service.until(lambda: party.sockets["Ana"].view.get("history"))
        with pytest.raises(Refused, match="409 stale_version"):
            party.do(who, "moves", version=view["version"], move="draw")
        assert party.view()["history"] == [[view["seat"], "draw"]]


def test_an_abandoned_table_is_removed(database):
    with closing(MemoryService(SqlLog(database), keep_seconds=100)) as service:
        old = Party(service, "Ana", "Luis", present=False)
        service.clock.advance(101)
        recent = Party(service, "Eva", "Sam", present=False)
        service.restart()
        service.until(lambda: not service.finish(service.log.rows(old.id, after=0)))
        service.restart()
        with pytest.raises(Refused, match="404 no_such_table"):
            old.view()
        assert recent.view()["names"] == ["Eva", "Sam"]
