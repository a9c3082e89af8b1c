"""`/api/tables`: each route reads its body, names a command, and answers with the caller's view."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic_core import to_json

from space_dominoes.server import _bodies as bodies
from space_dominoes.server._context import OptionalToken, Token, hall_of, throttle
from space_dominoes.server._view import round_fields, view_json
from space_dominoes.tables import _commands, _seating
from space_dominoes.tables._events import Settings, Setup
from space_dominoes.tables._hall import SeatCommand
from space_dominoes.tables._seat import MAX_NAME, clean_name, open_or_bot, player
from space_dominoes.tables._secrets import new_code, new_device, new_token

router = APIRouter(prefix="/api/tables")

_MOST = 10**6
MatchNumber = Annotated[int | None, Query(ge=1, le=_MOST)]


def _json(content: bytes) -> Response:
    return Response(content, media_type="application/json")


async def _act(request: Request, id: str, token: str, command: SeatCommand) -> Response:
    hall = hall_of(request)
    live = await hall.find(id)
    moment = await hall.act(live, token, command)
    return _json(view_json(live, moment, moment.table.seat_of(token)))


@router.post("/{id}/moves")
async def play(request: Request, id: str, token: Token, body: bodies.Play) -> Response:
    return await _act(request, id, token, partial(_commands.play, version=body.version, text=body.move))


@router.post("", status_code=201)
async def create(request: Request, body: bodies.NewTable) -> dict[str, Any]:
    throttle(request, "tables")
    mine = [number for number, seat in enumerate(body.seats) if seat == "me"]
    tokens, device = {number: new_token() for number in mine}, new_device()
    names = dict(zip(mine, _names(body, len(mine)), strict=True))
    seats = [
        player(names[n], tokens[n], device, program=body.bot) if n in mine else open_or_bot(seat)
        for n, seat in enumerate(body.seats)
    ]
    given = body.setup
    setup = Setup(tuple(given.deck), given.dealer, tuple(given.moves)) if given else None
    settings = Settings(body.lobby, body.target, body.rounds, body.hand_limit, body.turn_seconds, setup)
    answer = {"id": await hall_of(request).create(settings, seats), "seat": mine[0], "token": tokens[mine[0]]}
    return answer | ({"seats": mine, "tokens": list(tokens.values())} if len(mine) > 1 else {})


def _names(body: bodies.NewTable, count: int) -> list[str]:
    """A name for each of the device's seats. Those not given are the first, numbered."""
    given = body.names or [body.name]
    stem = clean_name(given[0])[: MAX_NAME - 2]
    return [given[n] if n < len(given) else f"{stem} {n + 1}" for n in range(count)]


@router.get("/{id}")
async def view(request: Request, id: str, token: OptionalToken) -> Response:
    live = await hall_of(request).look(id, token)
    moment = live.moment()
    return _json(view_json(live, moment, None if token is None else moment.seat(token)))


@router.post("/{id}/join")
async def join(request: Request, id: str, body: bodies.Newcomer) -> dict[str, Any]:
    throttle(request, "seating")
    token = new_token()
    command = partial(_seating.join, player=player(body.name, token, new_device(), program=body.bot))
    return {"seat": await hall_of(request).seat_newcomer(id, token, command), "token": token}


@router.post("/{id}/undo")
async def undo(request: Request, id: str, token: Token, body: bodies.AtVersion) -> Response:
    throttle(request, "seating")
    return await _act(request, id, token, partial(_commands.take_back, version=body.version))


@router.post("/{id}/next")
async def next_round(request: Request, id: str, token: Token, body: bodies.Ready) -> Response:
    return await _act(request, id, token, partial(_commands.be_ready, **body.model_dump(), rematch=False))


@router.post("/{id}/rematch")
async def rematch(request: Request, id: str, token: Token, body: bodies.Ready) -> Response:
    return await _act(request, id, token, partial(_commands.be_ready, **body.model_dump(), rematch=True))


@router.post("/{id}/seats")
async def reseat(request: Request, id: str, token: Token, body: bodies.Seating) -> Response:
    throttle(request, "seating")
    return await _act(request, id, token, partial(_seating.reseat, version=body.version, seats=body.seats))


@router.post("/{id}/start")
async def start(request: Request, id: str, token: Token, body: bodies.Start | None = None) -> Response:
    throttle(request, "seating")
    contribution = body.contribution if body else None
    return await _act(request, id, token, partial(_seating.start, contribution=contribution))


@router.post("/{id}/end")
async def end(request: Request, id: str, token: Token) -> Response:
    return await _act(request, id, token, _commands.end)


@router.post("/{id}/leave")
async def leave(request: Request, id: str, token: Token) -> Response:
    throttle(request, "seating")
    return await _act(request, id, token, _seating.leave)


@router.post("/{id}/stand-in")
async def stand_in(request: Request, id: str, token: Token, body: bodies.StandIn) -> Response:
    return await _act(request, id, token, partial(_seating.stand_in, absent=body.seat, level=body.level))


@router.post("/{id}/return")
async def come_back(request: Request, id: str, token: Token) -> Response:
    return await _act(request, id, token, _commands.come_back)


@router.post("/{id}/reactions")
async def react(request: Request, id: str, token: Token, body: bodies.React) -> Response:
    hall = hall_of(request)
    live = await hall.look(id, token)
    moment = live.moment()
    seat = moment.seat(token)
    request.app.state.limiter.spend("reactions", f"{id} {seat}")
    await hall.react(live, seat, body.reaction)
    return _json(view_json(live, moment, seat))


@router.post("/{id}/codes")
async def issue_code(request: Request, id: str, token: Token, body: bodies.ForSeat) -> dict[str, Any]:
    throttle(request, "seating")
    code = new_code()
    await _act(request, id, token, partial(_seating.issue_code, moving=body.seat, code=code))
    return {"code": code, "seconds": _seating.CODE_SECONDS}


@router.post("/{id}/claim")
async def claim(request: Request, id: str, body: bodies.Claim) -> dict[str, Any]:
    throttle(request, "claims")
    token = new_token()
    command = partial(_seating.claim, code=body.code, token=token)
    return {"seat": await hall_of(request).seat_newcomer(id, token, command), "token": token}


@router.get("/{id}/rounds/{round}")
async def finished_round(
    request: Request, id: str, round: Annotated[int, Path(ge=1, le=_MOST)], match: MatchNumber = None
) -> Response:
    throttle(request, "records")
    return _json(to_json(round_fields(await hall_of(request).finished_round(id, match, round), None)))


@router.get("/{id}/record", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
async def record(request: Request, id: str, match: MatchNumber = None) -> Response:
    throttle(request, "records")
    kept = await hall_of(request).record(id, match)
    download = {"Content-Disposition": f'attachment; filename="space-dominoes-{kept.date}.sdr"'}
    return Response(str(kept), media_type="text/plain", headers=download)
