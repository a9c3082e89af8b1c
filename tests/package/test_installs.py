"""The package installs and plays away from the checkout, however it is shipped."""

import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parents[2]
UV = "uv"
NETWORK = {name: value for name, value in os.environ.items() if name.startswith(("SSL", "PIP", "UV_"))}
NEWEST_PYTHON = "3.15"  # the newest that the pinned Numba supports


def run(*command, **options):
    return subprocess.run(
        list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True, **options
    ).stdout


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(UV, "build", "-q", "--no-build-isolation", "--python", sys.executable, "-o", folder, ROOT)
    return folder


def newest_python(folder):
    """From the machine, from conda-forge, or else by uv's own download."""
    if found := shutil.which(f"python{NEWEST_PYTHON}"):
        return found
    if shutil.which("micromamba"):
        channel = ("--override-channels", "-c", "conda-forge")
        run("micromamba", "create", "-qy", *channel, "-p", folder, f"python={NEWEST_PYTHON}")
        return folder / "bin" / "python"
    return NEWEST_PYTHON


def install(folder, package, python=sys.executable):
    run(UV, "venv", "-q", "--python", python, folder)
    pins = ROOT / "requirements" / "play.txt"
    run(UV, "pip", "install", "-q", "--link-mode=copy", "--python", folder, "-c", pins, package)
    return folder / "bin" / "space-dominoes"


def as_a_new_user(home):
    """An empty home, and a browser that notes the address that it is asked to open."""
    home.mkdir()
    browser = home / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {home}/opening && mv {home}/opening {home}/opened\n')
    browser.chmod(0o755)
    return {"PATH": os.defpath, "HOME": str(home), "BROWSER": str(browser)}


def opens_a_table(command, environment):
    opened = Path(environment["HOME"]) / "opened"
    with subprocess.Popen(command, env=environment, cwd=environment["HOME"]) as server:
        try:
            while not opened.exists():
                assert server.poll() is None
                time.sleep(0.1)
            with httpx.Client(base_url=opened.read_text().strip(), trust_env=False, timeout=60) as client:
                for path in ("/", "/words/es/rules.json", "/api/health"):
                    assert client.get(path).status_code == 200
                table = client.post("/api/tables", json={"name": "Ana", "seats": ["me", "bot:tips"]})
                assert table.status_code == 201
        finally:
            server.send_signal(signal.SIGINT)


def test_the_wheel_holds_every_file_of_the_package(dist):
    shipped = set(zipfile.ZipFile(next(dist.glob("*.whl"))).namelist())
    assert shipped >= set(run("git", "ls-files", "space_dominoes", cwd=ROOT / "src").splitlines())
    for part in ("page/index.html", "words/es/rules.json", ".npz", "versions/0001_events.py"):
        assert any(name.endswith(part) for name in shipped), part


WITH_NOTHING_ELSE = """
import importlib, importlib.metadata, pathlib
import space_dominoes
from space_dominoes import Match, Record, Round, bots

assert [each.name for each in importlib.metadata.distributions()] == ["space-dominoes"]
assert importlib.metadata.version("space-dominoes") == space_dominoes.__version__
for name in ("random", *bots.LADDER[: bots.LADDER.index("skilled")]):
    round = Match.start(seed=1).deal(1)
    while not round.over:
        round = round.play(bots.load(name).choose(round.view(round.turn)))
view = Round.deal(seed=1).view(1)
assert view.sample(1).view(1) == view
record, file = Record.of(round, ["Íñigo", "Zoë"]), pathlib.Path("game.sdr")
file.write_text(str(record), encoding="utf-8")
assert Record.read(file) == record

for call in (
    lambda: Record.parse(str(record).encode("utf-16")),
    lambda: bots.load("expert"),
    lambda: bots.evaluate(view),
    lambda: bots.playouts(round),
    lambda: importlib.import_module("space_dominoes.envs.gymnasium"),
):
    try:
        call()
    except ImportError as error:
        print(error)
"""


def test_with_no_dependencies_the_core_works_and_the_rest_names_what_is_missing(dist, tmp_path):
    run(UV, "venv", "-q", "--python", sys.executable, venv := tmp_path / "venv")
    run(UV, "pip", "install", "-q", "--no-deps", "--python", venv, next(dist.glob("*.whl")))
    message = "This needs {}, which is not installed. In the project's folder, run: pip install ."
    printed = run(venv / "bin" / "python", "-I", "-c", WITH_NOTHING_ELSE, cwd=tmp_path)
    assert printed.splitlines() == [message.format(name) for name in ("charset_normalizer", *["numpy"] * 4)]
    done = subprocess.run([venv / "bin" / "space-dominoes"], capture_output=True, text=True, env={})
    assert (done.returncode, done.stderr) == (1, f"space-dominoes: {message.format('typer')}\n")


def test_play_opens_a_table(tmp_path):
    opens_a_table([sys.executable, ROOT / "play"], NETWORK | as_a_new_user(tmp_path / "home"))


@pytest.mark.full
def test_the_wheel_on_the_newest_python(dist, tmp_path):
    command = install(tmp_path / "venv", next(dist.glob("*.whl")), newest_python(tmp_path / "python"))
    environment = as_a_new_user(tmp_path / "home")
    opens_a_table([command], environment)
    game = run(command, "play", "--bot", "expert", "--rounds", 1, input="1\n" * 200, env=environment)
    assert "Score:" in game


@pytest.mark.full
def test_the_sdist_in_a_read_only_place(dist, tmp_path):
    command = install(tmp_path / "venv", next(dist.glob("*.tar.gz")))
    package = next((tmp_path / "venv").glob("lib/*/site-packages/space_dominoes"))
    for folder in [package, *(path for path in package.rglob("*") if path.is_dir())]:
        (folder / "__pycache__").touch()  # root ignores permissions, but cannot make a folder where a file is
        folder.chmod(0o555)
    before = sorted(package.rglob("*"))
    assert package / "py.typed" in before
    environment = as_a_new_user(tmp_path / "home")
    opens_a_table([command], environment)
    game = run(command, "play", "--bot", "expert", "--rounds", 1, input="1\n" * 200, env=environment)
    assert "Score:" in game
    assert sorted(package.rglob("*")) == before


@pytest.mark.full
def test_a_git_url(tmp_path):
    command = install(tmp_path / "venv", f"git+{ROOT.as_uri()}")
    opens_a_table([command], as_a_new_user(tmp_path / "home"))


@pytest.mark.full
def test_a_fresh_clone_with_only_python(tmp_path):
    run("git", "clone", "-q", ROOT, tmp_path / "a clone")
    python = Path(sys.executable).resolve()
    opens_a_table([python, tmp_path / "a clone" / "play"], NETWORK | as_a_new_user(tmp_path / "home"))
