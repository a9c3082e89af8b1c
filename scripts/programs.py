"""The programs outside Python that the tests need: Chromium, PostgreSQL and the JavaScript checkers."""

import os
import shutil
import sys
from pathlib import Path

from environment import PYTHON, ROOT, TOOLS, VENV, add_to_path, fingerprint, is_current, run, uv


def provide_programs() -> None:
    add_to_path(TOOLS / "conda" / "bin")
    _chromium()
    if not (shutil.which("initdb") or any(Path("/usr/lib/postgresql").glob("*/bin/initdb"))):
        _install(debian="postgresql", other="postgresql")
    _javascript_checkers()


def provide_heavy_programs() -> None:
    """What only `./test --full` needs. It installs them on Debian and its relatives."""
    from_debian = {
        "WebKitWebDriver": "webkit2gtk-driver",
        "Xvfb": "xvfb",
        "caddy": "caddy",
        "ip": "iproute2",
        "nginx": "nginx-light",
        "systemd-analyze": "systemd",
    }
    if missing := [package for program, package in from_debian.items() if not shutil.which(program)]:
        _apt(*missing)
    if not (TOOLS / "conda" / "bin" / "geckodriver").exists():
        _conda("firefox", "geckodriver")
    if not shutil.which("actionlint"):
        _conda("actionlint")


def learner_python() -> Path:
    """A Python with the game and sb3-contrib. It has an environment of its own, as PyTorch is huge."""
    home = TOOLS / "learner"
    python, stamp = home / PYTHON.relative_to(VENV), home / "installed"
    sources = (ROOT / "requirements" / "learner.txt", ROOT / "pyproject.toml")
    if not is_current(stamp, *sources):
        run(uv(), "venv", "-q", "--seed", "--allow-existing", "--python", sys.executable, home)
        # Unlike uv, pip follows this machine's pip settings, which may offer a small CPU build of PyTorch.
        run(python, "-m", "pip", "install", "-q", "--no-compile", "-r", sources[0], "--editable", ROOT)
        stamp.write_text(fingerprint(*sources))
    return python


def _chromium() -> None:
    if os.environ.get("CHROMIUM"):
        return
    release = Path("/etc/os-release")
    if release.exists() and "ID=debian" in release.read_text().splitlines():
        browsers = ("chromium", "chromium-headless-shell")
        if not all(map(shutil.which, browsers)):
            _apt(*browsers, "fonts-dejavu-core", "fonts-noto-core", "fonts-noto-color-emoji")
    elif not any(map(shutil.which, ("chromium", "chromium-browser"))):
        # Ubuntu's Chromium is a snap, which containers cannot run.
        run(PYTHON, "-m", "playwright", "install", "--with-deps", "chromium")


def provide_npm_packages() -> None:
    add_to_path(TOOLS / "conda" / "bin")
    stamp, lock = ROOT / "node_modules" / "installed", ROOT / "package-lock.json"
    if not is_current(stamp, lock):
        if not shutil.which("npm"):
            _install(debian="npm", other="nodejs")
        run(shutil.which("npm"), "ci", "--ignore-scripts", "--loglevel=error")
        stamp.write_text(fingerprint(lock))


def _javascript_checkers() -> None:
    provide_npm_packages()
    add_to_path(ROOT / "node_modules" / ".bin")
    # Playwright's Node is pinned with it, and is recent where a distribution's is too old for the checkers.
    add_to_path(next(VENV.glob("**/site-packages/playwright/driver")))


def _install(debian: str, other: str) -> None:
    if shutil.which("apt-get"):
        _apt(debian)
    elif shutil.which("micromamba"):
        _conda(other)
    elif shutil.which("brew"):
        run("brew", "install", other)
    else:
        sys.exit(f"The tests need {other}. Install it, or micromamba, and run them again.")


def _conda(*packages: str) -> None:
    if not shutil.which("micromamba"):
        sys.exit(
            f"The tests need {', '.join(packages)} from conda-forge. Install micromamba, and run them again."
        )
    action = "install" if (TOOLS / "conda").exists() else "create"
    run(
        "micromamba",
        action,
        "-qy",
        "--override-channels",
        "-c",
        "conda-forge",
        "-p",
        TOOLS / "conda",
        *packages,
    )


def _apt(*packages: str) -> None:
    apt = (*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq")
    run(*apt, "update")
    run(*apt, "install", "-y", "--no-install-recommends", *packages)
