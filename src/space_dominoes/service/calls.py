"""A request as a host passes it in, and the answer that it gets back."""

from collections.abc import Mapping
from typing import NamedTuple

from space_dominoes import SpaceDominoesError
from space_dominoes.service.wire import as_ascii, described, status_of

JSON = "application/json"


class Request(NamedTuple):
    method: str
    target: str
    """The path and its query: `/api/tables/ID/record?match=2`."""
    body: bytes = b""
    token: str | None = None
    client: str = ""
    """Whom the limits count it against."""


class Answer(NamedTuple):
    body: bytes
    status: int = 200
    headers: Mapping[str, str] = {"content-type": JSON}

    @staticmethod
    def download(body: bytes, media_type: str, name: str) -> "Answer":
        return Answer(
            body, 200, {"content-type": media_type, "content-disposition": f'attachment; filename="{name}"'}
        )


def refusal(error: SpaceDominoesError) -> Answer:
    status, headers = status_of(error), {"content-type": JSON}
    if status == 401:
        headers["www-authenticate"] = "Bearer"
    if status in (429, 503):
        headers["retry-after"] = str(error.params.get("seconds", 1))
    return Answer(as_ascii(described(error)).encode(), status, headers)
