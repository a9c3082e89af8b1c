"""Real server processes on loopback, to start, kill and start again."""

import os
import signal
import socket
import subprocess
import sys
import time

import httpx
import pytest


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=60):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.02)
    return value


class Server:
    """`space-dominoes serve`. It keeps its port and its database from one start to the next.

    `patch` is Python that the process runs first.
    """

    def __init__(self, folder, *flags, db=None, rate_limit=False, source=None, patch=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.db = db or f"sqlite:///{folder / 'tables.db'}"
        # It speaks plain HTTP, and loading the certificates is slow.
        self.client = httpx.Client(base_url=self.url, timeout=60, trust_env=False, verify=False)
        self.process = None
        self._environment = os.environ | {"XDG_DATA_HOME": str(folder), "LC_ALL": "C.UTF-8"}
        self._environment |= {"PYTHONPATH": str(source)} if source else {}
        if patch:
            (folder / "sitecustomize.py").write_text(patch)
            self._environment["PYTHONPATH"] = os.pathsep.join([str(folder), os.getenv("PYTHONPATH", "")])
        self._log = folder / "server.log"
        self.flags = [*flags] if rate_limit else [*flags, "--no-rate-limit"]

    def start(self):
        command = [sys.executable, "-m", "space_dominoes", "serve", "--no-browser", "--db", self.db]
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port), *self.flags],
                stdout=log,
                stderr=log,
                env=self._environment,
            )
        wait_for(self._answers, seconds=120)
        return self

    def kill(self):
        """`kill -9`."""
        self._end(signal.SIGKILL)

    def stop(self):
        """A clean shutdown. Gives the exit status."""
        return self._end(signal.SIGTERM)

    def restart(self):
        self.kill()
        self.start()

    @property
    def log(self):
        return self._log.read_text()

    def _end(self, how):
        self.process.send_signal(how)
        return self.process.wait(timeout=60)

    def _answers(self):
        assert self.process.poll() is None, f"the server ended:\n{self.log}"
        try:
            return self.client.get("/api/health").is_success
        except httpx.TransportError:
            return False


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all the tests that leave it running."""
    shared = Server(tmp_path_factory.mktemp("server")).start()
    yield shared
    shared.kill()
    shared.client.close()


@pytest.fixture
def start_server(tmp_path_factory):
    """`start_server(*flags, db=None, rate_limit=False)` gives a server of the test's own."""
    servers = []

    def start(*flags, **options):
        servers.append(Server(tmp_path_factory.mktemp("server"), *flags, **options))
        return servers[-1].start()

    yield start
    for each in servers:
        each.kill()
        each.client.close()
