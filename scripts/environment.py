"""The Python environment that `./play`, `./site` and `./test` make for themselves, from hashed pins."""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
TOOLS = ROOT / ".tools"
_BIN = "Scripts" if os.name == "nt" else "bin"
PYTHON = VENV / _BIN / ("python.exe" if os.name == "nt" else "python")
INTEL_MAC = """\
Space Dominoes cannot be installed on a Mac with an Intel processor, because its compiler, Numba, is no
longer made for one. On a Mac with an Apple processor, use a Python built for arm64.
Space Dominoes no se puede instalar en un Mac con procesador Intel, porque su compilador, Numba, ya no se
hace para ellos. En un Mac con procesador Apple, usa un Python para arm64."""


def run(*command: object, environment: dict[str, str] | None = None) -> None:
    """Run a step of the set-up, and stop with a plain message if it fails."""
    if subprocess.call([str(part) for part in command], cwd=ROOT, env=os.environ | (environment or {})):
        sys.exit(f"Set-up failed at: {' '.join(map(str, command))}\nThe cause is shown above.")


def is_current(stamp: Path, *sources: Path) -> bool:
    return stamp.exists() and stamp.read_text() == fingerprint(*sources)


def fingerprint(*sources: Path) -> str:
    return hashlib.sha256(b"".join(bytes(source) + source.read_bytes() for source in sources)).hexdigest()


def uv() -> str:
    """The pinned uv: the one on the path if it is that, or else our own copy."""
    home, pins = TOOLS / "uv", ROOT / "requirements" / "uv.txt"
    own = os.pathsep.join([str(home / _BIN), str(home / "bin")])
    pinned = pins.read_text().partition("\nuv==")[2].split()[0]
    on_path = shutil.which("uv")
    for program in filter(None, (on_path, shutil.which("uv", path=own))):
        said = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
        if said.split()[:2] == ["uv", pinned]:
            return program
    shutil.rmtree(home, ignore_errors=True)
    install = ("-m", "pip", "install", "-q", "--disable-pip-version-check", "-r", pins)
    if subprocess.run([sys.executable, "-m", "venv", home], capture_output=True).returncode == 0:
        run(home / _BIN / "python", *install)
    elif subprocess.run([sys.executable, "-m", "pip", "-V"], capture_output=True).returncode == 0:
        shutil.rmtree(home, ignore_errors=True)
        run(sys.executable, *install, "--target", home)
    elif on_path and Path(on_path).exists():
        shutil.rmtree(home, ignore_errors=True)
        run(on_path, "venv", "-q", "--python", sys.executable, home)
        run(on_path, "pip", "install", "-q", "--python", home, "-r", pins)
    else:
        sys.exit("This Python has neither venv nor pip. On Debian or Ubuntu: sudo apt install python3-venv")
    return shutil.which("uv", path=own) or sys.exit(f"uv was installed, but is not in {home}.")


def prepare(purpose: str) -> None:
    """Install `requirements/PURPOSE.txt` and the game into `.venv`, unless they are there already."""
    if sys.version_info < (3, 11):  # noqa: UP036  (an old Python must get this far)
        sys.exit(f"Space Dominoes needs Python 3.11 or newer. This is {sys.version.split()[0]}.")
    if sys.platform == "darwin" and platform.machine() == "x86_64":
        sys.exit(INTEL_MAC)
    pins = ROOT / "requirements" / f"{purpose}.txt"
    stamp, sources = VENV / f"installed-{purpose}", (pins, ROOT / "pyproject.toml")
    if not (PYTHON.exists() and is_current(stamp, *sources)):
        print("Installing, just this once... / Instalando, solo esta vez...", file=sys.stderr, flush=True)
        if not PYTHON.exists():
            run(uv(), "venv", "-q", "--clear", "--python", sys.executable, VENV)
        install = (uv(), "pip", "install", "-q", "--python", PYTHON)
        run(*install, "--compile-bytecode", "--require-hashes", "-r", pins)
        run(*install, "--no-deps", "--no-build-isolation", "--reinstall", "--editable", ROOT)
        stamp.write_text(fingerprint(*sources))
    add_to_path(PYTHON.parent)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # containers set it, and every start would compile again


def add_to_path(folder: Path) -> None:
    os.environ["PATH"] = os.pathsep.join([str(folder), os.environ.get("PATH", "")])


def hand_over(*arguments: str) -> None:
    """Become the environment's Python, so that signals and the exit code are its own."""
    command = [str(PYTHON), *arguments]
    if os.name == "nt":  # exec there returns to the prompt while the program still runs
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)
