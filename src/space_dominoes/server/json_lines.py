"""Diagnostics as a JSON object a line, on standard error."""

import json
import logging
import sys
from datetime import UTC, datetime

from space_dominoes.service.diagnostics import LOGGER


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)  # all ASCII, so nothing in it can act on a terminal


def write_diagnostics(level: str | None) -> None:
    """With no level given, a terminal shows only warnings, so that a family's window stays quiet."""
    LOGGER.setLevel((level or ("warning" if sys.stderr.isatty() else "info")).upper())
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    # Other libraries stay at warnings: below that they log paths and frames, with ids and tokens in them.
    logging.basicConfig(handlers=[handler], level=max(LOGGER.level, logging.WARNING), force=True)
    logging.captureWarnings(capture=True)
