"""The log of every table's events, in SQLite or PostgreSQL. Private."""

from space_dominoes.storage._sql_log import SqlLog
from space_dominoes.storage._store import Meter

__all__ = ["Meter", "SqlLog"]
