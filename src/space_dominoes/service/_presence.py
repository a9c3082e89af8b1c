"""The signs of devices and of people, which `tables/moment.py` tells apart, and the last outage."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from space_dominoes.service.host import Clock
from space_dominoes.tables.moment import AWAY_SECONDS, GONE_SECONDS, PATIENCE_SECONDS


class Presence:
    """A device is present while it has a socket or keeps making requests, here or at another service."""

    def __init__(self, clock: Clock) -> None:
        self.serving_since = clock.now()
        self.in_outage = False
        self._clock = clock
        self._started = clock.monotonic()
        self._seen: dict[str, float] = {}
        self._attended: dict[str, float] = {}
        self._sockets: Counter[tuple[str, str]] = Counter()
        self._unreported: set[tuple[str, str, str]] = set()

    def absence(self, table_id: str, device: str | None) -> float:
        if device is None or (table_id, device) in self._sockets:
            return 0.0
        # After a start, everybody gets the usual time to reconnect. Only an open socket counts as 0.
        return max(self._clock.monotonic() - self._seen.get(device, self._started), 1e-9)

    def see(self, table_id: str, device: str) -> bool:
        """Note a sign of life, and say whether the device was away."""
        self._unreported.add(("present", table_id, device))
        return self.hear_of(table_id, device)

    def hear_of(self, table_id: str, device: str) -> bool:
        """The same, for a sign that another service has seen."""
        was_away = self.absence(table_id, device) > AWAY_SECONDS
        self._seen[device] = self._clock.monotonic()
        return was_away

    def idleness(self, device: str | None) -> float:
        if device is None:
            return 0.0
        return max(self._clock.monotonic() - self._attended.get(device, self._started), 1e-9)

    def attend(self, table_id: str, device: str) -> bool:
        """Note that a person has done something, and say whether they had long been idle."""
        self._unreported.add(("attentive", table_id, device))
        return self.hear_of_attention(device)

    def hear_of_attention(self, device: str) -> bool:
        """The same, for what another service has seen."""
        was_idle = self.idleness(device) >= PATIENCE_SECONDS
        self._attended[device] = self._clock.monotonic()
        return was_idle

    @contextmanager
    def connected(self, table_id: str, device: str) -> Iterator[None]:
        self._sockets[table_id, device] += 1
        try:
            yield
        finally:
            self.see(table_id, device)
            self._sockets[table_id, device] -= 1
            if not self._sockets[table_id, device]:
                del self._sockets[table_id, device]

    def report(self) -> set[tuple[str, str, str]]:
        """News for the other services: who has been present or attentive here since the last report."""
        seen, self._unreported = self._unreported, set()
        return seen.union(("present", *each) for each in self._sockets)

    def forget_the_gone(self) -> None:
        horizon = self._clock.monotonic() - GONE_SECONDS
        self._seen = {device: at for device, at in self._seen.items() if at >= horizon}
        self._attended = {device: at for device, at in self._attended.items() if at >= horizon}

    def excuse(self) -> None:
        """The service has just failed its players, so all that they owed begins again."""
        self.serving_since, self.in_outage = self._clock.now(), True
