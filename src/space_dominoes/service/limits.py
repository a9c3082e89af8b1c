"""The limits on what one client may ask. `docs/hosts/hosting.md` lists them."""

import math
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from space_dominoes.service.host import Clock
from space_dominoes.tables.errors import RefusalError

BODY_BYTES = 16 * 1024
WAIT_SECONDS = 10.0  # for a request's body, and for a socket's first frame
SOCKETS_A_CLIENT = 500
_CLIENTS_REMEMBERED = 100_000


class Rate(NamedTuple):
    at_once: int
    a_second: float


RATES = {
    "tables": Rate(300, 1),
    "seating": Rate(600, 10),
    "entrants": Rate(1200, 20),  # a whole club is behind one address
    "claims": Rate(60, 0.5),
    "records": Rate(600, 10),
    "links": Rate(120, 2),
    "study": Rate(1000, 20),
    "reactions": Rate(5, 0.5),  # for each seat
    "frames": Rate(30, 3),  # for each socket, commands aside
}


class Limiter:
    """A token bucket for each client and kind of request, and a count of each client's sockets."""

    def __init__(self, clock: Clock, *, enabled: bool) -> None:
        self._clock = clock
        self._enabled = enabled
        self._full_at: OrderedDict[tuple[str, str], float] = OrderedDict()
        self._sockets: Counter[str] = Counter()

    def spend(self, kind: str, client: str) -> None:
        if not self._enabled:
            return
        rate, now, key = RATES[kind], self._clock.monotonic(), (kind, client)
        full_at = max(self._full_at.get(key, now), now) + 1 / rate.a_second
        wait = full_at - now - rate.at_once / rate.a_second
        if wait > 1e-6:
            raise RefusalError("rate_limited", seconds=math.ceil(wait))
        self._full_at[key] = full_at
        self._full_at.move_to_end(key)
        if len(self._full_at) > _CLIENTS_REMEMBERED:
            self._full_at.popitem(last=False)

    @contextmanager
    def socket(self, client: str) -> Iterator[None]:
        if self._enabled and self._sockets[client] >= SOCKETS_A_CLIENT:
            raise RefusalError("rate_limited", seconds=int(WAIT_SECONDS))
        self._sockets[client] += 1
        try:
            yield
        finally:
            self._sockets[client] -= 1
            if not self._sockets[client]:
                del self._sockets[client]
