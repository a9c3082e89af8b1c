"""What to say when an optional library is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager

from space_dominoes import SpaceDominoesError


class MissingExtraError(SpaceDominoesError, ImportError):
    """A command prints it as one line; a program can catch it as the `ImportError` that it is."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Put around the imports that `extra` provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError("missing_extra", module=error.name, extra=extra) from None
