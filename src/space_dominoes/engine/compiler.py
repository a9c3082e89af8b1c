"""The decorators that every compiled function of the package uses.

No compiled function may call itself: loading one from Numba's cache can abort the process.
In a browser, `browser.kernels` takes this module's place.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba.extending
import numpy as np

from space_dominoes.engine._cache import Kernel

Function = TypeVar("Function", bound=Callable[..., Any])

plain_int = cast(Callable[[Any], int], np.int64)
"""A number as a signed 64-bit word. The arguments of a compiled function become that by themselves."""


def compiled(function: Function) -> Function:
    """Compile a function that creates no array.

    Without reference counting, arrays and their slices are passed on at no cost.
    """
    return _compile(function, _nrt=False)


def inlined(function: Function) -> Function:
    """As `compiled`, for a function that is always worth inlining into its callers."""
    return _compile(function, _nrt=False, forceinline=True)


def allocating(function: Function) -> Function:
    """Compile a function that creates or returns arrays. In a browser it runs as plain Python."""
    return _compile(function, _nrt=True)


def intrinsic(definition: Callable[..., Any]) -> Callable[..., int]:
    """Define a function of compiled code by the LLVM instructions that it emits."""
    define: Any = numba.extending.intrinsic
    return cast(Callable[..., int], define(definition))


def _compile(function: Function, **options: bool) -> Function:
    usual = {"nopython": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    return cast(Function, Kernel(function, usual | options))
