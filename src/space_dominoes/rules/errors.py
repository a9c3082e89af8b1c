"""What bad input raises: a code and params, which the catalogues put into words."""

import operator
import reprlib
from typing import Any


class SpaceDominoesError(ValueError):
    """Bad input. `code` names the cause for programs; `str(error)` says it in English."""

    def __init__(self, code: str, /, **params: object) -> None:
        super().__init__(code)
        self.code = code
        self.params = params

    def message(self, language: str = "en") -> str:
        from space_dominoes.words import say  # a program that makes no mistake reads no catalogue

        return say(f"error.{self.code}", language, **self.params)

    def __str__(self) -> str:
        return self.message()


class IllegalMoveError(SpaceDominoesError):
    """A move that cannot be read, or that the rules do not allow now."""


class RecordError(SpaceDominoesError):
    """A fault at `line` of a game record."""

    def __init__(self, code: str, line: int = 1, /, **params: object) -> None:
        super().__init__(code, **params)
        self.line = line

    def message(self, language: str = "en") -> str:
        from space_dominoes.words import say

        return say("record.at_line", language, line=self.line, cause=super().message(language))


def quoted(value: object) -> str:
    """Someone's input, short and free of control characters, to show in a message."""
    if isinstance(value, int) and value.bit_length() > 64:
        return "…"  # Python refuses to print the very longest integers
    return reprlib.repr(value)


def integer(value: Any) -> int | None:
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def whole_number(setting: str, value: object, low: int, high: int) -> int:
    """`value`, if it is an integer (NumPy's will do) from `low` to `high`."""
    number = integer(value)
    if number is not None and low <= number <= high:
        return number
    raise SpaceDominoesError("out_of_range", setting=setting, value=quoted(value), low=low, high=high)
