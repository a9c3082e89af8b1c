"""`space-dominoes restore`."""

from pathlib import Path
from typing import Annotated

import typer

from space_dominoes.cli._console import LanguageOption, printable, words
from space_dominoes.cli._serve import DatabaseOption, database_address


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A copy made by the backup command.")],
    db: DatabaseOption = None,
    lang: LanguageOption = None,
) -> None:
    """Put a backup back, with the server stopped. What it replaces is kept."""
    from space_dominoes.storage import backup

    kept = backup.restore(database_address(db), file.expanduser())
    print(printable(words("restore.done", file=file)))
    if kept:
        print(printable(words("restore.kept", file=kept)))
