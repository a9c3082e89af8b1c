"""Compiled code is cached safely, and runs where nothing can be cached and on plain CPUs."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import space_dominoes

COUNT_DOTS = "from space_dominoes.engine.masks import count_dots; print(count_dots(-1))"


def python(code, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, env=os.environ | environment
    )
    assert done.stderr == ""
    return done.stdout.strip()


KERNELS = {
    "bottom": "FACTOR = 2\n",
    "middle": "from space_dominoes.bottom import FACTOR\n",
    "top": """
from space_dominoes.engine.compiler import compiled
from space_dominoes.middle import FACTOR

@compiled
def scale(number):
    return FACTOR * number

@compiled
def twice(number):
    return scale(scale(number))
""",
}
RUN = """from space_dominoes.top import twice
print(twice(1), twice(1.5), sum(twice.dispatcher.stats.cache_hits.values()))"""
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64)); "


@pytest.fixture
def package(tmp_path):
    """The real compiler, in a package of three small modules."""
    folder = tmp_path / "space_dominoes"
    (folder / "engine").mkdir(parents=True)
    for name in ("compiler.py", "_cache.py"):
        shutil.copy(Path(space_dominoes.__file__).parent / "engine" / name, folder / "engine")
    for name, source in {"__init__": "", **KERNELS}.items():
        (folder / f"{name}.py").write_text(source)
    assert run(folder) == "4 6.0 0"
    return folder


def run(package, before=""):
    return python(
        before + RUN, PYTHONPATH=str(package.parent), PYTHONDONTWRITEBYTECODE="1", NUMBA_CACHE_DIR=""
    )


def test_an_upgrade_on_a_full_disk_runs_the_new_code(package):
    assert run(package) == "4 6.0 2"
    (package / "bottom.py").write_text("FACTOR = 3\n")
    assert run(package, FULL_DISK) == run(package) == "9 13.5 0"
    assert len(list(package.glob("__pycache__/kernels/*"))) == 1


@pytest.mark.full
@pytest.mark.parametrize(("suffix", "kept"), [("nbi", 0), ("nbc", 100)])
def test_a_damaged_cache_is_a_miss_and_mends_itself(package, suffix, kept):
    for file in (files := list(package.rglob(f"*.{suffix}"))):
        file.write_bytes(file.read_bytes()[:kept])
    assert files
    assert run(package) == "4 6.0 0"
    run(package)
    assert run(package) == "4 6.0 2"


def test_a_damaged_callee_is_compiled_again(package):
    for file in package.rglob("*twice*"):
        file.unlink()
    for file in (files := list(package.rglob("*scale*.nbc"))):
        file.write_bytes(file.read_bytes()[:-50])
    assert (len(files), run(package)) == (2, "4 6.0 0")


def test_it_runs_with_nowhere_to_cache(tmp_path):
    (tmp_path / "file").touch()
    assert python(COUNT_DOTS, NUMBA_CACHE_DIR=str(tmp_path / "file" / "cache")) == "180"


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
