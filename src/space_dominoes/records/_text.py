"""From a file's bytes to its text."""

from space_dominoes.rules.errors import SpaceDominoesError
from space_dominoes.rules.missing import MissingPackageError

MAX_BYTES = 8_000_000
"""The longest match takes under 2 MB, and four times that as UTF-32."""

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252"]
_JUDGED_BYTES = 16
"""All must decode, but only so many are judged by their looks: a name like "Ana™" looks better misread."""


def text_of(data: bytes) -> str:
    """Bytes saved as UTF-8, UTF-16, UTF-32 or Windows-1252, as text with no byte order mark."""
    try:
        from charset_normalizer import from_bytes
    except ModuleNotFoundError as missing:  # an install with no dependencies still reads what it writes
        try:
            return data.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise MissingPackageError("missing_dependency", module=missing.name) from None
    readings = from_bytes(
        data,
        steps=1,
        chunk_size=_JUDGED_BYTES,
        threshold=1.0,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    )
    if (reading := readings.best()) is None:
        raise SpaceDominoesError("not_text")
    return str(reading)
