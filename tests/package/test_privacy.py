"""An underscore means private to its package."""

import ast
from pathlib import Path

import space_dominoes

PACKAGE = Path(space_dominoes.__file__).parent


def trespasses(package, source):
    """What `source`, in one of our packages, imports from the private parts of another."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for name in (prefix + alias.name for alias in node.names):
                root, *path = name.split(".")
                private = any(part.startswith("_") for part in path[1:])
                if root == PACKAGE.name and private and path[0] != package:
                    yield name


def test_each_form_of_import_is_seen():
    source = """
import space_dominoes.rules._request
from space_dominoes.cli._console import words
def later():
    from space_dominoes.bots import _learned, load
"""
    assert list(trespasses("cli", source)) == [
        "space_dominoes.rules._request",
        "space_dominoes.bots._learned",
    ]


def test_no_package_imports_what_is_private_to_another():
    found = {
        str(path): names
        for path in (file.relative_to(PACKAGE) for file in PACKAGE.rglob("*.py"))
        if (names := list(trespasses(path.parts[0], (PACKAGE / path).read_bytes())))
    }
    assert found == {}
