"""Who is at their table. A device is present while it has a socket or keeps making requests."""

import time

AWAY_AFTER = 6.0


class Presence:
    """When each device was last seen, by this process or another."""

    def __init__(self) -> None:
        self._seen: dict[str, float] = {}
        self._unreported: set[str] = set()
        self._started = time.monotonic()
        self.since = time.time()

    def see(self, device: str | None) -> None:
        if device is not None:
            self.hear_of(device)
            self._unreported.add(device)

    def hear_of(self, device: str) -> None:
        """Note a device that another process has seen."""
        self._seen[device] = time.monotonic()

    def is_away(self, device: str) -> bool:
        # After a start, everybody gets the usual time to reconnect.
        return time.monotonic() - self._seen.get(device, self._started) > AWAY_AFTER

    def report(self) -> set[str]:
        """The devices seen here since the last report. Those that are away are forgotten."""
        horizon = time.monotonic() - AWAY_AFTER
        self._seen = {device: at for device, at in self._seen.items() if at >= horizon}
        seen, self._unreported = self._unreported, set()
        return seen
