"""What to say when a library is not installed: an extra, or a dependency that `--no-deps` left out."""

from collections.abc import Iterator
from contextlib import contextmanager

from space_dominoes.rules.errors import SpaceDominoesError


class MissingPackageError(SpaceDominoesError, ImportError):
    """A command prints it as one line; a program can catch it as the `ImportError` that it is."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Put around the imports that `extra` provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingPackageError("missing_extra", module=error.name, extra=extra) from None


@contextmanager
def needs_dependencies() -> Iterator[None]:
    """Put around the imports by which a program first goes beyond the standard library."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingPackageError("missing_dependency", module=error.name) from None
