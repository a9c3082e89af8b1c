"""The service with no server: its log is in memory, it has no threads, and the test moves its clock."""

import asyncio
import heapq
import json
import os
import pickle
import random
import secrets
from collections import defaultdict
from contextlib import AsyncExitStack
from itertools import count

import pytest

from space_dominoes.service import Request, Service
from space_dominoes.service.host import Clock, ClubHost, Metrics, VersionTakenError
from space_dominoes.tables.errors import RefusalError


class FakeClock(Clock):
    def __init__(self):
        self._now, self._sleepers, self._order = 1_800_000_000.0, [], count()

    def now(self):
        return self._now

    monotonic = now

    async def sleep(self, seconds):
        woken = asyncio.get_running_loop().create_future()
        heapq.heappush(self._sleepers, (self._now + seconds, next(self._order), woken))
        await woken

    def advance(self, seconds):
        self._now += seconds
        while self._sleepers and self._sleepers[0][0] <= self._now:
            if not (woken := heapq.heappop(self._sleepers)[2]).cancelled():
                woken.set_result(None)


class MemoryLog:
    def __init__(self):
        self.stored, self.marks = defaultdict(list), defaultdict(list)
        self.games, self.settled, self.reminders = {}, set(), {}
        self.down = False
        self.loses_answers = False
        """An append is stored, and yet fails."""

    async def ping(self):
        await asyncio.sleep(0)
        if self.down:
            raise RefusalError("try_again")

    async def append(self, entry):
        await self.ping()
        if entry.rows[0].version <= len(self.stored[entry.table_id]):
            raise VersionTakenError
        self.stored[entry.table_id] += entry.rows
        self.marks[entry.table_id] += filter(None, [entry.checkpoint])
        if game := entry.summary:
            self.games[game.id], self.reminders[game.id] = game, game.remind_at
        if self.loses_answers:
            raise RefusalError("try_again")

    async def rows(self, table_id, after, until=None):
        await self.ping()
        return [row for row in self.stored[table_id] if after < row.version <= (until or row.version)]

    async def checkpoints(self, table_id, match, round, limit):
        await self.ping()
        return [mark for mark in self.marks[table_id] if mark[:2] >= (match, round)][:limit]

    async def last_checkpoint(self, table_id):
        await self.ping()
        return next(reversed(self.marks[table_id]), None)

    async def remove_abandoned(self, before):
        return []

    async def unsettled(self, club_id):
        await self.ping()
        return [
            game for game in self.games.values() if game.game.club == club_id and game.id not in self.settled
        ]

    async def settle(self, table_ids):
        await self.ping()
        self.settled.update(table_ids)

    async def take_reminders(self, now):
        await self.ping()
        due = [table_id for table_id, when in self.reminders.items() if when and when <= now]
        self.reminders |= dict.fromkeys(due)
        return [self.games[each] for each in due], min(filter(None, self.reminders.values()), default=None)

    async def rewrite(self, club_id, keys, old, new):
        await self.ping()
        for key in (*keys, *(game.id for game in self.games.values() if game.game.club == club_id)):
            for rows in (self.stored[key], self.marks[key]):
                rows[:] = [row._replace(data=row.data.replace(old, new)) for row in rows]

    async def tell(self, news):
        pass

    def listen(self, hear):
        pass


class MemoryPush:
    """`sent` has each endpoint and notice. One in `dead` is no more, and one in `slow` never answers."""

    def __init__(self):
        self.sent, self.dead, self.slow = [], set(), set()

    def new_key(self):
        return "private"

    def public_key(self, key):
        return "public"

    async def send(self, key, subscription, topic, message):
        if subscription.endpoint in self.slow:
            await asyncio.Event().wait()
        self.sent.append((subscription.endpoint, json.loads(message)))
        return subscription.endpoint not in self.dead


class InlineWorkers:
    """Work in a lane of `held` waits until the lane is let go."""

    def __init__(self):
        self.held, self.done = {}, []

    async def run(self, lane, work, *arguments, progress=None):
        if lane in self.held:
            await self.held[lane].wait()
        work, arguments = pickle.loads(pickle.dumps((work, arguments)))
        self.done.append((lane, arguments))
        return pickle.loads(pickle.dumps(work(*arguments, *filter(None, [progress]))))


class Socket:
    """A client's end. `view` is all that it has been sent, put together."""

    def __init__(self, service, table_id, greeting):
        self.frames, self.view, self.token = [], {}, greeting["token"]
        self._service, self._sent, self._calls = service, asyncio.Queue(), count()
        self.task = service.start(service.inner.follow(self, table_id))
        self.say(greeting)

    async def receive(self):
        if (frame := await self._sent.get()) is None:
            raise ConnectionError
        return json.dumps(frame).encode()

    async def send(self, text):
        self.frames.append(frame := json.loads(text))
        self.view = frame if "version" in frame else self.view | frame.get("set", {})
        self.view |= {name: self.view[name] + items for name, items in frame.get("add", {}).items()}

    def say(self, frame):
        self._sent.put_nowait(frame)
        self._service.settle()

    def call(self, command, **body):
        number = next(self._calls)
        self.say({"call": number, "command": command, "body": body})
        return next(frame for frame in self.frames if frame.get("answer") == number)

    def close(self):
        self.say(None)


