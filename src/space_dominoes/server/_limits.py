"""The limits on what one client may ask. `docs/hosts/hosting.md` lists them."""

import ipaddress
import json
import math
import re
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import Any, NamedTuple

from space_dominoes.tables._errors import TableError

BODY_BYTES = 16 * 1024
HEADER_BYTES = 32 * 1024
HEAD_SECONDS = 60.0
FRAME_BYTES = 1024
NESTING = 16
WAIT_SECONDS = 10.0  # for a request's body, and for a socket's first frame
SOCKETS_AN_ADDRESS = 500
_CLIENTS_REMEMBERED = 100_000


class Rate(NamedTuple):
    at_once: int
    a_second: float


RATES = {
    "tables": Rate(300, 1),
    "seating": Rate(600, 10),
    "claims": Rate(60, 0.5),
    "records": Rate(600, 10),
    "links": Rate(120, 2),
    "study": Rate(1000, 20),
    "reactions": Rate(5, 0.5),  # for each seat
    "frames": Rate(30, 3),  # for each socket
}


class Limiter:
    """A token bucket for each client and kind of request, and a count of each client's sockets."""

    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        self._full_at: OrderedDict[tuple[str, str], float] = OrderedDict()
        self._sockets: Counter[str] = Counter()

    def spend(self, kind: str, client: str) -> None:
        if not self._enabled:
            return
        rate, now, key = RATES[kind], time.monotonic(), (kind, client)
        full_at = max(self._full_at.get(key, now), now) + 1 / rate.a_second
        wait = full_at - now - rate.at_once / rate.a_second
        if wait > 1e-6:
            raise TableError("rate_limited", seconds=math.ceil(wait))
        self._full_at[key] = full_at
        self._full_at.move_to_end(key)
        if len(self._full_at) > _CLIENTS_REMEMBERED:
            self._full_at.popitem(last=False)

    @contextmanager
    def socket(self, client: str) -> Iterator[None]:
        if self._enabled and self._sockets[client] >= SOCKETS_AN_ADDRESS:
            raise TableError("rate_limited", seconds=int(WAIT_SECONDS))
        self._sockets[client] += 1
        try:
            yield
        finally:
            self._sockets[client] -= 1
            if not self._sockets[client]:
                del self._sockets[client]


def client_of(address: str) -> str:
    """Who an address counts as. One IPv6 household has a whole /64."""
    try:
        ip = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))


_NOT_A_BRACKET = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)


def check_nesting(text: bytes) -> None:
    """Refuse deep JSON before a parser recurses into it."""
    if text.count(b"[") + text.count(b"{") <= NESTING:
        return
    depths = accumulate(1 if bracket in b"[{" else -1 for bracket in _NOT_A_BRACKET.sub(b"", text))
    if any(depth > NESTING for depth in depths):
        raise TableError("too_deep", limit=NESTING)


def parse_frame(text: bytes) -> dict[str, Any]:
    check_nesting(text)
    try:
        frame = json.loads(text)
    except (ValueError, RecursionError):
        frame = None
    if not isinstance(frame, dict):
        raise TableError("bad_json")
    return frame
