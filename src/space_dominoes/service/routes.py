"""Every route of the service. A server builds its application from this list, and a browser matches it."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, partial
from typing import Literal

from space_dominoes.service import _bodies as bodies
from space_dominoes.service import _study_handlers as study
from space_dominoes.service import _table_handlers as table
from space_dominoes.service._call import Call
from space_dominoes.service._table_handlers import command
from space_dominoes.tables import commands, seating

TABLE = "/api/tables/{id}"
SOCKET = f"{TABLE}/live"


@dataclass(frozen=True)
class Route:
    method: Literal["GET", "POST"]
    path: str
    handle: Callable[[Call], Awaitable[object]]
    takes: type | None = None
    """A POST's body, with `bytes` for a file as it is; or a GET's parameters."""
    _: KW_ONLY
    token: Literal["none", "optional", "needed"] = "none"
    rate: str | None = None
    status: int = 200

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", self.path))


def _seated(
    name: str, handle: Callable[[Call], Awaitable[object]], body: type | None = None, rate: str | None = None
) -> Route:
    return Route("POST", f"{TABLE}/{name}", handle, body, token="needed", rate=rate)


ROUTES = (
    _seated("moves", command(commands.play), bodies.Play),
    _seated("next", command(partial(commands.be_ready, rematch=False), heirs=True), bodies.Ready),
    _seated("rematch", command(partial(commands.be_ready, rematch=True), heirs=True), bodies.Ready),
    _seated("contribute", command(commands.contribute, heirs=True), bodies.Contribute, "seating"),
    _seated("undo", command(commands.take_back), bodies.AtVersion, "seating"),
    _seated("end", command(commands.end)),
    _seated("return", command(commands.come_back)),
    _seated("seats", command(seating.reseat), bodies.Seating, "seating"),
    _seated("settings", table.change_terms, bodies.NewTerms, "seating"),
    _seated("start", command(seating.start), bodies.Start, "seating"),
    _seated("leave", command(seating.leave), None, "seating"),
    _seated("stand-in", command(seating.stand_in), bodies.StandIn),
    _seated("codes", table.issue_code, bodies.ForSeat, "seating"),
    _seated("reactions", table.react, bodies.React),
    Route("GET", TABLE, table.view, token="optional"),
    Route("POST", "/api/tables", table.create, bodies.NewTable, rate="tables", status=201),
    Route("POST", f"{TABLE}/join", table.join, bodies.Newcomer, rate="seating"),
    Route("POST", f"{TABLE}/claim", table.claim, bodies.Claim, rate="claims"),
    Route("GET", f"{TABLE}/hint", table.hint, token="needed", rate="study"),
    Route("GET", f"{TABLE}/rounds/{{round}}", table.finished_round, bodies.WhichRound, rate="records"),
    Route("GET", f"{TABLE}/record", table.record, bodies.WhichMatch, rate="records"),
    Route("GET", "/api/levels", study.levels),
    Route("POST", "/api/_page/replay", study.replay, bytes, rate="study"),
    Route("POST", "/api/_page/text", study.text, bytes, rate="study"),
    Route("GET", "/api/_page/rounds/{code}", study.steps, rate="study"),
    Route("GET", "/api/_page/rounds/{code}/review", study.review, rate="study"),
    Route("GET", "/api/_page/puzzles", study.puzzles, bodies.WhichDay, rate="study"),
    Route("POST", "/api/_page/puzzles/{id}", study.attempt, bodies.Attempt, rate="study"),
    Route("GET", "/api/_page/daily", study.daily, bodies.WhichDay, rate="study"),
)

COMMANDS = {
    route.path.removeprefix(f"{TABLE}/"): route
    for route in ROUTES
    if (route.method, route.token) == ("POST", "needed")
}
"""The routes that can be called on a table's socket too, by name."""
