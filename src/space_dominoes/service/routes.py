"""Every route of the service. A server builds its application from this list, and a browser matches it."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, partial
from typing import Literal

from space_dominoes.clubs import commands as club_commands
from space_dominoes.service import _bodies as bodies
from space_dominoes.service import _club_bodies as club_bodies
from space_dominoes.service import _club_handlers as club
from space_dominoes.service import _study_handlers as study
from space_dominoes.service import _table_handlers as table
from space_dominoes.service import _tournament_handlers as tournament
from space_dominoes.service._call import Call
from space_dominoes.service._table_handlers import command
from space_dominoes.service.calls import JSON
from space_dominoes.tables import commands, seating
from space_dominoes.tournaments import commands as tournament_commands

TABLE = "/api/tables/{id}"
SOCKET = f"{TABLE}/live"
_TOURNAMENT = "/api/tournaments/{id}"
_CLUB = "/api/clubs/{id}"


@dataclass(frozen=True)
class Route:
    method: Literal["GET", "POST"]
    path: str
    handle: Callable[[Call], Awaitable[object]]
    takes: type | None = None
    """A POST's body, with `bytes` for a file as it is; or a GET's parameters."""
    _: KW_ONLY
    token: Literal["none", "optional", "seat", "tournament", "member"] = "none"
    """Whose token the route takes. A seat's is checked before the handler is called."""
    automatic: bool = False
    """A page calls it by itself, so it is no sign of a person's attention."""
    rate: str | None = None
    status: int = 200
    media_type: str = JSON

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", self.path))


def _seated(
    name: str, handle: Callable[[Call], Awaitable[object]], body: type | None = None, rate: str | None = None
) -> Route:
    return Route("POST", f"{TABLE}/{name}", handle, body, token="seat", rate=rate)


def _entered(name: str, handle: Callable[[Call], Awaitable[object]], body: type | None = None) -> Route:
    return Route("POST", f"{_TOURNAMENT}/{name}", handle, body, token="tournament", rate="entrants")


def _in_club(name: str, handle: Callable[[Call], Awaitable[object]], body: type | None = None) -> Route:
    return Route("POST", f"{_CLUB}/{name}", handle, body, token="member", rate="seating")


