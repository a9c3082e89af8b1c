"""What the service tells its operator: the name of an occurrence, and fields. The host writes them out."""

import logging

LOGGER = logging.getLogger("space_dominoes")


def debug(occurrence: str, **fields: object) -> None:
    LOGGER.debug(occurrence, extra={"fields": fields})


def info(occurrence: str, **fields: object) -> None:
    LOGGER.info(occurrence, extra={"fields": fields})


def warning(occurrence: str, **fields: object) -> None:
    LOGGER.warning(occurrence, extra={"fields": fields})


def exception(occurrence: str, **fields: object) -> None:
    LOGGER.exception(occurrence, extra={"fields": fields})
