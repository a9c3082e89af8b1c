"""What a contestant did wrong, and the position in which it did so."""

import json
import tempfile
from itertools import count
from pathlib import Path
from typing import Any

from space_dominoes import SpaceDominoesError


class ContestantError(SpaceDominoesError):
    """It could not start, or crashed, hung, answered nonsense or made an illegal move."""

    spec: str
    """The contestant, as the user named it."""
    request: dict[str, Any] | None = None
    """What it was asked, if it got that far."""
    record = ""
    """The game up to that moment."""

    def save(self, folder: Path | None = None) -> Path | None:
        """Write the game, and beside it the request as `.json`. By default it makes a temporary folder."""
        if not self.record:
            return None
        folder = folder or Path(tempfile.mkdtemp(prefix="space-dominoes-"))
        files = (folder / f"fault-{number}.sdr" for number in count(1))
        file = next(file for file in files if not (file.exists() or file.with_suffix(".json").exists()))
        file.write_text(self.record, encoding="utf-8")
        file.with_suffix(".json").write_text(json.dumps(self.request) + "\n", encoding="utf-8")
        return file
