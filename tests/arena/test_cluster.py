import json
from pathlib import Path

import psutil
import pytest
from distributed import LocalCluster

from space_dominoes import SpaceDominoesError
from space_dominoes.arena import workers
from space_dominoes.arena.contest import Contest
from space_dominoes.arena.league import League
from space_dominoes.arena.run import run
from space_dominoes.arena.workers import Workers
from tests.support.command import space_dominoes
from tests.support.server import free_port

pytestmark = pytest.mark.full

CONTESTANTS = Path(__file__).with_name("contestants.py")


def local_cluster(size):
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": None}
    return LocalCluster(
        n_workers=size, threads_per_worker=2, scheduler_kwargs={"dashboard": False}, **loopback
    )


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as cluster:
        yield cluster


def test_a_cluster_gives_the_result_of_one_core_and_keeps_no_contestant_running(cluster):
    careless = f"{CONTESTANTS}:Careless"
    shown = space_dominoes(
        "arena", careless, "random", "--deals", 85, "--json", "--scheduler", cluster.scheduler_address
    )
    assert (
        json.loads(shown.stdout)
        == run(Contest(careless, "random"), 85, workers=Workers(jobs=1)).result().to_json()
    )
    assert shown.stderr == ""
    assert cluster.scheduler.n_tasks > 0
    assert not [child for nanny in cluster.workers.values() for child in psutil.Process(nanny.pid).children()]


def test_a_sequential_test_stops_at_the_same_deal(cluster):
    here, there = (
        run(Contest("tips", "random"), 2000, gain=0.05, workers=where).result().to_json()
        for where in (Workers(jobs=1), Workers(scheduler=cluster.scheduler_address))
    )
    assert here == there
    assert 100 < here["deals"] < 2000


def test_a_fault_on_a_worker_is_reported_by_name(cluster):
    with pytest.raises(SpaceDominoesError, match="Exits' crashed"):
        run(Contest("tips", f"{CONTESTANTS}:Exits"), 20, workers=Workers(scheduler=cluster.scheduler_address))


def test_a_league_with_a_broken_bot_is_the_same_there(cluster):
    here, there = (League(["tips", f"{CONTESTANTS}:Exits", "random", "novice"]) for _ in range(2))
    here.play(12, Workers(jobs=1))
    there.play(12, Workers(scheduler=cluster.scheduler_address))
    assert (there.ranking().standings, list(there.broken)) == (
        here.ranking().standings,
        [f"{CONTESTANTS}:Exits"],
    )


def test_no_scheduler_and_no_workers_are_said_plainly(monkeypatch):
    monkeypatch.setattr(workers, "CLUSTER_SECONDS", 2)
    with pytest.raises(SpaceDominoesError, match="No Dask scheduler"):
        run(Contest("tips", "random"), 20, workers=Workers(scheduler=f"127.0.0.1:{free_port()}"))
    with pytest.raises(SpaceDominoesError, match="unknown address scheme"):
        run(Contest("tips", "random"), 20, workers=Workers(scheduler="http://127.0.0.1:8786"))
    with local_cluster(0) as empty, pytest.raises(SpaceDominoesError, match="has no workers"):
        run(Contest("tips", "random"), 20, workers=Workers(scheduler=empty.scheduler_address))
