"""The coach's work for the pages, kept off the event loop and within bounds."""

from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import BoundedSemaphore
from typing import TypeVar

from space_dominoes import Round, SpaceDominoesError, View
from space_dominoes.server._study_rounds import Json
from space_dominoes.tables._errors import TableError

T = TypeVar("T")

MAX_WAITING = 16
MAX_RECORDS_WAITING = 64  # each may hold a megabyte
MAX_PAGES_WAITING = 1000
REVIEWS_KEPT = 200


class Desk:
    """One thread, and a queue of bounded length: however many study, live tables keep their share."""

    def __init__(self, name: str, places: int) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._free = BoundedSemaphore(places)

    def submit(self, work: Callable[[], T]) -> Future[T]:
        if not self._free.acquire(blocking=False):
            raise TableError("coach_busy")
        future = self._thread.submit(work)
        future.add_done_callback(lambda _: self._free.release())
        return future

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


class Job:
    """A review that is waiting, under way or done."""

    def __init__(self, finished: Round, desk: Desk) -> None:
        self.progress = {"done": 0, "total": 1}
        self.review = desk.submit(lambda: self._run(finished))

    def _run(self, finished: Round) -> Json:
        from space_dominoes.coach.review import review  # loads Numba, which the first page must not wait for

        return review(finished, lambda done, total: self.progress.update(done=done, total=total))


class Coach:
    """Each kind of work has its own desk, so that a quick kind never queues behind a slow one."""

    def __init__(self) -> None:
        self.pages = Desk("pages", MAX_PAGES_WAITING)
        self.records = Desk("records", MAX_RECORDS_WAITING)
        self._reviews = Desk("reviews", MAX_WAITING)
        self._hints = Desk("hints", MAX_WAITING)
        self._jobs: OrderedDict[Round, Job] = OrderedDict()

    def job(self, round: Round) -> Job:
        """The review of a round, begun now unless somebody has asked for it lately."""
        if round.result is None:
            raise SpaceDominoesError("round_not_over")
        if round not in self._jobs:
            self._jobs[round] = Job(round, self._reviews)
        self._jobs.move_to_end(round)
        if len(self._jobs) > REVIEWS_KEPT:
            self._jobs.popitem(last=False)[1].review.cancel()
        return self._jobs[round]

    def hint(self, view: View) -> Future[Json]:
        return self._hints.submit(lambda: _hint(view))

    def close(self) -> None:
        for desk in (self.pages, self.records, self._reviews, self._hints):
            desk.close()


def _hint(view: View) -> Json:
    from space_dominoes.coach.hint import hint

    return hint(view)
