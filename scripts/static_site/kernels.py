"""Compiles the Numba kernels to WebAssembly: `python -m static_site.kernels FOLDER`.

Numba's own LLVM IR is retargeted before any optimisation has fixed the size of a pointer, which is why
this runs with NUMBA_OPT=0. `space_dominoes.browser.kernels` calls the result.
"""

import ast
import inspect
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeGuard

import llvmlite.binding as llvm
import numpy as np
from numba import types

from space_dominoes.browser.kernels import ARGUMENTS_AT, LIBRARY, TABLE, full_name
from space_dominoes.engine.compiler import Kernel
from static_site.rehearsal import rehearse

TRIPLE = "wasm32-unknown-emscripten"
_numba: Any = types
_SLOTS = {"double": "d", "float": "f4x"}


def build(folder: Path) -> None:
    rehearse()
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(
        features="+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext",
        opt=3,
        reloc="pic",
        codemodel="default",
    )
    whole, table, exported = llvm.parse_assembly(""), dict[str, Any](), set[str]()
    whole.triple, whole.data_layout = TRIPLE, str(machine.target_data)
    for name, kernel in sorted(entry_kernels().items()):
        table[name] = {}
        for shape, signature in _signatures(kernel).items():
            exported.add(symbol := f"kernel{len(exported)}")
            text = kernel.dispatcher.inspect_llvm(signature.args)
            module, slots = _retargeted(text, symbol, whole.data_layout)
            whole.link_in(module)
            table[name][shape] = [symbol, slots, _result(name, signature.return_type)]
    for function in whole.functions:
        if not function.is_declaration and function.name not in exported:
            function.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(whole, passes)
    if any("numba.dynamic.globals" in each.name for each in whole.global_variables):
        sys.exit("A kernel reads a global that Numba knows only by its address. Pass it as an argument.")
    (folder / TABLE).write_text(json.dumps(table))
    (folder / "kernels.o").write_bytes(machine.emit_object(whole))
    link = f"wasm-ld -shared --experimental-pic --unresolved-symbols=import-dynamic --strip-all -o {LIBRARY}"
    subprocess.run([sys.executable, "-m", "ziglang", *link.split(), "kernels.o"], cwd=folder, check=True)
    (folder / "kernels.o").unlink()


def entry_kernels() -> dict[str, Kernel]:
    """The kernels that plain Python code names, in the modules that the rehearsal loaded."""
    found = {}
    for name, module in list(sys.modules.items()):
        if name.startswith("space_dominoes."):
            for used in _names_in_python(ast.parse(inspect.getsource(module)), vars(module)):
                if _runs_compiled(kernel := vars(module).get(used)):
                    found[full_name(kernel.function)] = kernel
    return found


def _runs_compiled(thing: Any) -> TypeGuard[Kernel]:
    """A kernel that allocates needs Numba's runtime, so in a browser it stays Python."""
    return isinstance(thing, Kernel) and not thing.allocates


def _names_in_python(node: ast.AST, known: dict[str, Any]) -> Iterator[str]:
    if isinstance(node, ast.Name):
        yield node.id
    elif not (isinstance(node, ast.FunctionDef) and _runs_compiled(known.get(node.name))):
        for child in ast.iter_child_nodes(node):
            yield from _names_in_python(child, known)


def _signatures(kernel: Kernel) -> dict[str, Any]:
    """One for each shape of arguments: of those that differ only in a number's width, the widest."""
    wanted = {tuple(map(_widened, kinds)) for kinds in kernel.dispatcher.signatures}
    for kinds in wanted:
        kernel.dispatcher.compile(kinds)
    usable = [each for each in kernel.dispatcher.nopython_signatures if each.args in wanted]
    usable.sort(key=lambda each: sum(getattr(kind, "bitwidth", 0) for kind in each.args))
    return {" ".join(_shape(each.args)): each for each in usable}


def _widened(kind: Any) -> Any:
    """Another kernel may have passed a constant or a narrow integer, where Python passes any integer."""
    kind = _numba.unliteral(kind)
    return _numba.int64 if isinstance(kind, _numba.Integer) and kind.signed else kind


def _shape(kinds: Any) -> Iterator[str]:
    """Numba's types, in the words that `browser.kernels` has for the values."""
    for kind in kinds:
        if isinstance(kind, _numba.BaseTuple):
            yield from _shape(kind.types)
        elif isinstance(kind, _numba.Array):
            dtype = getattr(kind.dtype, "dtype", None) or np.dtype(str(kind.dtype))
            yield f"{dtype.str}[{kind.ndim}{'' if kind.layout == 'C' else ' strided'}]"
        else:
            yield {_numba.Float: "float", _numba.Record: "record"}.get(type(kind), "int")


def _result(name: str, kind: Any) -> Any:
    """How to read a result: nothing, a number's format, or a tuple's class and parts."""
    if isinstance(kind, _numba.BaseTuple):
        made = getattr(kind, "instance_class", None)
        return [
            made and f"{made.__module__}:{made.__qualname__}",
            *(_result(name, part) for part in kind.types),
        ]
    if kind == _numba.none:
        return None
    if not isinstance(kind, _numba.Number | _numba.Boolean):
        sys.exit(
            f"Python calls {name}, which returns {kind}. In a browser, a kernel can return only numbers."
        )
    return np.dtype(str(_numba.unliteral(kind))).str


def _retargeted(text: str, symbol: str, layout: str) -> tuple[Any, str]:
    """The kernel with its callees, and a function `symbol` that takes its arguments from 8-byte slots."""
    text = re.sub(r'target triple = ".*"', f'target triple = "{TRIPLE}"', text)
    text = re.sub(r'target datalayout = ".*"', f'target datalayout = "{layout}"', text)
    text = re.sub(r"((?:load|store) (?:ptr|\{|\[).*), align 8", r"\1, align 4", text)  # pointers have 4 bytes
    kernel = next(each for each in llvm.parse_assembly(text).functions if not each.is_declaration)
    inner, kinds = kernel.name, [str(argument.type) for argument in kernel.arguments][2:]
    lines = [f"define i32 @{symbol}(ptr %slots) {{", "%error = alloca ptr"]
    for index, kind in enumerate(kinds):
        lines.append(f"%at{index} = getelementptr i8, ptr %slots, i32 {ARGUMENTS_AT + 8 * index}")
        lines.append(f"%value{index} = load {kind}, ptr %at{index}")
    values = "".join(f", {kind} %value{index}" for index, kind in enumerate(kinds))
    lines += [f'%status = call i32 @"{inner}"(ptr %slots, ptr %error{values})', "ret i32 %status", "}"]
    module = llvm.parse_assembly("\n".join([text, *lines]))
    for table in module.global_variables:
        if not table.is_declaration:
            table.linkage = "internal"  # kernels reuse the names of their constant tables
    for function in module.functions:
        if not function.is_declaration and function.name != symbol:
            function.linkage = "linkonce_odr"  # callees that kernels share are kept once
    return module, "".join(_SLOTS.get(kind, "Q") for kind in kinds)


if __name__ == "__main__":
    build(Path(sys.argv[1]))
