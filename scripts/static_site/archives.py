"""Packs the Python that a browser runs. This runs inside Pyodide, since bytecode belongs to one Python.

It reads /package, /wheels and /kernels, and writes zip files to /out. Modules go in as bytecode, which
spares a phone the compiling, and of the standard library only what they can import.
"""

import dis
import marshal
import site
import sys
import zipfile
from collections.abc import Iterable, Iterator
from importlib import invalidate_caches
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType

_NOT_IN_A_BROWSER = {
    "analysis.py",
    "arena",
    "cli",
    "envs",
    "page",
    "server",
    "storage",
    "training",
    "__main__.py",
}
_NOT_NEEDED_OF_WHEELS = {"tests", "testing", "f2py", "fft", "polynomial", "_pyinstaller", "_examples", "cli"}
# Imported only by functions that nothing here calls: debuggers, command lines, networks and the like.
_NOT_NEEDED_OF_STDLIB = {
    *("_pydatetime", "_pydecimal", "_pyrepl", "argparse", "cmd", "difflib", "doctest", "ftplib", "getopt"),
    *("http", "mimetypes", "multiprocessing", "optparse", "pdb", "plistlib", "pydoc", "pydoc_data"),
    *(
        "configparser",
        "smtplib",
        "tarfile",
        "tomllib",
        "tracemalloc",
        "unittest",
        "webbrowser",
        "xml",
        "xmlrpc",
    ),
}
_WITHOUT_DOCSTRINGS = 2

Files = dict[str, bytes]
imported = {name.partition(".")[0] for name in sys.modules}


def files_in(folder: str, prefix: str = "") -> Iterator[tuple[Path, Path]]:
    """Each file, and its place in an archive."""
    for file in sorted(Path(folder).rglob("*")):
        if file.is_file() and "__pycache__" not in file.parts:
            yield file, Path(prefix, file.relative_to(folder))


def packed(name: str, content: bytes, optimize: int = 0) -> Files:
    if not name.endswith(".py"):
        return {name: content}
    code = compile(content, name, "exec", dont_inherit=True, optimize=optimize)
    imported.update(_imports(code))
    return {f"{name}c": MAGIC_NUMBER + bytes(12) + marshal.dumps(code)}


def _imports(code: CodeType) -> Iterator[str]:
    yield from (
        each.argval.partition(".")[0] for each in dis.get_instructions(code) if each.opname == "IMPORT_NAME"
    )
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _imports(inner)


def standard_library() -> Files:
    """All that has been imported so far, and all that that imports in turn."""
    library, done = dict[str, bytes](), set(_NOT_NEEDED_OF_STDLIB)
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as whole:
        while wanted := imported - done:
            done |= wanted
            for name in whole.namelist():
                if name.partition("/")[0].removesuffix(".py") in wanted and name.endswith(".py"):
                    library |= packed(name, whole.read(name), _WITHOUT_DOCSTRINGS)
    return library


def known_answers(archives: Iterable[Files]) -> Files:
    """What these very files work out here, for a browser to compare its own results with."""
    packages = Path(site.getsitepackages()[0])
    for files in archives:
        for path, content in files.items():
            (packages / path).parent.mkdir(parents=True, exist_ok=True)
            (packages / path).write_bytes(content)
    invalidate_caches()
    from space_dominoes.browser import kernels, known_answers

    kernels.install()
    return {str(known_answers.FILE.relative_to(packages)): known_answers.work_out().encode()}


def main() -> None:
    archives: dict[str, Files] = {"game": {}, "numpy": {}, "kernels": {}, "weights": {}}
    for file, place in files_in("/package", "space_dominoes"):
        if place.parts[1] not in _NOT_IN_A_BROWSER:
            archives["weights" if file.suffix == ".npz" else "game"] |= packed(str(place), file.read_bytes())
    for file, place in files_in("/wheels"):
        if file.suffix in (".py", ".so") and not _NOT_NEEDED_OF_WHEELS & {*place.parts}:
            archive = "numpy" if place.parts[0] == "numpy" else "game"
            # charset-normalizer has each of its compiled modules in Python too.
            if not (file.suffix == ".so" and place.parts[0] == "charset_normalizer"):
                archives[archive] |= packed(str(place), file.read_bytes(), _WITHOUT_DOCSTRINGS)
    for file, place in files_in("/kernels", "space_dominoes/browser"):
        archives["kernels"][str(place)] = file.read_bytes()
    archives["kernels"] |= known_answers(archives.values())
    archives["stdlib"] = standard_library()
    for name, files in archives.items():
        with zipfile.ZipFile(f"/out/{name}.zip", "w") as archive_file:
            for path, content in sorted(files.items()):
                archive_file.writestr(zipfile.ZipInfo(path), content)


if __name__ == "__main__":
    main()
