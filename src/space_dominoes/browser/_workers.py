"""Where the service's work is done. A bot's move or a hint takes a blink, and is worked out on the spot.
A review or a long record goes to a second worker, so that it never holds up a move."""

import pickle
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from space_dominoes.browser._bridge import Bridge, Port
from space_dominoes.service.host import Lane, Progress
from space_dominoes.tables.errors import RefusalError

T = TypeVar("T")

_NEED_ENGINE = ("bots", "hints", "reviews")
_ELSEWHERE = ("reviews", "large")


class BrowserWorkers:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge

    async def run(
        self, lane: Lane, work: Callable[..., T], *arguments: object, progress: Progress | None = None
    ) -> T:
        if lane not in _ELSEWHERE:
            await self._prepare(lane)
            return work(*arguments, *([progress] if progress else []))
        port = self._bridge.study()
        port.send(_packed((lane, work, arguments, progress is not None)))
        while text := await port.receive():
            match _unpacked(text):
                case ["progress", done, total] if progress:
                    progress(done, total)
                case ["failed", error]:
                    raise error
                case ["done", result]:
                    return result  # type: ignore[no-any-return]
        raise RefusalError("try_again")

    async def serve(self, port: Port) -> None:
        """The second worker's side of `run`."""
        lane, work, arguments, reports = _unpacked(await port.receive())

        def progress(done: int, total: int) -> None:
            port.send(_packed(["progress", done, total]))

        try:
            await self._prepare(lane)
            port.send(_packed(["done", work(*arguments, *([progress] if reports else []))]))
        except Exception as error:
            port.send(_packed(["failed", error]))

    async def _prepare(self, lane: Lane) -> None:
        if lane in _NEED_ENGINE:
            await self._bridge.fetch("engine")
            if not _engine_works():
                await self._bridge.give_up()


@cache
def _engine_works() -> bool:
    from space_dominoes.browser import kernels, known_answers  # they need NumPy

    kernels.install()
    return known_answers.are_right()


def _packed(value: object) -> str:
    return pickle.dumps(value).decode("latin-1")


def _unpacked(text: str) -> Any:
    return pickle.loads(text.encode("latin-1"))
