"""What `/metrics` reports about this process."""

from prometheus_client import Counter, Gauge, Histogram

_PREFIX = "space_dominoes_"

TABLES_CREATED = Counter(_PREFIX + "tables_created", "Tables created")
MOVES = Counter(_PREFIX + "moves", "Moves stored")
BOT_FAILURES = Counter(_PREFIX + "bot_failures", "Moves on which a built-in bot failed and was replaced")
DATABASE_FAILURES = Counter(_PREFIX + "database_failures", "Reads and writes that the database failed")
LIVE_TABLES = Gauge(_PREFIX + "live_tables", "Tables in memory")
SOCKETS = Gauge(_PREFIX + "sockets", "Open sockets")
COMMIT_SECONDS = Histogram(_PREFIX + "commit_seconds", "Time to store one batch of events")
REQUEST_SECONDS = Histogram(_PREFIX + "request_seconds", "Time to answer a request", ["route", "status"])
