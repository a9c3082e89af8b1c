"""The decorators that every compiled function of the package uses.

No compiled function may call itself: loading one from Numba's cache can abort the process.
In a browser, `browser.kernels` takes this module's place.
"""

import shutil
from collections.abc import Callable
from functools import cached_property, update_wrapper
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, ClassVar, TypeVar, cast

import numba.extending
import numpy as np

from space_dominoes.engine._cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_numba: Any = numba
_CHOSEN_CACHE = _numba.config.CACHE_DIR

plain_int = cast(Callable[[Any], int], np.int64)
"""Wrap a constant or narrow argument in this, or Numba compiles the callee once more just for it."""


def compiled(function: Function) -> Function:
    """Compile a function that creates no array.

    Without reference counting, arrays and their slices are passed on at no cost.
    """
    return cast(Function, Kernel(function, allocates=False))


def inlined(function: Function) -> Function:
    """As `compiled`, for a function that is always worth inlining into its callers."""
    return cast(Function, Kernel(function, allocates=False, inline=True))


def allocating(function: Function) -> Function:
    """Compile a function that creates or returns arrays. In a browser it runs as plain Python."""
    return cast(Function, Kernel(function, allocates=True))


def intrinsic(definition: Callable[..., Any]) -> Callable[..., int]:
    """Define a function of compiled code by the LLVM instructions that it emits."""
    return cast(Callable[..., int], _numba.extending.intrinsic(definition))


class Kernel:
    """A function that Numba compiles when it is first called, or loads from its cache.

    Numba raises an error if the cache is damaged or the disk is full. Here that only costs a compile.
    """

    _folders: ClassVar[set[Path]] = set()
    _cache_works: ClassVar[bool] = True

    def __init__(self, function: Callable[..., Any], *, allocates: bool, inline: bool = False) -> None:
        update_wrapper(self, function)
        self.function, self.allocates = function, allocates
        self._options = {"nogil": True, "error_model": "numpy", "forceinline": inline, "_nrt": allocates}
        self._cached = self._with_cache()

    def __call__(self, *arguments: Any) -> Any:
        try:
            return self.dispatcher(*arguments)
        except (EOFError, UnpicklingError):
            for folder in Kernel._folders:
                shutil.rmtree(folder, ignore_errors=True)
        except OSError:
            pass
        Kernel._cache_works = False
        return self.dispatcher(*arguments)

    @property
    def dispatcher(self) -> Any:
        """What `numba.njit` made of the function."""
        return self._cached if self._cached and Kernel._cache_works else self._uncached

    @cached_property
    def _uncached(self) -> Any:
        return _numba.njit(self.function, **self._options)

    def _with_cache(self) -> Any:
        folder = cache_folder(Path(self.function.__code__.co_filename), _CHOSEN_CACHE)
        if folder is None:
            return None
        Kernel._folders.add(folder)
        config = _numba.config
        usual = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
        config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = str(folder), "UserProvidedCacheLocator"
        try:
            return _numba.njit(self.function, cache=True, **self._options)
        finally:
            config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = usual


# This lets compiled code call a kernel.
_numba.extending.typeof_impl.register(Kernel, lambda kernel, _context: _numba.typeof(kernel.dispatcher))
