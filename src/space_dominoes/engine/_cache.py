"""Keeping compiled functions on disk. Whatever is wrong with that cache, it only costs a compile."""

import gc
import hashlib
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import NumbaError
from numba.core.registry import CPUDispatcher
from numba.core.typing import templates
from platformdirs import user_cache_path

from space_dominoes.engine._parts import KernelCompiler, Part, part_of

_SOURCE_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(rb"^from (space_dominoes\.(?!words)[\w.]+) import", re.MULTILINE)
_OBJECTS_A_COLLECTION = 100_000
_config: Any = numba.config
_types: Any = numba.types
_templates: Any = templates
_Dispatcher: Any = CPUDispatcher


class Kernel(_Dispatcher):  # type: ignore[misc]
    """A function that Numba compiles when it is first called, or loads from the cache."""

    def __init__(self, function: Any, options: dict[str, object]) -> None:
        super().__init__(function, targetoptions=options, pipeline_class=KernelCompiler)
        self.parts: dict[tuple[Any, ...], Part] = {}
        usual = _config.CACHE_DIR, _config.CACHE_LOCATOR_CLASSES
        _config.CACHE_DIR = str(_folder(Path(function.__code__.co_filename), usual[0]))
        _config.CACHE_LOCATOR_CLASSES = "UserProvidedCacheLocator"
        try:
            with suppress(RuntimeError):  # the folder cannot be written: compile in each process
                self.enable_caching()
        finally:
            _config.CACHE_DIR, _config.CACHE_LOCATOR_CLASSES = usual

    def compile(self, sig: Any) -> Any:
        try:
            with _seldom_collecting():
                return super().compile(sig)
        except NumbaError:
            raise
        except Exception:  # unpickling a damaged file may raise anything
            self._drop_cached_files()
        if tuple(sig) not in self.overloads:  # it is there if only saving failed
            uncached = _Dispatcher(
                self.py_func, targetoptions=self.targetoptions, pipeline_class=KernelCompiler
            )
            uncached.compile(sig)
            self._uncached = [*getattr(self, "_uncached", ()), uncached]  # each unloads its code when it goes
            self.add_overload(uncached.overloads[tuple(sig)])
        return self.overloads[tuple(sig)].entry_point

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Numba asks this when compiled code calls the function."""
        parameters, kinds = self._compiler.fold_argument_types(args, kws)
        kinds = tuple(map(_plain, kinds))
        with global_compiler_lock:
            if kinds not in self.parts:
                part = self.parts[kinds] = part_of(
                    self.py_func, self.targetoptions, kinds, self._cache.cache_path
                )
                self.targetctx.insert_user_function(part.description, part.description, [part.library])
        name = self.py_func.__name__
        template = _templates.make_concrete_template(
            f"CallTemplate({name})", name, [self.parts[kinds].signature]
        )
        return template, parameters, kinds, {}

    def get_overload(self, sig: Any) -> Any:
        return self.parts[tuple(sig)].description

    def _drop_cached_files(self) -> None:
        if folder := self.stats.cache_path:
            for file in Path(folder).glob(f"*.{self.py_func.__qualname__}-*"):
                with suppress(OSError):
                    file.unlink()


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Compiling makes millions of objects, and Python would look for cycles among them again and again."""
    with global_compiler_lock:
        usual = gc.get_threshold()
        gc.set_threshold(_OBJECTS_A_COLLECTION)
        try:
            yield
        finally:
            gc.set_threshold(*usual)


def _plain(kind: Any) -> Any:
    """Or a function would be compiled once more for each constant or narrow integer that it is given."""
    kind = _types.unliteral(kind)
    return _types.int64 if kind in _types.signed_domain else kind


@cache
def _folder(source: Path, chosen: str) -> Path:
    """Numba watches only a function's own file, so the path holds a hash of all that it imports too."""
    name = f"{source.stem}-{source_stamp(source).hex()[:16]}"
    if chosen:
        return Path(chosen, name)
    beside = source.parent / "__pycache__" / "kernels"
    try:
        beside.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=beside).close()
    except OSError:
        return user_cache_path("space-dominoes", appauthor=False) / "kernels" / name
    for outdated in set(beside.glob(f"{source.stem}-*")) - {beside / name}:
        shutil.rmtree(outdated, ignore_errors=True)
    return beside / name


@cache
def source_stamp(path: Path) -> bytes:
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
