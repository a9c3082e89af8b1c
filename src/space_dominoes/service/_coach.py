"""Hints and reviews, worked out by the workers. Reviews are kept, since a link is opened by many."""

import asyncio
from collections import OrderedDict
from typing import Any

from space_dominoes import Round, SpaceDominoesError, View
from space_dominoes.service._queues import Queue
from space_dominoes.service.host import Progress, Workers

Json = dict[str, Any]

_REVIEWS_KEPT = 200


class Review:
    """One that is waiting, under way or done."""

    def __init__(self, finished: Round, queue: Queue, client: str) -> None:
        self.progress = {"done": 0, "total": 1}
        self.task = asyncio.create_task(queue.run(client, work_out_review, finished, progress=self._advance))
        # Whoever asked may never ask again, and a failure that nobody reads would be reported as a fault.
        self.task.add_done_callback(lambda task: task.cancelled() or task.exception())

    def _advance(self, done: int, total: int) -> None:
        self.progress = {"done": done, "total": total}


class Coach:
    def __init__(self, workers: Workers) -> None:
        self._review_queue, self._hint_queue = Queue(workers, "reviews"), Queue(workers, "hints")
        self._reviews: OrderedDict[Round, Review] = OrderedDict()

    async def review(self, client: str, round: Round) -> Review:
        """The review of a round, begun now unless somebody has asked for it lately."""
        if round.result is None:
            raise SpaceDominoesError("round_not_over")
        if (review := self._reviews.get(round)) is None:
            review = self._reviews[round] = Review(round, self._review_queue, client)
        self._reviews.move_to_end(round)
        await asyncio.sleep(0)  # a full queue refuses at once
        if review.task.done() and (failure := review.task.exception()):
            self._reviews.pop(round, None)
            raise failure
        if len(self._reviews) > _REVIEWS_KEPT:
            self._reviews.popitem(last=False)
        return review

    async def hint(self, client: str, view: View) -> Json:
        return await self._hint_queue.run(client, work_out_hint, view)

    def close(self) -> None:
        for review in self._reviews.values():
            review.task.cancel()


def work_out_review(finished: Round, progress: Progress) -> Json:
    from space_dominoes.coach.review import review  # only a worker loads NumPy and the kernels

    return review(finished, progress)


def work_out_hint(view: View) -> Json:
    from space_dominoes.coach.hint import hint

    return hint(view)
