"""From a file's bytes to its text."""

from space_dominoes.rules.errors import SpaceDominoesError

MAX_BYTES = 8_000_000
"""The longest match takes under 2 MB, and four times that as UTF-32."""

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252"]


def text_of(data: bytes) -> str:
    """Bytes saved as UTF-8, UTF-16, UTF-32 or Windows-1252, as text with no byte order mark."""
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    if (best := readings.best()) is None:
        raise SpaceDominoesError("not_text")
    # The library goes by looks, and a rare letter looks worse in the UTF-8 that we write than misread.
    utf_8 = [reading for reading in readings if reading.encoding == "utf_8"]
    return str(utf_8[0] if utf_8 and best.encoding == "cp1252" else best)
