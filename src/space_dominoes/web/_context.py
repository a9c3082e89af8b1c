"""What a route can ask FastAPI for. They are all async, or FastAPI would run each on a thread."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection, Request

from space_dominoes.tables import _hall
from space_dominoes.web._limits import client_of


def hall_of(connection: HTTPConnection) -> _hall.Hall:
    hall: _hall.Hall = connection.app.state.hall
    return hall


def client(connection: HTTPConnection) -> str:
    return client_of(connection.client.host if connection.client else "")


def throttle(connection: HTTPConnection, kind: str) -> None:
    """Count a request against its address's limit for that kind."""
    connection.app.state.limiter.spend(kind, client(connection))


class _Bearer(HTTPBearer):
    async def __call__(self, request: Request) -> str | None:  # type: ignore[override]
        """A malformed header is a wrong token, not a spectator."""
        header = request.headers.get("authorization")
        if header is None:
            return None
        scheme, _, token = header.partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""


async def _hall_of(request: Request) -> _hall.Hall:
    return hall_of(request)


async def _throttle(request: Request) -> Callable[[str], None]:
    return lambda kind: throttle(request, kind)


Hall = Annotated[_hall.Hall, Depends(_hall_of)]
Token = Annotated[str | None, Depends(_Bearer(scheme_name="SeatToken"))]
Throttle = Annotated[Callable[[str], None], Depends(_throttle)]
