"""Compiled code is cached safely, and runs where nothing can be cached and on plain CPUs."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import space_dominoes
from space_dominoes.engine import _compiler

COUNT_DOTS = "from space_dominoes.engine.masks import count_dots; print(count_dots(-1))"


def python(code, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, env=os.environ | environment
    )
    assert done.stderr == ""
    return done.stdout.strip()


def test_a_change_to_an_imported_module_changes_the_stamp(tmp_path, monkeypatch):
    monkeypatch.setattr(_compiler, "_SOURCE_ROOT", tmp_path)
    folder = tmp_path / "space_dominoes"
    folder.mkdir()
    (folder / "top.py").write_text("from space_dominoes.middle import x\n")
    (folder / "middle.py").write_text("from space_dominoes.bottom import x\n")
    stamps = set()
    for source in ("x = 1", "x = 2"):
        (folder / "bottom.py").write_text(source)
        _compiler.source_stamp.cache_clear()
        stamps.add(_compiler.source_stamp(folder / "top.py"))
    assert len(stamps) == 2


def test_it_runs_with_nowhere_to_cache(tmp_path):
    (tmp_path / "file").touch()
    nowhere = str(tmp_path / "file" / "cache")
    assert (
        python(COUNT_DOTS, NUMBA_CACHE_DIR=nowhere, NUMBA_CACHE_LOCATOR_CLASSES="UserProvidedCacheLocator")
        == "180"
    )


def test_it_runs_on_a_cpu_without_vector_or_bit_extensions(tmp_path):
    code = """
import numba, numpy
from space_dominoes.engine.bits import lowest_bit, popcount
from space_dominoes.engine.lanes import load, total, where
odd = numba.njit(lambda row: (total(where(0b1010, load(row, 0, 64) * 2, 0.0)), popcount(-1), lowest_bit(8)))
print(odd(numpy.arange(64, dtype="float32")))
"""
    assert python(code, NUMBA_CPU_NAME="generic", NUMBA_CACHE_DIR=str(tmp_path)) == "(8.0, 64, 3)"


def test_no_compiled_function_calls_itself():
    compiled = [
        node
        for file in Path(space_dominoes.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.FunctionDef)
        and {"compiled", "inlined", "allocating"} & set(map(ast.unparse, node.decorator_list))
    ]
    assert len(compiled) > 50
    for function in compiled:
        calls = {ast.unparse(node.func) for node in ast.walk(function) if isinstance(node, ast.Call)}
        assert function.name not in calls
