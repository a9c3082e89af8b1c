"""JSON as it comes in and goes out, errors included."""

import json
import re
from itertools import accumulate
from typing import Any, TypeVar

import msgspec

from space_dominoes import RecordError, SpaceDominoesError
from space_dominoes.tables.errors import RefusalError

T = TypeVar("T")

NESTING = 16
STATUS = {
    code: status
    for status, codes in {
        400: "bad_json bad_host",
        401: "bad_token not_a_member",
        403: "not_your_turn not_host no_hint wrong_code bad_origin not_this_computer "
        "not_organiser not_released tournament_table password_needed wrong_password "
        "not_founder link_changed club_table not_a_club_table",
        404: "no_such_table no_such_round no_such_tournament no_such_entrant no_such_club no_such_member "
        "not_found",
        405: "wrong_method",
        408: "too_slow",
        409: "stale_version table_full match_over match_not_over not_in_lobby "
        "cannot_undo cannot_end seat_in_use too_few_players wait_for_deal no_network "
        "name_taken tournament_full stage_in_play no_more_stages tournament_over "
        "member_exists club_full too_many_games too_many_devices last_founder not_overdue challenge_gone",
        413: "too_large",
        422: "bad_request bad_name bad_seats bad_level too_deep not_a_player host_must_stay "
        "setup_is_private not_one_turn "
        "bad_face bad_members clock_needs_live unknown_push_service not_today not_the_daily_deal",
        429: "rate_limited",
        500: "server_fault damaged_table damaged_tournament damaged_club",
        503: "try_again disk_full database_gone busy coach_busy",
    }.items()
    for code in codes.split()
}
_BAD_INPUT = 422

_NOT_A_BRACKET = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)
_FAULT = re.compile(r"(?P<cause>(?:.*field `(?P<missing>\w+)`)?.*?)(?: - at `\$(?P<place>.*)`)?", re.DOTALL)

encode = msgspec.json.Encoder(enc_hook=str).encode
"""Cards and moves are subclasses of `str`, which msgspec hands to the hook."""


def parse(text: bytes) -> object:
    check_nesting(text)
    try:
        return json.loads(text)  # unlike msgspec, it takes a byte order mark and UTF-16, as PowerShell sends
    except (ValueError, RecursionError):
        raise RefusalError("bad_json") from None


def check_nesting(text: bytes) -> None:
    """Refuse deep JSON before a parser recurses into it."""
    if text.count(b"[") + text.count(b"{") <= NESTING:
        return
    depths = accumulate(1 if bracket in b"[{" else -1 for bracket in _NOT_A_BRACKET.sub(b"", text))
    if any(depth > NESTING for depth in depths):
        raise RefusalError("too_deep", limit=NESTING)


def checked(value: object, kind: type[T], *, strict: bool = True) -> T:
    """Unknown fields are ignored; known ones must have the right type."""
    try:
        return msgspec.convert(value, kind, strict=strict)
    except (msgspec.ValidationError, UnicodeError) as error:
        fault = _FAULT.fullmatch(str(error))
        assert fault is not None
        field = ".".join(re.findall(r"\w+", f"{fault['place'] or ''} {fault['missing'] or ''}"))
        raise RefusalError("bad_request", field=field or "body", cause=fault["cause"][:200]) from None


def status_of(error: SpaceDominoesError) -> int:
    return STATUS.get(error.code, 503) if isinstance(error, RefusalError) else _BAD_INPUT


def described(error: SpaceDominoesError) -> dict[str, Any]:
    """Every error has this one shape."""
    params = error.params | ({"line": error.line} if isinstance(error, RecordError) else {})
    return {"code": error.code, "params": params, "message": str(error)}


def as_ascii(value: object) -> str:
    """For errors: a message may quote input that has no UTF-8 form."""
    return json.dumps(value, default=str)