ROUTES = (
    _seated("moves", command(commands.play), bodies.Play),
    _seated("turn", command(commands.play_turn), bodies.Turn),
    _seated("next", command(partial(commands.be_ready, rematch=False), heirs=True), bodies.Ready),
    _seated("rematch", command(partial(commands.be_ready, rematch=True), heirs=True), bodies.Ready),
    Route(
        "POST",
        f"{TABLE}/contribute",
        command(commands.contribute, heirs=True),
        bodies.Contribute,
        token="seat",
        automatic=True,
        rate="seating",
    ),
    _seated("undo", command(commands.take_back), bodies.AtVersion, "seating"),
    _seated("end", command(commands.end)),
    _seated("return", command(commands.come_back)),
    _seated("seats", command(seating.reseat), bodies.Seating, "seating"),
    _seated("settings", table.change_terms, bodies.NewTerms, "seating"),
    _seated("start", command(seating.start), bodies.Start, "seating"),
    _seated("leave", command(seating.leave), None, "seating"),
    _seated("decline", command(commands.decline)),
    _seated("resign", command(commands.resign)),
    _seated("claim-match", command(commands.claim_match)),
    _seated("stand-in", command(seating.stand_in), bodies.StandIn),
    _seated("codes", table.issue_code, bodies.ForSeat, "seating"),
    _seated("reactions", table.react, bodies.React),
    Route("GET", TABLE, table.view, token="optional"),
    Route("POST", "/api/tables", table.create, bodies.NewTable, rate="tables", status=201),
    Route("POST", f"{TABLE}/join", table.join, bodies.Newcomer, rate="seating"),
    Route("POST", f"{TABLE}/claim", table.claim, bodies.Claim, rate="claims"),
    Route("GET", f"{TABLE}/hint", table.hint, token="seat", rate="study"),
    Route("GET", f"{TABLE}/rounds/{{round}}", table.finished_round, bodies.WhichRound, rate="records"),
    Route("GET", f"{TABLE}/record", table.record, bodies.WhichMatch, rate="records", media_type="text/plain"),
    Route("POST", "/api/tournaments", tournament.create, bodies.NewTournament, rate="tables", status=201),
    Route("GET", _TOURNAMENT, tournament.view, bodies.Detail, token="optional"),
    Route("POST", f"{_TOURNAMENT}/join", tournament.join, bodies.Newcomer, rate="seating"),
    Route("POST", f"{_TOURNAMENT}/claim", tournament.claim, bodies.Claim, rate="claims"),
    _entered("ready", tournament.ready, bodies.EntrantReady),
    _entered("leave", tournament.command(tournament_commands.leave)),
    _entered("start", tournament.start),
    _entered("close", tournament.command(tournament_commands.close), bodies.ForStage),
    _entered("finish", tournament.command(tournament_commands.finish)),
    _entered("codes", tournament.issue_code, bodies.ForEntrant),
    _entered("remove", tournament.command(tournament_commands.remove), bodies.ForEntrant),
    Route(
        "GET",
        f"{_TOURNAMENT}/stages/{{stage}}/deals/{{deal}}",
        tournament.deal,
        bodies.WhichDeal,
        rate="study",
    ),
    Route(
        "GET",
        f"{_TOURNAMENT}/standings",
        tournament.spreadsheet,
        bodies.Dialect,
        rate="records",
        media_type="text/csv",
    ),
    Route("GET", f"{_TOURNAMENT}/records", tournament.records, rate="records", media_type="application/zip"),
    Route("POST", "/api/clubs", club.create, club_bodies.NewClub, rate="tables", status=201),
    Route("GET", _CLUB, club.view, club_bodies.ClubDetail, token="optional"),
    Route("POST", f"{_CLUB}/join", club.join, club_bodies.NewMember, rate="seating"),
    Route("POST", f"{_CLUB}/claim", club.claim, bodies.Claim, rate="claims"),
    Route(
        "POST",
        f"{_CLUB}/tables",
        club.challenge,
        club_bodies.Challenge,
        token="member",
        rate="tables",
        status=201,
    ),
    Route(
        "POST",
        f"{_CLUB}/tournaments",
        club.open_tournament,
        club_bodies.ClubPlan,
        token="member",
        rate="tables",
        status=201,
    ),
    Route("GET", f"{_CLUB}/members/{{member}}", club.member, club_bodies.ForMember, token="member"),
    Route("GET", f"{_CLUB}/push", club.push_key, token="member", rate="seating"),
    _in_club("push", club.subscribe, club_bodies.Notices),
    _in_club("tables/{table}/join", club.take_open_seat),
    _in_club("daily", club.enter_daily, club_bodies.DailyTry),
    _in_club("codes", club.issue_code, club_bodies.ForMember),
    _in_club("only-this-device", club.command(club_commands.drop_other_devices)),
    _in_club("leave", club.command(club_commands.leave)),
    _in_club("title", club.command(club_commands.retitle), club_bodies.Title),
    _in_club("link", club.command(club_commands.change_link)),
    _in_club("role", club.command(club_commands.set_role), club_bodies.Role),
    _in_club("remove", club.command(club_commands.remove), club_bodies.ForMember),
    Route("GET", "/api/levels", study.levels),
    Route("POST", "/api/_page/replay", study.replay, bytes, rate="study"),
    Route("GET", "/api/_page/rounds/{code}", study.steps, rate="study"),
    Route("GET", "/api/_page/rounds/{code}/review", study.review, rate="study"),
    Route("GET", "/api/_page/puzzles", study.puzzles, bodies.WhichDay, rate="study"),
    Route("POST", "/api/_page/puzzles/{id}", study.attempt, bodies.Attempt, rate="study"),
    Route("GET", "/api/_page/daily", study.daily, bodies.WhichDay, rate="study"),
)

COMMANDS = {
    route.path.removeprefix(f"{TABLE}/"): route
    for route in ROUTES
    if (route.method, route.token) == ("POST", "seat")
}
"""The routes that can be called on a table's socket too, by name."""
