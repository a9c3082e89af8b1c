"""A match as text, and a round as a link's code. Private."""

from space_dominoes.records._contents import Origin
from space_dominoes.records._record import Record, bot_levels, origins_of
from space_dominoes.records._text import MAX_BYTES, text_of

__all__ = ["MAX_BYTES", "Origin", "Record", "bot_levels", "origins_of", "text_of"]
