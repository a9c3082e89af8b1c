"""What takes long to make for the site. Each is kept in `.tools/site` until its sources change."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from environment import ROOT, TOOLS, run, uv

HERE = Path(__file__).parent
PACKAGE = ROOT / "src" / "space_dominoes"
PYODIDE = ROOT / "node_modules" / "pyodide"
_WHEELS = ROOT / "requirements" / "browser.txt"
_PLATFORM = ("--python-version", "3.14", "--python-platform", "wasm32-pyemscripten_2026_0")


def wheels() -> Path:
    def install(folder: Path) -> None:
        options = ("--require-hashes", "--only-binary", ":all:", "--link-mode=copy", *_PLATFORM)
        run(
            uv(),
            "pip",
            "install",
            "-q",
            "--python",
            sys.executable,
            "--target",
            folder,
            "-r",
            _WHEELS,
            *options,
        )

    return _kept("wheels", [_WHEELS], install, "Fetching the wheels for WebAssembly")


def kernels() -> Path:
    def compile_all(folder: Path) -> None:
        path = os.pathsep.join([str(HERE.parent), str(PACKAGE.parent)])
        # Code from Numba's cache has no IR left to retarget.
        settings = {"NUMBA_OPT": "0", "NUMBA_CACHE_DIR": os.devnull, "PYTHONPATH": path}
        run(sys.executable, "-m", "static_site.kernels", folder, environment=settings)

    layers = [
        file for layer in ("engine", "search", "bots", "coach") for file in (PACKAGE / layer).glob("*.py")
    ]
    tools = [HERE / "kernels.py", HERE / "rehearsal.py", PACKAGE / "browser" / "kernels.py"]
    return _kept(
        "kernels",
        [*layers, PACKAGE / "rules" / "options.py", *tools],
        compile_all,
        "Compiling the bots and the coach; this takes a few minutes",
    )


def archives() -> Path:
    mounts = {"package": PACKAGE, "wheels": wheels(), "kernels": kernels()}
    sources = [HERE / "archives.py", PYODIDE / "package.json", _WHEELS, *files_under(mounts["kernels"])]
    sources += [file for file in files_under(PACKAGE) if not file.is_relative_to(PACKAGE / "page")]

    def pack(folder: Path) -> None:
        run(*in_pyodide(HERE / "archives.py", out=folder, **mounts))

    return _kept("archives", sources, pack, "Packing the Python")


def in_pyodide(script: Path, **folders: Path) -> list[str]:
    """The command that runs `script` in Pyodide, with each folder at its name."""
    return [
        "node",
        str(HERE / "in_pyodide.js"),
        str(script),
        *(f"{name}={at}" for name, at in folders.items()),
    ]


def files_under(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if file.is_file() and "__pycache__" not in file.parts)


def _kept(name: str, sources: Iterable[Path], make: Callable[[Path], None], doing: str) -> Path:
    folder, stamp = TOOLS / "site" / name, TOOLS / "site" / f"{name}.made"
    # By content alone, so that what was built still counts in a copy of the project.
    wanted = sha256(b"".join(source.read_bytes() for source in sorted(sources))).hexdigest()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):  # tests build the site in several processes
        if not (folder.exists() and stamp.exists() and stamp.read_text() == wanted):
            print(f"{doing}...", file=sys.stderr, flush=True)
            stamp.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            make(folder)
            stamp.write_text(wanted)
    return folder


if __name__ == "__main__":
    archives()
