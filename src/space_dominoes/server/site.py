"""A site built by `./site`, served in the page's place. Games against bots then cost the server nothing."""

from pathlib import Path

from space_dominoes import SpaceDominoesError


def checked_site(folder: Path) -> Path:
    if not all((folder / name).is_file() for name in ("index.html", "files.json", "service-worker.js")):
        raise SpaceDominoesError("not_a_site", folder=str(folder))
    return folder
