"""Where Numba keeps the machine code of each of our modules."""

import hashlib
import re
import shutil
import tempfile
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_SOURCE_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(rb"^from (space_dominoes\.(?!words)[\w.]+) import", re.MULTILINE)


@cache
def cache_folder(source: Path, chosen: str) -> Path | None:
    """A folder that can be written: in the one `chosen`, or else beside the source or in the user's cache.

    Numba watches only a function's own file, so the folder's name holds a hash of all that it imports too.
    """
    name = f"{source.stem}-{_source_stamp(source).hex()[:16]}"
    if chosen:
        return _if_writable(Path(chosen, name))
    if folder := _if_writable(source.parent / "__pycache__" / "kernels" / name):
        for outdated in set(folder.parent.glob(f"{source.stem}-*")) - {folder}:
            shutil.rmtree(outdated, ignore_errors=True)
        return folder
    return _if_writable(user_cache_path("space-dominoes", appauthor=False) / "kernels" / name)


def _if_writable(folder: Path) -> Path | None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


@cache
def _source_stamp(path: Path) -> bytes:
    """A hash of a source file and, in turn, of the package's modules that it imports from."""
    stamp, waiting, seen = hashlib.sha256(), [path], {path}
    while waiting:
        source = _read(waiting.pop())
        stamp.update(source)
        for module in _IMPORT.findall(source):
            imported = _SOURCE_ROOT.joinpath(*module.decode().split(".")).with_suffix(".py")
            if imported not in seen:
                seen.add(imported)
                waiting.append(imported)
    return stamp.digest()


@cache
def _read(path: Path) -> bytes:
    """Nothing, for the name of a package."""
    return path.read_bytes() if path.is_file() else b""
