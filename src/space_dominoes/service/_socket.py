"""A table's socket: the caller's view at once and on each change, and the caller's commands."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from space_dominoes import SpaceDominoesError
from space_dominoes.service._call import VIEW, Resources
from space_dominoes.service._changes import change
from space_dominoes.service._live_table import LiveTable
from space_dominoes.service._live_tables import caller_at
from space_dominoes.service.host import Line
from space_dominoes.service.limits import WAIT_SECONDS
from space_dominoes.service.routes import COMMANDS, Route
from space_dominoes.service.wire import as_ascii, described, encode, parse, status_of
from space_dominoes.tables import commands
from space_dominoes.tables.errors import RefusalError

Perform = Callable[[Route, str | None, object], Awaitable[object]]
"""Runs a route of this table for a token, with a body."""


async def follow(line: Line, table_id: str, resources: Resources, perform: Perform) -> None:
    try:
        greeting = await asyncio.wait_for(_receive(line), WAIT_SECONDS)
    except TimeoutError:
        raise RefusalError("too_slow") from None
    token = greeting.get("token")
    if token is not None and not isinstance(token, str):
        raise RefusalError("bad_token")
    live = await resources.tables.look(table_id, token)
    caller = caller_at(live.state, token)
    socket = _Socket(line, live, token, resources, perform, changes=greeting.get("changes") is True)
    with resources.tables.watch(live, caller, socket.wake):
        # A program opens a socket in order to play. A page opens one by itself, and says so.
        if caller.seat is not None and not greeting.get("passive"):
            live.attend(caller)
            if commands.come_back(live.moment(), caller.seat):
                await resources.tables.act(live, token, commands.come_back)
        await _until_one_ends(socket.show(), socket.listen())


class _Socket:
    def __init__(
        self,
        line: Line,
        live: LiveTable,
        token: str | None,
        resources: Resources,
        perform: Perform,
        *,
        changes: bool,
    ) -> None:
        self._line, self._live, self._token = line, live, token
        self._limiter, self._perform = resources.limiter, perform
        self._wants_changes = changes
        self._shown: Mapping[str, object] = {}
        self._caller, self._seats = caller_at(live.state, token), live.state.seats
        self._stale = asyncio.Event()
        self._stale.set()
        self._answering = False

    def wake(self) -> None:
        if not self._answering:  # or the answer will bring the change
            self._stale.set()

    async def show(self) -> None:
        while True:
            await self._stale.wait()
            self._stale.clear()
            if frame := self._next_frame():
                await self._line.send(encode(frame).decode())

    async def listen(self) -> None:
        while True:
            frame = await _receive(self._line)
            if self._wants_changes and isinstance(frame.get("call"), int):
                await self._answer(frame)
                continue
            self._limiter.spend("frames", f"{id(self)}")
            if frame.get("attention"):
                self._live.attend(self._caller)
            if isinstance(frame.get("ping"), int):
                await self._line.send(f'{{"pong": {int(frame["ping"])}}}')

    async def _answer(self, frame: dict[str, Any]) -> None:
        answer = {"answer": frame["call"]}
        self._answering = True
        try:
            if (route := COMMANDS.get(str(frame.get("command")))) is None:
                raise RefusalError("not_found")
            if (result := await self._perform(route, self._token, frame.get("body"))) is not VIEW:
                answer["result"] = result
        except SpaceDominoesError as error:
            await self._line.send(as_ascii(answer | {"error": described(error), "status": status_of(error)}))
            self._stale.set()
            return
        finally:
            self._answering = False
        try:
            answer |= self._next_frame()
        finally:  # a command that gave up the seat is answered before the socket ends
            await self._line.send(encode(answer).decode())

    def _next_frame(self) -> Mapping[str, Any]:
        table = self._live.state
        if table.seats is not self._seats:  # the seat may have been renumbered, or taken from this token
            self._caller, self._seats = caller_at(table, self._token), table.seats
        if not self._wants_changes:
            return self._live.view(self._caller)
        before, self._shown = self._shown, self._live.view(self._caller)
        return change(before, self._shown)


async def _receive(line: Line) -> dict[str, Any]:
    frame = parse(await line.receive())
    if not isinstance(frame, dict):
        raise RefusalError("bad_json")
    return frame


async def _until_one_ends(*work: Awaitable[None]) -> None:
    tasks = [asyncio.ensure_future(each) for each in work]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    done.pop().result()
