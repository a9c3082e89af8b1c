"""The folder of a contest's games, whose names sort with A's worst losses first."""

import re
from collections.abc import Iterable
from pathlib import Path

from space_dominoes import SpaceDominoesError
from space_dominoes.arena.contest import Game

# A game is written as soon as it is played, and gets its rank when the contest ends.
_NAME = re.compile(r"(?:\d+-)?((lost|won|tied)-(\d+)-deal-(\d+)-seat-(\d)\.sdr)")


class GameFolder:
    def __init__(self, path: Path, resuming: bool) -> None:
        """Games that are there already must be those of the run that is being resumed."""
        self._path = path
        if path.exists() and not path.is_dir():
            raise SpaceDominoesError("save_not_folder", folder=str(path))
        path.mkdir(parents=True, exist_ok=True)
        if self._games() and not resuming:
            raise SpaceDominoesError("save_has_games", folder=str(path))

    def add(self, games: Iterable[Game]) -> None:
        for points, deal, seat, record in games:
            ending = "lost" if points < 0 else "won" if points else "tied"
            file = self._path / f"{ending}-{abs(points)}-deal-{deal + 1}-seat-{seat}.sdr"
            file.write_text(record, encoding="utf-8")

    def rank(self) -> None:
        games = self._games()
        # Resuming plays a last, short batch again, so a game may be there twice. One replaces the other.
        order = sorted({_standing(game) for game in games})
        ranks = {standing: str(rank).zfill(len(str(len(order)))) for rank, standing in enumerate(order, 1)}
        for game in games:
            (self._path / game[0]).replace(self._path / f"{ranks[_standing(game)]}-{game[1]}")

    def _games(self) -> list[re.Match[str]]:
        return [game for file in self._path.iterdir() if (game := _NAME.fullmatch(file.name))]


def pair_folders(path: Path, pairs: Iterable[tuple[str, str]]) -> list[GameFolder]:
    """A league's folders. They are numbered, since two names may differ only in what a path cannot hold."""
    if path.exists() and not path.is_dir():
        raise SpaceDominoesError("save_not_folder", folder=str(path))
    if any(_NAME.fullmatch(file.name) for file in path.glob("*/*.sdr")):
        raise SpaceDominoesError("save_has_games", folder=str(path))
    names = (re.sub(r"\W+", "-", f"{number} {a} vs {b}").strip("-") for number, (a, b) in enumerate(pairs, 1))
    return [GameFolder(path / name, resuming=False) for name in names]


def _standing(game: re.Match[str]) -> tuple[int, int, int]:
    points, deal, seat = map(int, game.group(3, 4, 5))
    return -points if game[2] == "lost" else points, deal, seat
