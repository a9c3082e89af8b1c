"""Who plays the batches: this machine's cores, or a Dask cluster. Either way results come back in order."""

import os
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar
from uuid import uuid4

import joblib

from space_dominoes import SpaceDominoesError
from space_dominoes.arena.contestants import dismiss
from space_dominoes.arena.orphans import end_with
from space_dominoes.rules.errors import quoted, whole_number
from space_dominoes.rules.missing import needs_extra

CLUSTER_SECONDS = 15
"""How long a scheduler has to answer, and then to offer a first worker."""

_MOST_JOBS = 1024

Done = TypeVar("Done")


@dataclass(frozen=True)
class Workers:
    jobs: int | None = None
    """Processes on this machine; by default, one for each core."""
    scheduler: str | None = None
    timeout: float = 10

    def __post_init__(self) -> None:
        if self.jobs is not None:
            whole_number("jobs", self.jobs, 1, _MOST_JOBS)
        if not (isinstance(self.timeout, int | float) and self.timeout > 0):
            raise SpaceDominoesError("not_positive", setting="timeout", value=quoted(self.timeout))

    def do(self, tasks: Iterable[Callable[[float, str], Done]], most: int) -> Generator[Done, None, None]:
        """Call each of `most` tasks or fewer with the timeout and a name for this run.

        Closing the generator abandons those that remain.
        """
        if not most:
            return
        run = uuid4().hex
        calls = (joblib.delayed(task)(self.timeout, run) for task in tasks)
        try:
            if self.scheduler is None:
                jobs = min(self.jobs or joblib.cpu_count(), most)
                yield from _in_order(calls, jobs, initializer=end_with, initargs=(os.getpid(),))
            else:
                with _cluster(self.scheduler, run):
                    yield from _in_order(calls, -1)
        finally:
            dismiss(run)


def _in_order(tasks: Iterable[Any], jobs: int, **options: object) -> Iterator[Any]:
    with warnings.catch_warnings():
        # joblib warns of unfinished tasks, which a sequential test means to leave.
        warnings.filterwarnings("ignore", category=UserWarning, module="joblib")
        yield from joblib.Parallel(jobs, return_as="generator", **options)(tasks)


@contextmanager
def _cluster(address: str, run: str) -> Iterator[None]:
    with needs_extra("dask"):
        from distributed import Client
        from distributed.comm.addressing import get_address_host_port

    try:
        get_address_host_port(address)  # a client that fails on this cannot be closed
        client: Any = Client(address, timeout=CLUSTER_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise SpaceDominoesError("no_scheduler", address=repr(address), cause=str(error)) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CLUSTER_SECONDS)
        except TimeoutError:
            raise SpaceDominoesError("no_workers", address=repr(address)) from None
        try:
            with joblib.parallel_config(backend="dask", client=client):
                yield
        finally:
            client.run(dismiss, run)
