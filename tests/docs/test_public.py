"""All that `docs/public.md` promises is there, and nothing is offered by accident."""

import ast
import inspect
import pkgutil
import re
from pathlib import Path

import pytest
import typer
from websockets.sync.client import connect

import space_dominoes
from space_dominoes import RecordError, SpaceDominoesError
from space_dominoes.cli.main import app

MANUAL = (Path(__file__).parents[2] / "docs" / "public.md").read_text(encoding="utf-8")
# What is set in `__init__` shows only on an instance.
SAMPLES = {SpaceDominoesError: SpaceDominoesError("round_over"), RecordError: RecordError("record_empty")}


def promises(heading):
    """Each `(owner, member)` of the table under a heading."""
    section = MANUAL.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    rows = [line.split("|")[1:3] for line in section.splitlines() if line.startswith("| `")]
    cells = [[re.findall("`([^`]+)`", cell) for cell in row] for row in rows]
    found = [(owner, member) for owners, members in cells for owner in owners for member in members]
    assert found
    return found


@pytest.mark.parametrize(("owner", "member"), promises("Python"))
def test_a_name_and_its_arguments(owner, member):
    name, called, arguments = member.partition("(")
    holder = pkgutil.resolve_name(owner)
    found = getattr(SAMPLES.get(holder, holder), name)
    if called:
        promised = re.findall(r"\w+", arguments)
        taken = [each for each in inspect.signature(found).parameters if each != "self"]
        assert taken[: len(promised)] == promised


@pytest.mark.parametrize("name", ["Card", "Move", "Rules", "Round", "View", "Match", "Result", "Record"])
def test_a_class_shows_only_what_is_promised(name):
    shown = {each for each in dir(getattr(space_dominoes, name)) if each[0] != "_"} - set(dir(str))
    promised = {
        member.partition("(")[0] for owner, member in promises("Python") if owner.endswith(f".{name}")
    }
    assert shown == promised


def test_every_package_is_either_promised_or_says_that_it_is_private():
    folder = Path(space_dominoes.__file__).parent
    promised = {owner.split(".")[1] for owner, _ in promises("Python") if "." in owner}
    for path in folder.glob("*/__init__.py"):
        if path.parent.name not in promised:
            assert "Private" in ast.get_docstring(ast.parse(path.read_text(encoding="utf-8"))), path
            assert f"`{path.parent.name}`" in MANUAL.split("\n## ")[0], path


def test_the_commands_and_their_options():
    root = typer.main.get_command(app)
    offered = {
        (name, flag)
        for name, command in {"": root, **root.commands}.items()
        for option in command.params
        for flag in (*option.opts, *option.secondary_opts)
        if flag.startswith("--")
    }
    assert offered == {("".join(usage.split()[1:2]), flag) for usage, flag in promises("Commands")}


def test_the_routes(server):
    paths = server.client.get("/api/openapi.json").json()["paths"]
    described = {(method.upper(), path) for path in paths for method in paths[path] if "/_page/" not in path}
    assert described <= set(promises("Routes"))
    for method, path in set(promises("Routes")) - described:
        if method == "WebSocket":
            with connect(server.url.replace("http", "ws") + path.format(id="none"), proxy=None) as socket:
                socket.send('{"token": null}')
                assert "no_such_table" in socket.recv()
        else:
            assert server.client.request(method, path).status_code == 200
