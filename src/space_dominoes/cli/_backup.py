"""`space-dominoes backup`."""

from pathlib import Path
from typing import Annotated

import typer

from space_dominoes.cli._console import LanguageOption, printable, words
from space_dominoes.cli._serve import DatabaseOption, database_address


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write the copy.")],
    db: DatabaseOption = None,
    lang: LanguageOption = None,
) -> None:
    """Copy the server's SQLite database. It is safe while the server runs."""
    from space_dominoes.storage.backup import back_up

    back_up(database_address(db), file.expanduser())
    print(printable(words("backup.done", file=file)))
