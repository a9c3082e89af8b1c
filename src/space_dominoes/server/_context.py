"""What a route can ask FastAPI for. They are all async, or FastAPI would run each on a thread."""

from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection, Request

from space_dominoes.server._limits import client_of
from space_dominoes.tables._hall import Hall


def hall_of(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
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


class _SeatedBearer(_Bearer):
    async def __call__(self, request: Request) -> str:  # type: ignore[override]
        """Refuse a stranger here, before FastAPI can find fault with the body's fields."""
        token = await super().__call__(request) or ""
        hall, table_id = hall_of(request), request.path_params["id"]
        if (await hall.find(table_id)).table.seat_of(token) is None:
            await hall.look(table_id, token)  # another process may have given it a seat just now
        return token


OptionalToken = Annotated[str | None, Depends(_Bearer(scheme_name="SeatToken"))]
Token = Annotated[str, Depends(_SeatedBearer(scheme_name="SeatToken"))]
