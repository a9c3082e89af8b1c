"""Choosing the port. A browser's saved games belong to one address, so it changes as seldom as it can."""

import errno
import hashlib
import http.client
import json
import re
import socket
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from space_dominoes import SpaceDominoesError
from space_dominoes.server.addresses import is_wildcard

APP_NAME = "space-dominoes"
DEFAULT_PORT = 8765
_RESERVED = 10013  # Windows keeps ranges of ports for Hyper-V and WSL
_BACKLOG = 2048
_ANSWER_SECONDS = 4


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    # Connections inherit it. asyncio's own loop, which Windows uses, does not set it for such a socket.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def listen_if_free(host: str, port: int) -> socket.socket | None:
    try:
        return listen(host, port)
    except (OSError, TypeError) as error:  # a name that cannot be encoded is a TypeError
        if getattr(error, "errno", None) == errno.EADDRINUSE or getattr(error, "winerror", None) == _RESERVED:
            return None
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise SpaceDominoesError("cannot_listen", host=host, port=port, cause=cause) from error


def own_host(host: str) -> str:
    """The address at which this computer reaches a server that listens on `host`."""
    if is_wildcard(host):
        return "::1" if ":" in host else "127.0.0.1"
    return host


def kept_port(folder: Path) -> int:
    with suppress(OSError, ValueError):
        port = int((folder / "port").read_text())
        if 0 < port < 2**16:
            return port
    return DEFAULT_PORT


def keep_port(folder: Path, port: int) -> None:
    with suppress(OSError):  # the game can still be played today
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "port").write_text(f"{port}\n")


def fingerprint(database: str) -> str:
    """Tells databases apart without showing, or depending on, a password."""
    place = re.sub(r"//.*@", "//", database).partition("?")[0]
    return hashlib.sha256(place.encode(errors="replace")).hexdigest()[:16]


def served_database(host: str, port: int) -> str | None:
    """The fingerprint of the database behind a port, if the program that has the port is this one."""
    health = ask(host, port, "/api/health")
    return health.get("database") if health.get("app") == APP_NAME else None


def ask(host: str, port: int, path: str, body: object = None) -> dict[str, Any]:
    """What the program on a port of this computer answers, or nothing if that is not a JSON object."""
    with (
        suppress(OSError, ValueError, RecursionError, http.client.HTTPException),
        closing(http.client.HTTPConnection(own_host(host), port, timeout=_ANSWER_SECONDS)) as connection,
    ):
        if body is None:
            connection.request("GET", path)
        else:
            connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
        answer = json.loads(connection.getresponse().read(64 * 1024))
        return answer if isinstance(answer, dict) else {}
    return {}
