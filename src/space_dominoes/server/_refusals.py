"""FastAPI's own errors, in the service's shape."""

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from space_dominoes import SpaceDominoesError
from space_dominoes.service.calls import refusal
from space_dominoes.tables.errors import RefusalError

_FRAMEWORK_CODES = {404: "not_found", 405: "wrong_method"}


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(SpaceDominoesError)
    async def refused(_request: Request, error: SpaceDominoesError) -> Response:
        return Response(*refusal(error))

    @app.exception_handler(RequestValidationError)
    async def invalid(_request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        if first["type"] == "json_invalid" or isinstance(first.get("input"), bytes):
            return Response(*refusal(RefusalError("bad_json")))
        field = ".".join(map(str, first["loc"][1:] or first["loc"]))[:80]
        return Response(*refusal(RefusalError("bad_request", field=field, cause=first["msg"])))

    @app.exception_handler(HTTPException)
    async def unrouted(_request: Request, error: HTTPException) -> Response:
        answer = Response(*refusal(RefusalError(_FRAMEWORK_CODES.get(error.status_code, "bad_json"))))
        answer.headers.update(error.headers or {})
        return answer
