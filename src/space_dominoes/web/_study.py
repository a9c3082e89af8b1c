"""The routes of the study pages. `docs/coach.md` describes them."""

import asyncio
import datetime
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request
from fastapi.responses import JSONResponse

from space_dominoes.rules._record import MAX_BYTES
from space_dominoes.tables._errors import TableError
from space_dominoes.web._context import Throttle
from space_dominoes.web._study_rounds import Json, puzzle_attempt, puzzle_list, record_summary, round_steps

router = APIRouter(prefix="/api", tags=["study"])

# One thread for all who study: however many they are, live tables keep their share of the processor.
_reader = ThreadPoolExecutor(1, "study")


async def _answer(work: Callable[..., Json], *arguments: Any) -> JSONResponse:
    return await asyncio.wrap_future(_reader.submit(lambda: JSONResponse(work(*arguments))))


@router.post("/replay")
async def replay(request: Request, throttle: Throttle) -> JSONResponse:
    """The rounds of the record whose bytes are the body."""
    throttle("study")
    if len(text := await request.body()) > MAX_BYTES:
        raise TableError("too_large")
    return await _answer(record_summary, text)


@router.get("/rounds/{code}")
async def steps(code: str) -> JSONResponse:
    """Every step of a round."""
    return await _answer(round_steps, code)


@router.get("/puzzles")
async def puzzles(date: datetime.date | None = None) -> JSONResponse:
    """The puzzles, and that of the day."""
    return await _answer(puzzle_list, date or datetime.date.today())


@router.post("/puzzles/{id}")
async def attempt(id: str, moves: Annotated[list[str], Body(embed=True, max_length=100)]) -> JSONResponse:
    """A puzzle after the player's moves so far."""
    return await _answer(puzzle_attempt, id, moves)
