"""A bot's side of the line protocol: a JSON request a line in, a JSON answer a line out."""

import json
from collections.abc import Iterator
from typing import BinaryIO

from space_dominoes.bots import Bot
from space_dominoes.rules.errors import SpaceDominoesError
from space_dominoes.rules.round import View

MAX_REQUEST_BYTES = 65_536


def answers(bot: Bot, requests: BinaryIO) -> Iterator[str]:
    """One answer for each line that is not blank, until the input ends."""
    while line := requests.readline(MAX_REQUEST_BYTES + 1):
        too_large = len(line) > MAX_REQUEST_BYTES
        rest = line
        while too_large and rest and not rest.endswith(b"\n"):
            rest = requests.readline(MAX_REQUEST_BYTES)
        if too_large or line.strip():
            yield json.dumps(_answer(bot, line))


def _answer(bot: Bot, line: bytes) -> dict[str, str]:
    try:
        return {"move": str(bot.choose(View.from_request(_parse(line))))}
    except SpaceDominoesError as error:
        return {"error": str(error)}


def _parse(line: bytes) -> object:
    if len(line) > MAX_REQUEST_BYTES:
        raise SpaceDominoesError("request_too_large", limit=MAX_REQUEST_BYTES)
    try:
        return json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise SpaceDominoesError("request_not_json", cause=error) from None
