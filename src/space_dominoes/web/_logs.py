"""Logs: a JSON object a line on standard error, or plain lines on a terminal."""

import logging
import sys

import structlog
from structlog.typing import Processor


def configure_logs(level: str | None) -> None:
    """With no level given, a terminal shows only warnings, so that a family's window stays quiet."""
    terminal = sys.stderr.isatty()
    threshold = logging.getLevelNamesMapping()[(level or ("warning" if terminal else "info")).upper()]
    stamps: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,  # a plain traceback: local variables could hold a deck
    ]
    render: Processor = (
        structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback)
        if terminal
        else structlog.processors.JSONRenderer()
    )
    structlog.configure(
        processors=[*stamps, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        wrapper_class=structlog.make_filtering_bound_logger(threshold),
        logger_factory=lambda *_: logging.getLogger("space_dominoes"),
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processor=render, foreign_pre_chain=stamps))
    # Other libraries stay at warnings: below that they log paths and frames, with ids and tokens in them.
    logging.basicConfig(handlers=[handler], level=max(threshold, logging.WARNING), force=True)
    logging.getLogger("space_dominoes").setLevel(threshold)
