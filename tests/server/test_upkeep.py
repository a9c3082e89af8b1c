"""What happens between requests. The halls run in the test's process, with their clocks sped up."""

import asyncio
import threading
import time
from contextlib import asynccontextmanager
from functools import partial

import psycopg
import pytest

from space_dominoes.tables import _apply, _commands, _log, _presence, _upkeep
from space_dominoes.tables._database import open_database
from space_dominoes.tables._errors import TableError
from space_dominoes.tables._events import Settings, Setup
from space_dominoes.tables._hall import Hall
from space_dominoes.tables._seat import open_or_bot, player
from space_dominoes.tables._store import Store
from tests.support.rounds import laid_out

ANA, LUIS = (player(name, name, name, program=False) for name in ("Ana", "Luis"))
SEAT_0_FIRST = Setup(laid_out("102", "", starter="223").deck, dealer=1)


@pytest.fixture(autouse=True)
def quick_clocks(monkeypatch):
    monkeypatch.setattr(_upkeep, "TICK_SECONDS", 0.02)
    monkeypatch.setattr(_upkeep, "TAKE_OVER_SECONDS", 0.1)
    monkeypatch.setattr(_presence, "AWAY_AFTER", 0.3)


@pytest.fixture
def anyio_backend():
    return "asyncio"


pytestmark = pytest.mark.anyio


@asynccontextmanager
async def hall_on(database, **options):
    hall = Hall(Store(open_database(database)), **options)
    async with hall.open():
        yield hall


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


async def play(hall, live, token, move):
    await hall.act(live, token, partial(_commands.play, version=live.table.version, text=move))


async def test_every_process_sees_who_is_away_and_who_comes_back(postgres):
    database = postgres.new_database()
    async with hall_on(database) as one, hall_on(database) as two:
        table_id = await one.create(Settings(), [ANA, LUIS])
        here, there = await one.find(table_id), await two.find(table_id)
        with one.watch(here, "Ana") as ana:
            await until(lambda: here.moment().away == there.moment().away == {1})
            ana.changed.clear()
            with two.watch(there, "Luis"):
                await until(lambda: not here.moment().away and ana.changed.is_set())


async def test_a_bot_moves_once_though_the_process_that_began_to_think_hangs(postgres, monkeypatch):
    database, thinking, released = postgres.new_database(), [], threading.Event()
    real_turn = _upkeep.bot_turn

    def first_hangs(table):
        thinking.append(threading.current_thread())
        if len(thinking) == 1:
            released.wait(60)
        return real_turn(table)

    monkeypatch.setattr(_upkeep, "bot_turn", first_hangs)
    async with hall_on(database) as one, hall_on(database) as two:
        table_id = await one.create(Settings(setup=SEAT_0_FIRST), [ANA, open_or_bot("bot:random")])
        here, there = await one.find(table_id), await two.find(table_id)
        await play(one, here, "Ana", "L-201")
        await until(lambda: len(here.table.round.history) > 1)
        answered = here.table
        released.set()
        await play(one, here, "Ana", "draw")
        await until(lambda: there.table.version > answered.version)
    assert answered.turn == 0
    assert there.table.round == answered.round.play("draw")


async def test_a_move_that_a_frozen_database_stores_late_is_not_played_twice(postgres, monkeypatch):
    database = postgres.new_database()
    async with hall_on(database) as hall:
        live = await hall.find(await hall.create(Settings(setup=SEAT_0_FIRST), [ANA, LUIS]))
        draw = partial(_commands.play, version=live.table.version, text="draw")
        with psycopg.connect(database) as freezer, monkeypatch.context() as hurried:
            freezer.execute("LOCK TABLE events IN SHARE MODE")
            hurried.setattr(_log, "ANSWER_SECONDS", 0.2)
            with pytest.raises(TableError, match="Try again"):
                await hall.act(live, "Ana", draw)
        with pytest.raises(TableError, match="has changed"):
            await hall.act(live, "Ana", draw)
    assert live.table.round.history == ((0, "draw"),)


async def test_the_clocks_run_with_no_request(database, monkeypatch):
    monkeypatch.setattr(_apply, "PATIENCE_SECONDS", 0.1)
    async with hall_on(database) as hall:
        live = await hall.find(await hall.create(Settings(turn_seconds=1, rounds=2), [ANA, LUIS]))
        await until(lambda: live.table.phase == "round_over")
        await hall.act(live, "Luis", _commands.come_back)
        ready = partial(_commands.be_ready, version=live.table.version, contribution=None, rematch=False)
        assert (await hall.act(live, "Ana", ready)).table.phase == "round_over"
        await until(lambda: live.table.round_number == 2)


async def test_an_idle_table_leaves_memory_and_a_watched_one_stays(database, monkeypatch):
    monkeypatch.setattr(_upkeep, "IDLE_SECONDS", 0.1)
    async with hall_on(database) as hall:
        watched = await hall.find(await hall.create(Settings(), [ANA, LUIS]))
        with hall.watch(watched, None):
            idle = await hall.find(await hall.create(Settings(), [ANA, LUIS]))
            await until(lambda: list(hall._upkeep.live) == [watched.id])
        assert (await hall.find(idle.id)).table == idle.table


async def test_an_abandoned_table_is_removed(database):
    async with hall_on(database) as hall:
        table_id = await hall.create(Settings(), [ANA, LUIS])
    created = time.time()
    await until(lambda: time.time() > created + 0.01)
    async with hall_on(database, keep_seconds=0.01) as hall:
        with pytest.raises(TableError, match="no such table"):  # noqa: PT012
            async with asyncio.timeout(60):
                while await hall.find(table_id):
                    await asyncio.sleep(0.01)
