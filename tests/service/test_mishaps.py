"""Outages, damaged rows, a bot that fails and one heavy user spoil nothing else."""

import asyncio

import pytest

from space_dominoes import Record, Round, bots
from space_dominoes.records.code import round_code
from space_dominoes.service import Request
from space_dominoes.service._queues import PLACES
from tests.support.memory_service import Party, Refused
from tests.support.rounds import random_play


@pytest.mark.parametrize("retries", [True, False])
def test_an_outage_counts_against_nobody(service, retries):
    party = Party(service, "Ana", "Luis", turn_seconds=20)
    view = party.view(who := party.on_turn())
    service.wait(15)
    service.log.down = True
    for _ in range(50):
        if retries:
            assert party.sockets[who].call("moves", version=view["version"], move="draw")["status"] == 503
        service.wait(3)
    service.log.down = False
    service.wait(2)
    assert party.sockets[who].view["clock"]["seconds"] == 20
    assert party.do(who, "moves", version=view["version"], move="draw")["history"] == [[view["seat"], "draw"]]


def test_nor_does_the_sleep_of_the_laptop_that_serves(service):
    party = Party(service, "Ana", "Luis", "Eva")
    party.finish_round()
    party.ready("Luis")
    party.vanish("Ana")
    service.clock.advance(3600)
    service.wait(2)
    view = party.view("Luis")
    assert (view["phase"], view["can_host"]) == ("round_over", False)


def test_an_idle_table_leaves_memory_and_a_watched_one_stays(service):
    watched, idle = Party(service, "Ana", "Luis"), Party(service, "Eva", "Sam", present=False)
    hand = idle.view("Eva")["hand"]
    service.wait(32)
    assert list(service.inner._resources.tables.by_id) == [watched.id]
    assert idle.view("Eva")["hand"] == hand


@pytest.fixture
def three_rounds_and_a_bit(service):
    party = Party(service, "Ana", "Luis", rounds=100, present=False)
    for _ in range(3):
        party.finish_round()
        party.ready("Ana", "Luis")
    party.move()
    party.move()
    return party


DAMAGE = {
    "not JSON": lambda row: [row._replace(data='{"mo')],
    "an illegal move": lambda row: [row._replace(data='{"move":"stop"}')],
    "an unknown kind": lambda row: [row._replace(kind="P\ufffdayed")],
    "no time": lambda row: [row._replace(at="noon")],
    "lost": lambda row: [],
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("number", [1, 2, 4])
def test_a_damaged_row_spoils_only_its_round(service, three_rounds_and_a_bit, caplog, damage, number):
    party = three_rounds_and_a_bit
    whole = Record.parse(service.ask(f"{party.path}/record"))
    rows, first_move = service.log.stored[party.id], service.log.marks[party.id][number - 1].version + 1
    rows[first_move : first_move + 1] = DAMAGE[damage](rows[first_move])
    service.restart()

    with pytest.raises(Refused, match="500 damaged_table"):
        party.view() if number == 4 else service.ask(f"{party.path}/rounds/{number}")
    assert caplog.records[-1].fields == {"table": party.id[:8], "version": first_move + 1}
    intact = [each for each in (1, 2, 3) if each != number]
    assert [service.ask(f"{party.path}/rounds/{each}")["round"] for each in intact] == intact
    record = Record.parse(service.ask(f"{party.path}/record"))
    assert (list(record.rounds), record.left_out) == ([whole.rounds[each - 1] for each in intact], (number,))


@pytest.mark.parametrize("number", [1, 2, 4])
def test_a_damaged_checkpoint_loses_nothing(service, three_rounds_and_a_bit, number):
    party = three_rounds_and_a_bit
    targets = [f"{party.path}/{rest}" for rest in ("record", "rounds/1", "rounds/2")]
    before = [party.view("Ana"), *map(service.ask, targets)]
    service.log.marks[party.id][number - 1] = service.log.marks[party.id][number - 1]._replace(data="[")
    service.restart()
    assert [party.view("Ana"), *map(service.ask, targets)] == before


def test_a_past_round_ends_at_a_deal_that_is_stored_while_it_is_read(service, three_rounds_and_a_bit):
    party = three_rounds_and_a_bit
    service.log.marks[party.id].pop()  # as if it came between the two reads
    assert service.ask(f"{party.path}/rounds/3")["result"]
    assert len(Record.parse(service.ask(f"{party.path}/record")).rounds) == 3


def test_a_bot_that_fails_is_replaced_for_the_turn(service, monkeypatch, caplog):
    class Broken:
        def choose(self, view):
            return "pass" if view.linked else 1 / 0

    monkeypatch.setattr(
        bots, "load", lambda level, seed, real=bots.load: real(level) if level == "tips" else Broken()
    )
    assert Party(service, "Ana", "bot:master").finish_round()["result"]
    assert "bot_failed" in caplog.messages


def test_large_work_never_holds_up_small_work(service):
    long, short = (
        Party(service, "Ana", "bot:tips", rounds=45, present=False),
        Party(service, "Eva", "bot:tips"),
    )
    while long.finish_round()["phase"] == "round_over":
        long.ready("Ana")
    short.finish_round()
    text = service.ask(f"{long.path}/record")
    assert Record.parse(text).match.played == 45

    service.workers.held["large"] = released = asyncio.Event()
    large = [
        Request("GET", f"{long.path}/record"),
        Request("POST", "/api/_page/replay", text.encode() + b"\n" * 40_000),
    ]
    waiting = [service.start(service.inner.answer(request)) for request in large * (PLACES["large"] // 2)]
    service.settle()
    with pytest.raises(Refused, match="503 busy"):
        service.ask(f"{long.path}/record")
    assert service.ask(f"{long.path}/rounds/44")["round"] == 44
    assert len(service.ask("/api/_page/replay", service.ask(f"{short.path}/record").encode())["rounds"]) == 1
    assert not any(task.done() for task in waiting)
    released.set()
    assert {service.finish(task).status for task in waiting} == {200}


def test_one_client_s_reviews_neither_fill_the_queue_nor_come_before_another_s(service):
    rounds = [random_play(Round.deal(2, seed=seed), seed)[-1] for seed in range(PLACES["reviews"] + 1)]
    *many, last = (f"/api/_page/rounds/{round_code(round)}/review" for round in rounds)
    begun, turn = [], asyncio.Semaphore(0)

    async def run(lane, work, *arguments, progress=None):
        if lane != "reviews":
            return work(*arguments)
        begun.append(arguments[0])
        await turn.acquire()
        return {}

    service.workers.run = run
    for target in many * 2:
        assert service.ask(target, client="heavy") == {"done": 0, "total": 1}
    with pytest.raises(Refused, match="503 coach_busy"):
        service.ask(last, client="heavy")
    service.ask(last, client="other")
    turn.release()
    service.settle()
    assert begun == [rounds[0], rounds[-1]]
