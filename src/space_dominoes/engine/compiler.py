"""The decorators that every compiled function of the package uses.

No compiled function may call itself: loading one from Numba's cache can abort the process.
"""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba.extending
import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCE_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(rb"^from (space_dominoes\.(?!rules|words)[\w.]+) import", re.MULTILINE)

plain_int = cast(Callable[[Any], int], np.int64)
"""Wrap a constant or narrow argument in this, or Numba compiles the callee once more just for it."""


def compiled(function: Function) -> Function:
    """Compile a function that creates no array.

    Without reference counting, arrays and their slices are passed on at no cost.
    """
    return _compile(function, _nrt=False)


def inlined(function: Function) -> Function:
    """As `compiled`, for a function that is always worth inlining into its callers."""
    return _compile(function, _nrt=False, forceinline=True)


def allocating(function: Function) -> Function:
    """Compile a function that creates or returns arrays."""
    return _compile(function, _nrt=True)


def intrinsic(definition: Callable[..., Any]) -> Callable[..., int]:
    """Define a function of compiled code by the LLVM instructions that it emits."""
    define: Any = numba.extending.intrinsic
    return cast(Callable[..., int], define(definition))


def _compile(function: Function, **options: bool) -> Function:
    jit: Any = numba.njit
    dispatcher = jit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)(function)
    try:
        dispatcher.enable_caching()
    except RuntimeError:
        # Neither the install nor the user's cache folder is writable: compile in each process.
        return cast(Function, dispatcher)
    # Numba watches only the function's own file, but the machine code includes its callees.
    dispatcher._cache._cache_file._source_stamp = source_stamp(Path(function.__code__.co_filename))
    return cast(Function, dispatcher)


@cache
def source_stamp(path: Path) -> bytes:
    """A hash of a source file and, in turn, of the package's modules that it imports from."""
    source = path.read_bytes()
    stamp = hashlib.sha256(source)
    for module in _IMPORT.findall(source):
        imported = _SOURCE_ROOT.joinpath(*module.decode().split(".")).with_suffix(".py")
        if imported.is_file():
            stamp.update(source_stamp(imported))
    return stamp.digest()
