"""The handlers of the study pages: records, reviews, daily deals and puzzles."""

import datetime
from collections.abc import Callable

from space_dominoes import bots
from space_dominoes.records.code import round_from_code
from space_dominoes.service import _study as study
from space_dominoes.service._call import Call
from space_dominoes.service._queues import Queue
from space_dominoes.service.calls import Answer
from space_dominoes.service.wire import as_ascii, encode

_SMALL_BYTES = 32 * 1024


async def levels(call: Call) -> object:
    return {"levels": bots.LEVELS}


async def replay(call: Call) -> object:
    return await _worked_out(_queue_for_file(call), call, study.record_summary, call.given)


async def steps(call: Call) -> object:
    return await _worked_out(call.resources.small_work, call, study.round_steps, call.path["code"])


async def review(call: Call) -> object:
    """Until it is ready, 202 with `done` of `total`."""
    round = await call.resources.small_work.run(call.client, round_from_code, call.path["code"])
    found = await call.resources.coach.review(call.client, round)
    return found.task.result() if found.task.done() else Answer(encode(found.progress), 202)


async def puzzles(call: Call) -> object:
    day = call.given.date or datetime.date.today()
    return await _worked_out(call.resources.small_work, call, study.puzzle_list, day)


async def daily(call: Call) -> object:
    day = call.given.date or datetime.date.today()
    return await _worked_out(call.resources.small_work, call, study.deal_of_the_day, day)


async def attempt(call: Call) -> object:
    return await _worked_out(
        call.resources.small_work, call, study.puzzle_attempt, call.path["id"], call.given.moves
    )


def _queue_for_file(call: Call) -> Queue:
    return call.resources.small_work if len(call.given) <= _SMALL_BYTES else call.resources.large_work


async def _worked_out(queue: Queue, call: Call, work: Callable[..., object], *arguments: object) -> Answer:
    return Answer(await queue.run(call.client, encoded, work, *arguments))


def encoded(work: Callable[..., object], *arguments: object) -> bytes:
    """Encoding a large answer is work too."""
    return as_ascii(work(*arguments)).encode()
