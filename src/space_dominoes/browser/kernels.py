"""Stands in for `engine.compiler` where there is no Numba: each kernel is called in a WebAssembly library.

`./site` makes that library from the same functions, with a table of how to call each one.
"""

import ctypes
import json
import struct
import sys
from collections.abc import Callable, Iterable
from functools import cache, wraps
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

import numpy as np

LIBRARY, TABLE = "wasm-kernels.so", "wasm-kernels.json"
ARGUMENTS_AT = 128
"""A call's memory holds the result, and from here on the arguments, in eight bytes each."""

_FOLDER = Path(__file__).parent
_RETURNED, _RETURNED_NONE = 0, -2
_WORD = 2**64 - 1

_class = cache(resolve_name)

plain_int = int


def install() -> None:
    """Do this before anything imports the engine."""
    sys.modules["space_dominoes.engine.compiler"] = sys.modules[__name__]
    for name in ("numba", "space_dominoes.engine.lanes"):
        sys.modules[name] = _ForCompiledCode(name)


class _ForCompiledCode(ModuleType):
    """Has every name, for imports that only compiled code goes on to use."""

    def __getattr__(self, name: str) -> None:
        if name.startswith("__"):
            raise AttributeError(name)


def full_name(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__qualname__}"


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    name = full_name(function)

    @wraps(function)
    def call(*arguments: Any) -> Any:
        shape: list[str] = []
        words: list[Any] = []
        _flatten(arguments, shape, words)
        return _entry(name, " ".join(shape))(words)

    return call


def allocating(function: Callable[..., Any]) -> Callable[..., Any]:
    return function


inlined, intrinsic = compiled, allocating


def _flatten(values: Iterable[Any], shape: list[str], words: list[Any]) -> None:
    """Add each value's kind to `shape`, and its fields to `words` in the order that Numba passes them."""
    for value in values:
        if isinstance(value, np.ndarray):
            shape.append(f"{value.dtype.str}[{value.ndim}{'' if value.flags.c_contiguous else ' strided'}]")
            words += (0, 0, value.size, value.itemsize, _address(value), *value.shape, *value.strides)
        elif isinstance(value, tuple):
            _flatten(value, shape, words)
        elif isinstance(value, np.void):
            shape.append("record")
            words.append(value.__array_interface__["data"][0])
        elif isinstance(value, float | np.floating):
            shape.append("float")
            words.append(value)
        else:
            shape.append("int")
            words.append(int(value) & _WORD)


def _address(array: Any) -> int:
    """Seen as bytes, because describing an array of records takes far longer than most kernels."""
    plain = array.view(f"V{array.itemsize}") if array.dtype.names else array
    address: int = plain.__array_interface__["data"][0]
    return address


@cache
def _library() -> tuple[Any, dict[str, dict[str, Any]]]:
    return ctypes.CDLL(str(_FOLDER / LIBRARY)), json.loads((_FOLDER / TABLE).read_bytes())


@cache
def _entry(name: str, shape: str) -> Callable[[list[Any]], Any]:
    library, table = _library()
    if shape not in table.get(name, ()):
        raise TypeError(f"{name} was not compiled for ({shape}), only for {[*table.get(name, ())]}")
    symbol, slots, result = table[name][shape]
    arguments = struct.Struct(f"<{ARGUMENTS_AT}x{slots}")
    memory, kernel = ctypes.create_string_buffer(arguments.size), library[symbol]
    returned = np.frombuffer(memoryview(memory), _laid_out(result or "?"), count=1)

    def run(words: list[Any]) -> Any:
        arguments.pack_into(memory, 0, *words)
        if kernel(memory) not in (_RETURNED, _RETURNED_NONE):
            raise RuntimeError(f"{name} raised an exception")
        return result and _rebuilt(result, returned.item())

    return run


def _laid_out(result: Any) -> Any:
    """A tuple lies in memory as a C struct does."""
    if isinstance(result, str):
        return np.dtype(result)
    return np.dtype([("", _laid_out(part)) for part in result[1:]], align=True)


def _rebuilt(result: Any, value: Any) -> Any:
    if isinstance(result, str):
        return value
    class_name, *parts = result
    values = map(_rebuilt, parts, value)
    return _class(class_name)(*values) if class_name else tuple(values)
