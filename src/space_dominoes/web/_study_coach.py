"""The coach's work for the pages, kept off the event loop and within bounds."""

from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor

from space_dominoes import Round, SpaceDominoesError, View
from space_dominoes.tables._errors import TableError
from space_dominoes.web._study_rounds import Json

MAX_WAITING = 16
REVIEWS_KEPT = 200


class Job:
    """A review that is waiting, under way or done."""

    def __init__(self, finished: Round, worker: ThreadPoolExecutor) -> None:
        self.progress = {"done": 0, "total": 1}
        self.review: Future[Json] = worker.submit(self._run, finished)

    def _run(self, finished: Round) -> Json:
        from space_dominoes.coach._review import review  # loads Numba, which the first page must not wait for

        return review(finished, lambda done, total: self.progress.update(done=done, total=total))


class Coach:
    """One thread reviews and one gives hints. Both spend their time in compiled code, outside the GIL."""

    def __init__(self) -> None:
        self._reviewer = ThreadPoolExecutor(1, "review")
        self._hinter = ThreadPoolExecutor(1, "hint")
        self._jobs: OrderedDict[Round, Job] = OrderedDict()
        self._hints: list[Future[Json]] = []

    def job(self, round: Round) -> Job:
        """The review of a round, begun now unless somebody has asked for it lately."""
        if round.result is None:
            raise SpaceDominoesError("round_not_over")
        if round not in self._jobs:
            if sum(not job.review.done() for job in self._jobs.values()) >= MAX_WAITING:
                raise TableError("coach_busy")
            self._jobs[round] = Job(round, self._reviewer)
        self._jobs.move_to_end(round)
        if len(self._jobs) > REVIEWS_KEPT:
            self._jobs.popitem(last=False)[1].review.cancel()
        return self._jobs[round]

    def hint(self, view: View) -> Future[Json]:
        self._hints = [hint for hint in self._hints if not hint.done()]
        if len(self._hints) >= MAX_WAITING:
            raise TableError("coach_busy")
        self._hints.append(self._hinter.submit(_hint, view))
        return self._hints[-1]

    def close(self) -> None:
        for worker in (self._reviewer, self._hinter):
            worker.shutdown(wait=False, cancel_futures=True)


def _hint(view: View) -> Json:
    from space_dominoes.coach._hint import hint

    return hint(view)
