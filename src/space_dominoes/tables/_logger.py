"""A log line is the name of an event, and fields. `server/_logs.py` decides how they are written."""

import logging

LOGGER = logging.getLogger("space_dominoes")


def debug(event: str, **fields: object) -> None:
    LOGGER.debug(event, extra={"fields": fields})


def info(event: str, **fields: object) -> None:
    LOGGER.info(event, extra={"fields": fields})


def warning(event: str, **fields: object) -> None:
    LOGGER.warning(event, extra={"fields": fields})


def exception(event: str, **fields: object) -> None:
    LOGGER.exception(event, extra={"fields": fields})
