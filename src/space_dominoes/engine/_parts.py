"""Compiling each function's code just once.

Numba makes machine code and a wrapper for Python for every function, and then optimises a copy of it again
in each of its callers, and in theirs. Here a function that compiled code calls is only a *part*: LLVM code
that is linked into the kernels that Python calls. A large part is optimised alone, and linked in as it is.
"""

import hashlib
import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite.binding as llvm
import numba
from numba.core import codegen, compiler, registry

_WORTH_INLINING = 200  # instructions at most

_config: Any = numba.config
_compiler: Any = compiler
_target: Any = registry.cpu_target
_NumbaLibrary: Any = codegen.JITCodeLibrary


class Part(NamedTuple):
    signature: Any
    description: Any
    library: Any


class _Library(_NumbaLibrary):  # type: ignore[misc]
    def __init__(self, name: str) -> None:
        super().__init__(_target.target_context.codegen(), name)
        self.apart: dict[str, bytes] = {}
        """The bitcode of the large parts that it calls, directly or not, by their symbols."""

    def add_linking_library(self, library: Any) -> None:
        self.apart |= getattr(library, "apart", {})
        if library.name not in self.apart:
            super().add_linking_library(library)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = "internal"
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _PartLibrary(_Library):
    """It stops short of machine code."""

    is_inlined = False

    def _optimize_functions(self, module: Any) -> None:
        super()._optimize_functions(module)
        for function in module.functions:
            if self.is_inlined and not function.is_declaration:
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)

    def _optimize_final_module(self) -> None:
        if not self.is_inlined:
            super()._optimize_final_module()

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True

    def is_large(self) -> bool:
        blocks = (block for function in self._final_module.functions for block in function.blocks)
        return sum(1 for block in blocks for _ in block.instructions) > _WORTH_INLINING


class _KernelLibrary(_Library):
    def _optimize_final_module(self) -> None:
        super()._optimize_final_module()
        module = self._final_module
        for code in self.apart.values():
            module.link_in(llvm.parse_bitcode(code))
        for symbol in self.apart:
            module.get_function(symbol).linkage = "internal"
        if _config.OPT:  # an array is passed as seven numbers, of which a part reads one or two
            passes, builder = llvm.create_new_module_pass_manager(), self._codegen._pass_builder()
            passes.add_dead_arg_elimination_pass()
            passes.add_aggressive_dce_pass()
            passes.run(module, builder)


class KernelCompiler(_compiler.Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, _library: Any, *rest: Any) -> None:
        library = _KernelLibrary("kernel")
        library.enable_object_caching()
        super().__init__(typing, target, library, *rest)


def part_of(function: Any, options: dict[str, object], kinds: tuple[Any, ...], folder: str | None) -> Part:
    """For arguments of these types. It is kept in `folder`, if there is one."""
    cpu = _target.target_context.codegen().magic_tuple()
    key = hashlib.sha256(repr((kinds, cpu, numba.__version__, _config.OPT, sys.version)).encode())
    file = Path(folder, f"{function.__qualname__}-{key.hexdigest()[:16]}.part") if folder else None
    with suppress(Exception):  # unpickling a damaged file may raise anything
        if file:
            return _read(file)
    part = _compiled(function, options, kinds)
    with suppress(OSError):
        if file and not part.library.has_dynamic_globals:
            _write(part, file)
    return part


def _compiled(function: Any, options: dict[str, object], kinds: tuple[Any, ...]) -> Part:
    flags, library = _compiler.Flags(), _PartLibrary(function.__qualname__)
    _target.options.parse_as_flags(flags, options | {"no_cpython_wrapper": True})
    flags.no_compile, library.is_inlined = True, flags.forceinline
    contexts = _target.typing_context, _target.target_context
    done = _compiler.compile_extra(*contexts, function, kinds, None, flags, {}, library)
    library._ensure_finalized()
    library._name = done.fndesc.llvm_func_name
    if not library.is_inlined and library.is_large():
        library.apart[library.name] = library._final_module.as_bitcode()
    done.fndesc.typemap = done.fndesc.calltypes = None  # large, and of no more use
    return Part(done.signature, done.fndesc, library)


def _write(part: Part, file: Path) -> None:
    code, draft = part.library._final_module.as_bitcode(), file.with_suffix(f".{os.getpid()}")
    draft.write_bytes(pickle.dumps((part.signature, part.description, code, part.library.apart)))
    draft.replace(file)


def _read(file: Path) -> Part:
    signature, description, code, apart = pickle.loads(file.read_bytes())
    library = _PartLibrary(description.llvm_func_name)
    library._final_module, library.apart = llvm.parse_bitcode(code), apart
    library._finalize_final_module()
    return Part(signature, description, library)
