"""What `/metrics` reports about this process."""

from collections.abc import Callable

from prometheus_client import Counter, Gauge, Histogram

from space_dominoes.service.host import Metrics
from space_dominoes.storage import Meter

_PREFIX = "space_dominoes_"

_COUNTERS = {
    "tables_created": Counter(_PREFIX + "tables_created", "Tables created"),
    "moves": Counter(_PREFIX + "moves", "Moves stored"),
    "bot_failures": Counter(
        _PREFIX + "bot_failures", "Turns on which a built-in bot failed and was replaced"
    ),
}
_GAUGES = {
    "live_tables": Gauge(_PREFIX + "live_tables", "Tables in memory"),
    "sockets": Gauge(_PREFIX + "sockets", "Open sockets"),
}
_DATABASE_FAILURES = Counter(_PREFIX + "database_failures", "Reads and writes that the database failed")
_COMMIT_SECONDS = Histogram(_PREFIX + "commit_seconds", "Time to store one batch of events")
REQUEST_SECONDS = Histogram(_PREFIX + "request_seconds", "Time to answer a request", ["route", "status"])


class Prometheus(Metrics, Meter):
    def count(self, name: str, amount: int = 1) -> None:
        _COUNTERS[name].inc(amount)

    def gauge(self, name: str, read: Callable[[], int]) -> None:
        _GAUGES[name].set_function(read)

    def committed(self, seconds: float) -> None:
        _COMMIT_SECONDS.observe(seconds)

    def failed(self) -> None:
        _DATABASE_FAILURES.inc()
