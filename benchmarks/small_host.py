"""The memory that installing and running a club's server takes: python -m benchmarks.small_host [CGROUP]

Given the folder of a control group with a memory limit, all that is measured runs inside it. Memory is the
proportional set size of all the processes together, sampled ten times a second.
"""

import asyncio
import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from benchmarks._clients import ROOT, Connection
from benchmarks.tournaments import time_stages
from space_dominoes import Round
from space_dominoes.records.code import round_code
from tests.support.rounds import random_play
from tests.support.server import free_port


@contextmanager
def measured(step):
    most, done, began = [0], threading.Event(), time.perf_counter()

    def sample():
        while not done.wait(0.1):
            with suppress(psutil.Error):
                children = psutil.Process().children(recursive=True)
                most.append(sum(child.memory_full_info().pss for child in children))

    threading.Thread(target=sample, daemon=True).start()
    yield
    done.set()
    print(f"{step}: at most {max(most) / 1e6:.0f} MB, in {time.perf_counter() - began:.0f} s", flush=True)


async def until(connection, path, token, wanted):
    while not wanted(answer := await connection.must(path, token=token)):
        await asyncio.sleep(0.2)
    return answer


async def evening(port):
    connection = Connection(port)
    while True:
        with suppress(OSError):
            await connection.must("/api/health")
            break
        await asyncio.sleep(0.2)
    with measured("A tournament of 200"):
        await time_stages(port, 200)
    with measured("And then master, a hint and a review"):
        deal = Round.deal(seed=1)
        body = {"name": "Ana", "seats": ["me", "bot:master"], "setup": {"deck": deal.deck, "dealer": 0}}
        made = await Connection(port).must("/api/tables", body)
        connection, path = Connection(port), f"/api/tables/{made['id']}"
        await until(connection, path, made["token"], lambda view: view["legal"])
        await connection.must(f"{path}/hint", token=made["token"])
        review = f"/api/_page/rounds/{round_code(random_play(deal)[-1])}/review"
        await until(connection, review, None, lambda answer: "decisions" in answer)


def main(cgroup=None):
    def enter():
        if cgroup:
            Path(cgroup, "cgroup.procs").write_text(str(os.getpid()))

    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"PYTHONPATH": "", "XDG_DATA_HOME": folder, "XDG_CACHE_HOME": folder}
        inside, python, port = (
            {"env": environment, "preexec_fn": enter},
            f"{folder}/venv/bin/python",
            free_port(),
        )
        with measured("Installing"):
            subprocess.check_call([ROOT / "hosting/install-package", f"{folder}/venv"], **inside)
        with measured("Compiling"):
            subprocess.check_call([python, "-m", "space_dominoes.cli._warm_up"], **inside)
        serve = ["serve", "--no-browser", f"--port={port}", "--log-level=warning"]
        with subprocess.Popen([python, "-m", "space_dominoes", *serve], **inside) as server:
            try:
                asyncio.run(evening(port))
            finally:
                server.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