class Refused(Exception):  # noqa: N818
    """Its text is the status and the code."""


class MemoryService:
    def __init__(self, log=None, beside=None, **options):
        """`beside` is another service, whose event loop and clock this one shares."""
        self.loop = beside.loop if beside else asyncio.new_event_loop()
        self.clock = beside.clock if beside else FakeClock()
        self.log, self.workers, self._options = log or MemoryLog(), InlineWorkers(), options
        self._owns_loop, self._sockets, self._running = beside is None, [], AsyncExitStack()
        self.push = MemoryPush()
        self.restart()

    def restart(self):
        self._stop()
        self.inner = Service(
            self.log,
            self.workers,
            self.clock,
            Metrics(),
            club_host=ClubHost(self.log, self.push),
            **self._options,
        )
        self.finish(self._running.enter_async_context(self.inner.running()))

    def close(self):
        self._stop()
        if hasattr(self.log, "close"):
            self.finish(self.log.close())
        if self._owns_loop:
            self.loop.close()

    def _stop(self):
        while self._sockets:
            self._sockets.pop().close()
        self.finish(self._running.aclose())

    def start(self, work):
        return self.loop.create_task(work)

    def finish(self, work):
        try:
            return self.loop.run_until_complete(work)
        finally:
            self.settle()

    def settle(self):
        """Run until nothing more can happen without the clock, or a real database."""

        async def drain():
            while self.loop._ready:
                await asyncio.sleep(0)

        self.loop.run_until_complete(drain())

    def wait(self, seconds):
        async def tick_by_tick():
            for _ in range(seconds):
                self.clock.advance(1)
                while self.loop._ready:
                    await asyncio.sleep(0)

        self.finish(tick_by_tick())

    def until(self, condition):
        """For a real database: the clock stands still, and real time passes."""

        async def pause():
            await asyncio.sleep(0.01)

        for _ in range(6000):
            if value := condition():
                return value
            self.finish(pause())
        raise AssertionError("it never came to be")

    def ask(self, target, body=None, token=None, client=""):
        """A POST of `body`, or with none a GET. Raises `Refused`."""
        text = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        answer = self.finish(
            self.inner.answer(Request("GET" if body is None else "POST", target, text, token, client))
        )
        kind = answer.headers["content-type"]
        found = (
            json.loads(answer.body)
            if "json" in kind
            else answer.body.decode()
            if "text" in kind
            else answer.body
        )
        if answer.status >= 400:
            raise Refused(f"{answer.status} {found['code']}")
        return found

    def socket(self, table_id, token, **greeting):
        self._sockets.append(Socket(self, table_id, {"token": token, "changes": True} | greeting))
        return self._sockets[-1]


class Party:
    """A table at a service. Each name is a person with a device, and `sockets` are those who are present."""

    def __init__(self, service, *seats, present=True, **settings):
        people = [seat for seat in seats if seat.istitle()]
        asked = ["me", *("open" if seat in people else seat for seat in seats[1:])]
        made = service.ask("/api/tables", {"name": seats[0], "seats": asked} | settings)
        self.service, self.id, self.path = service, made["id"], f"/api/tables/{made['id']}"
        self.tokens, self.sockets = {seats[0]: made["token"]}, {}
        for name in people[1:]:
            self.tokens[name] = self.do(None, "join", name=name)["token"]
        for name in people * present:
            self.arrive(name)

    def do(self, who, command, /, **body):
        return self.service.ask(f"{self.path}/{command}", body, self.tokens.get(who))

    def view(self, who=None):
        return self.service.ask(self.path, token=self.tokens.get(who))

    def arrive(self, who, **greeting):
        self.sockets[who] = self.service.socket(self.id, self.tokens[who], **greeting)
        return self.sockets[who]

    def vanish(self, who):
        self.sockets.pop(who).close()

    def on_turn(self):
        view = self.view()
        return None if view["turn"] is None else view["names"][view["turn"]]

    def move(self):
        view = self.view(who := self.on_turn())
        return self.do(who, "moves", version=view["version"], move=view["legal"][0])

    def finish_round(self):
        while self.on_turn():
            self.move()
        return self.view()

    def ready(self, *names):
        for who in names:
            view = self.view()
            self.do(who, "rematch" if view["phase"] == "match_over" else "next", version=view["version"])


@pytest.fixture
def seeded(monkeypatch):
    """The secrets that this process makes, and so its deals, lots and bots, are the same at every run."""
    source = random.Random(0)
    monkeypatch.setattr(os, "urandom", source.randbytes)
    monkeypatch.setattr(secrets, "token_bytes", source.randbytes)
    monkeypatch.setattr(secrets, "randbits", source.getrandbits)


@pytest.fixture
def service(seeded):
    opened = MemoryService()
    yield opened
    opened.close()
