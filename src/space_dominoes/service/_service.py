"""The service: it answers requests, and follows sockets."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from urllib.parse import parse_qsl, unquote

from space_dominoes import SpaceDominoesError
from space_dominoes.service import _socket, diagnostics
from space_dominoes.service._background import Background
from space_dominoes.service._bodies import Creation
from space_dominoes.service._call import VIEW, Call, ClubResources, Resources
from space_dominoes.service._club_bodies import NewClub
from space_dominoes.service._clubs import Clubs
from space_dominoes.service._coach import Coach
from space_dominoes.service._live_tables import LiveTables
from space_dominoes.service._notifier import Notifier
from space_dominoes.service._past import Past
from space_dominoes.service._presence import Presence
from space_dominoes.service._queues import Queue
from space_dominoes.service._replica import Parts
from space_dominoes.service._timekeeper import Timekeeper
from space_dominoes.service._tournaments import Tournaments
from space_dominoes.service.calls import Answer, Request, refusal
from space_dominoes.service.host import Clock, ClubHost, Line, Log, Metrics, Workers
from space_dominoes.service.limits import Limiter
from space_dominoes.service.routes import ROUTES, Route
from space_dominoes.service.wire import as_ascii, checked, described, encode, parse, status_of
from space_dominoes.tables.errors import RefusalError
from space_dominoes.tables.secrets import hashed
from space_dominoes.tables.table import SPECTATOR

_PRIVATE_CLOSE_CODES = 4000


class Service:
    def __init__(
        self,
        log: Log,
        workers: Workers,
        clock: Clock,
        metrics: Metrics,
        *,
        rate_limit: bool = False,
        keep_seconds: float = 0,
        password: str | None = None,
        club_host: ClubHost | None = None,
    ) -> None:
        """Tables that nobody has touched for `keep_seconds` are removed, unless that is 0.

        With a `password`, only those who know it can make a table, a tournament or a club.
        """
        self.limiter = Limiter(clock, enabled=rate_limit)
        self._parts = Parts(log, workers, clock, metrics, Presence(clock), Background())
        tables, small, large = LiveTables(self._parts), Queue(workers, "small"), Queue(workers, "large")
        tournaments = Tournaments(self._parts, tables)
        tables.released = tournaments.released
        past = Past(log, small, large, tournaments.released)
        self._timekeeper = Timekeeper(tables.by_id, tournaments, self._parts, keep_seconds)
        clubs = self._open_clubs(club_host, tables, tournaments) if club_host else None
        self._resources = Resources(
            tables, tournaments, past, Coach(workers), small, large, self.limiter, clubs
        )
        self._password = password and hashed(password)

    def _open_clubs(self, host: ClubHost, tables: LiveTables, tournaments: Tournaments) -> ClubResources:
        clubs = Clubs(self._parts, host.games, tables, tournaments)
        notifier = Notifier(self._parts, host, clubs)
        tables.on_stored = notifier.stored
        self._timekeeper.each_tick += [clubs.tend, notifier.tend]
        return ClubResources(clubs, notifier)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Clocks run, and news is heard, only inside this."""
        self._timekeeper.start()
        try:
            yield
        finally:
            self._resources.coach.close()
            await self._parts.background.cancel()

    async def answer(self, request: Request) -> Answer:
        """For a host that has no router of its own."""
        path = request.target.partition("?")[0]
        matches = [(route, found) for route in ROUTES if (found := route.pattern.fullmatch(path))]
        for route, found in matches:
            if route.method == request.method:
                return await self.answer_route(
                    route, {k: unquote(v) for k, v in found.groupdict().items()}, request
                )
        return refusal(RefusalError("wrong_method" if matches else "not_found"))

    async def answer_route(self, route: Route, path: Mapping[str, str], request: Request) -> Answer:
        try:
            result = await self._perform(
                route, path, request.token, request.client, _given(route, path, request)
            )
            if result is VIEW:
                live = await self._resources.tables.find(path["id"])
                result = live.view(live.state.caller(request.token) or SPECTATOR)
        except SpaceDominoesError as error:
            return refusal(error)
        return result if isinstance(result, Answer) else Answer(encode(result), route.status)

    async def follow(self, line: Line, table_id: str, client: str = "") -> int | None:
        """Serve a table's socket until it closes, or else give the code with which to close it."""
        path = {"id": table_id}
        with suppress(ConnectionError):
            try:
                with self.limiter.socket(client):
                    await _socket.follow(
                        line,
                        table_id,
                        self._resources,
                        lambda route, token, body: self._perform(route, path, token, client, body),
                    )
            except SpaceDominoesError as error:
                await line.send(as_ascii(described(error)))
                return _PRIVATE_CLOSE_CODES + status_of(error)
        return None

    async def _perform(
        self, route: Route, path: Mapping[str, str], token: str | None, client: str, given: object
    ) -> object:
        try:
            if route.token == "seat":  # a stranger is refused before any fault is found with the body
                live = await self._resources.tables.find(path["id"])
                await self._resources.tables.greet(live, token or "", attentive=not route.automatic)
            if route.takes is None:
                given = None
            elif route.takes is not bytes:
                given = checked({} if given is None else given, route.takes, strict=route.method == "POST")
            if route.rate:
                self.limiter.spend(route.rate, client)
            if (
                self._password
                and isinstance(given, Creation | NewClub)
                and hashed(given.password.strip()) != self._password
            ):
                raise RefusalError("wrong_password" if given.password else "password_needed")
            return await route.handle(Call(self._resources, client, token, path, given))
        except SpaceDominoesError:
            raise
        except Exception:
            diagnostics.exception("request_failed", route=route.path)
            raise RefusalError("server_fault") from None


def _given(route: Route, path: Mapping[str, str], request: Request) -> object:
    if route.takes is None or route.takes is bytes:
        return request.body
    if route.method == "GET":
        return dict(parse_qsl(request.target.partition("?")[2], keep_blank_values=True)) | dict(path)
    return parse(request.body) if request.body else None
