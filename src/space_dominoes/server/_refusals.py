"""Every error, in the one shape: `{"code", "params", "message"}`."""

import json

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from space_dominoes import RecordError, SpaceDominoesError
from space_dominoes.tables._errors import TableError

_BAD_INPUT = 422
_FRAMEWORK_CODES = {404: "not_found", 405: "wrong_method"}


def error_text(error: SpaceDominoesError) -> str:
    params = error.params | ({"line": error.line} if isinstance(error, RecordError) else {})
    # Escaped to ASCII: a message may quote input that has no UTF-8 form.
    return json.dumps({"code": error.code, "params": params, "message": str(error)}, default=str)


def status_of(error: SpaceDominoesError) -> int:
    return error.status if isinstance(error, TableError) else _BAD_INPUT


def refusal(error: SpaceDominoesError) -> Response:
    answer = Response(error_text(error), status_of(error), media_type="application/json")
    if answer.status_code == 401:
        answer.headers["WWW-Authenticate"] = "Bearer"
    if answer.status_code in (429, 503):
        answer.headers["Retry-After"] = str(error.params.get("seconds", 1))
    return answer


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(SpaceDominoesError)
    async def refused(_request: Request, error: SpaceDominoesError) -> Response:
        return refusal(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        if first["type"] == "json_invalid" or isinstance(first.get("input"), bytes):
            return refusal(TableError("bad_json"))
        field = ".".join(map(str, first["loc"][1:] or first["loc"]))[:80]
        return refusal(TableError("bad_request", field=field, cause=first["msg"]))

    @app.exception_handler(HTTPException)
    async def unrouted(_request: Request, error: HTTPException) -> Response:
        answer = refusal(TableError(_FRAMEWORK_CODES.get(error.status_code, "bad_json")))
        answer.headers.update(error.headers or {})
        return answer
