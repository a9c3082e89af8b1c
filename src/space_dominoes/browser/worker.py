"""The Python half of a worker. `page/hosts/browser/worker.js` calls one method for each job."""

import json
from base64 import b64decode
from contextlib import AsyncExitStack

from space_dominoes import bots
from space_dominoes.browser._bridge import Bridge, Port
from space_dominoes.browser._log import BrowserLog
from space_dominoes.browser._workers import BrowserWorkers
from space_dominoes.service import Request, Service
from space_dominoes.service.host import Clock, Metrics


class Worker:
    """Each job has a port of its own, and is over when its method returns."""

    def __init__(self, bridge: Bridge) -> None:
        self._workers = BrowserWorkers(bridge)
        self._service = Service(BrowserLog(bridge), self._workers, Clock(), Metrics())
        self._running = AsyncExitStack()

    async def host(self, _port: Port) -> None:
        """Begin to keep time. A worker ends with its tab, so nothing ever stops this."""
        await self._running.enter_async_context(self._service.running())

    async def request(self, port: Port) -> None:
        method, target, token, body = json.loads(await port.receive())
        answer = await self._service.answer(Request(method, target, b64decode(body), token))
        port.send(json.dumps({"status": answer.status, "text": answer.body.decode()}))

    async def follow(self, port: Port) -> None:
        await self._service.follow(_Line(port), await port.receive())

    async def warm_up(self, port: Port) -> None:
        """Get these levels ready before it is their turn."""
        for level in json.loads(await port.receive()):
            if not bots.is_quick(level):
                await self._workers.run("bots", bots.load, level)

    async def study(self, port: Port) -> None:
        await self._workers.serve(port)


class _Line:
    def __init__(self, port: Port) -> None:
        self._port = port

    async def receive(self) -> bytes:
        if text := await self._port.receive():
            return text.encode(errors="replace")
        raise ConnectionError

    async def send(self, text: str) -> None:
        self._port.send(text)
