"""The routes of the study pages. `docs/programmers/coach.md` describes them."""

import asyncio
import datetime
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, FastAPI, Request
from fastapi.responses import FileResponse, JSONResponse

from space_dominoes.coach.shipped import GUIDE
from space_dominoes.records.code import round_from_code
from space_dominoes.server._context import Token, hall_of, throttle
from space_dominoes.server._study_coach import Coach, Desk
from space_dominoes.server._study_rounds import Json, puzzle_attempt, puzzle_list, record_summary, round_steps


@asynccontextmanager
async def _with_coach(app: FastAPI) -> AsyncIterator[None]:
    with closing(Coach()) as app.state.coach:
        yield


async def _count_request(request: Request) -> None:
    throttle(request, "study")


router = APIRouter(
    prefix="/api", tags=["study"], lifespan=_with_coach, dependencies=[Depends(_count_request)]
)


def _coach(request: Request) -> Coach:
    coach: Coach = request.app.state.coach
    return coach


async def _answer(desk: Desk, work: Callable[..., Json], *arguments: Any) -> JSONResponse:
    return await asyncio.wrap_future(desk.submit(lambda: JSONResponse(work(*arguments))))


@router.post("/_page/replay")
async def replay(request: Request) -> JSONResponse:
    """The rounds of the record whose bytes are the body."""
    return await _answer(_coach(request).records, record_summary, await request.body())


@router.get("/_page/rounds/{code}")
async def steps(request: Request, code: str) -> JSONResponse:
    """Every step of a round."""
    return await _answer(_coach(request).pages, round_steps, code)


@router.get("/_page/rounds/{code}/review", responses={202: {"description": "Not yet: `done` of `total`"}})
async def review(code: str, request: Request) -> JSONResponse:
    """The coach's review of a finished round."""
    coach = _coach(request)
    job = coach.job(await asyncio.wrap_future(coach.pages.submit(lambda: round_from_code(code))))
    return JSONResponse(job.review.result()) if job.review.done() else JSONResponse(job.progress, 202)


@router.get("/tables/{id}/hint")
async def hint(id: str, request: Request, token: Token) -> JSONResponse:
    """The best turn for the caller's seat, at a table where no other person plays."""
    hall = hall_of(request)
    # Read before the view: if the table changes meanwhile, the hint is marked as stale, never as fresh.
    version = (await hall.look(id, token)).moment().table.version
    found = await asyncio.wrap_future(_coach(request).hint(await hall.hint_view(id, token)))
    return JSONResponse({"version": version} | found)


@router.get("/_page/puzzles")
async def puzzles(request: Request, date: datetime.date | None = None) -> JSONResponse:
    """The puzzles, and that of the day."""
    return await _answer(_coach(request).pages, puzzle_list, date or datetime.date.today())


@router.post("/_page/puzzles/{id}")
async def attempt(
    request: Request, id: str, moves: Annotated[list[str], Body(embed=True, max_length=100)]
) -> JSONResponse:
    """A puzzle after the player's moves so far."""
    return await _answer(_coach(request).pages, puzzle_attempt, id, moves)


@router.get("/_page/guide", response_class=JSONResponse)
async def guide() -> FileResponse:
    """The measurements behind the strategy guide."""
    return FileResponse(GUIDE)
