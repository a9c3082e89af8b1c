"""What the commands share: the language, safe printing, and opening a record."""

import locale
import os
import signal
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from space_dominoes.records import MAX_BYTES, Record
from space_dominoes.words import LANGUAGES, say

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress

_HARMLESS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}\N{NO-BREAK SPACE}"  # real names have these


if TYPE_CHECKING:
    Language = StrEnum
else:
    Language = StrEnum("Language", {tag: tag for tag in LANGUAGES})


_asked_for: Language | None = None


def _remember(asked_for: Language | None) -> Language | None:
    global _asked_for  # so that an error, printed after the command has gone, is in that language too
    _asked_for = asked_for
    return asked_for


LanguageOption = Annotated[
    Language | None,
    typer.Option(
        "--lang", callback=_remember, case_sensitive=False, help="By default, the system's language."
    ),
]
RecordArgument = Annotated[
    Path, typer.Argument(metavar="FILE", help="A game record, or - for standard input.")
]


def language() -> str:
    """That of `--lang` (a `LanguageOption`), or else the system's."""
    if _asked_for:
        return _asked_for.value
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    system = next(filter(None, settings), None) or locale.getlocale()[0] or ""
    # Windows names a locale as "Spanish_Spain".
    tag = locale.normalize(system.partition("_")[0]).partition("_")[0]
    return tag if tag in LANGUAGES else LANGUAGES[0]


def words(key: str, /, **params: object) -> str:
    return say(key, language(), **params)


def printable(text: object) -> str:
    """Someone's text, without the control characters that a terminal would act on."""
    return "".join(c if c.isprintable() or c in _HARMLESS else "\N{REPLACEMENT CHARACTER}" for c in str(text))


def console(*, stderr: bool = False) -> "Console":
    """Coloured on a terminal unless NO_COLOR is set. Strings are never read as markup."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def progress() -> "Progress":
    """A progress bar on standard error, drawn only on a terminal."""
    from rich.progress import MofNCompleteColumn, Progress

    errors = console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal)


def leave_on_kill() -> None:
    """Unwind on `kill` or a closed terminal as on Ctrl-C, so that the bots that were started end too."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:  # under nohup, a hang-up is ignored
            signal.signal(number, lambda number, _frame: sys.exit(128 + number))


def read_record(file: Path) -> Record:
    return Record.parse(sys.stdin.buffer.read(MAX_BYTES + 1)) if str(file) == "-" else Record.read(file)


def left_out_lines(record: Record) -> list[str]:
    numbers = ", ".join(map(str, record.left_out))
    return [words("terminal.left_out", numbers=numbers, count=len(record.left_out))] if numbers else []


def seat_names(record: Record) -> list[str]:
    return [printable(name) or words("terminal.seat", seat=seat) for seat, name in enumerate(record.names)]
