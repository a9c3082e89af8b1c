"""`space-dominoes serve`."""

import gc
import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from space_dominoes.cli._console import LanguageOption, words
from space_dominoes.rules.errors import SpaceDominoesError


class LogLevel(StrEnum):
    DEBUG = "debug"
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


_PRIVATE_NETWORKS = ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "127.0.0.0/8", "fc00::/7", "::1"]
"""Where a container host's proxy comes from."""

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="URL",
        help="sqlite:///FILE or postgresql://…; by default $SPACE_DOMINOES_DB, or a file of your own.",
    ),
]


def database_address(given: str | None) -> str:
    return given or os.environ.get("SPACE_DOMINOES_DB") or f"sqlite:///{_data_folder() / 'tables.db'}"


def _data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("space-dominoes", appauthor=False)


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(envvar="PORT", min=0, max=65535, help="By default the one used last time, or 8765."),
    ] = None,
    db: DatabaseOption = None,
    browser: Annotated[bool, typer.Option(help="Open the game in the browser.")] = True,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let the local network in, and show its QR code.")
    ] = False,
    public_url: Annotated[
        str | None,
        typer.Option(
            envvar="RENDER_EXTERNAL_URL", metavar="URL", help="The address for shared links, behind a proxy."
        ),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ADDRESS", help="Believe X-Forwarded-For from this address or network. Repeatable."
        ),
    ] = None,
    rate_limit: Annotated[bool, typer.Option(help="Limit each address. Turn it off for load tests.")] = True,
    keep_days: Annotated[
        int, typer.Option(min=0, help="Remove tables untouched for this long, but no club's; 0 keeps all.")
    ] = 365,
    site: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Serve this site, built by ./site, as the page.")
    ] = None,
    password: Annotated[
        str | None,
        typer.Option(
            envvar="SPACE_DOMINOES_PASSWORD",
            metavar="WORD",
            help="Needed to make a table, a tournament or a club, never to join one or to take the tutorial.",
        ),
    ] = None,
    hosted: Annotated[
        bool,
        typer.Option(
            "--hosted",
            envvar="SPACE_DOMINOES_HOSTED",
            help="On a container host: believe its proxy, hide /metrics, and keep nothing on its disk.",
        ),
    ] = False,
    log_level: Annotated[
        LogLevel | None, typer.Option(case_sensitive=False, help="By default info; on a terminal, warning.")
    ] = None,
    lang: LanguageOption = None,
) -> None:
    """Start the server, and open the game in the browser."""
    gc.disable()  # a second of imports makes no garbage; `run_server` turns it on again
    from space_dominoes.server import ports
    from space_dominoes.server.addresses import Addresses, checked_proxies, checked_public_url, url_of
    from space_dominoes.server.site import checked_site

    site = site and checked_site(site)
    public_url = checked_public_url(public_url) if public_url else None
    proxies = checked_proxies(trusted_proxy or []) + _PRIVATE_NETWORKS * hosted
    folder, database = _data_folder(), database_address(db)
    if hosted and database.startswith("sqlite"):
        raise SpaceDominoesError("no_lasting_disk")
    wanted = ports.kept_port(folder) if port is None else port

    listener = ports.listen_if_free(host, wanted)
    if listener is None:
        serving = ports.served_database(host, wanted)
        running = serving == ports.fingerprint(database)
        # A service that was told its port must not seem to have started.
        if running and (port is None or browser):
            _join_running(host, wanted, browser=browser, lan=lan)
            return
        if port is not None:
            raise SpaceDominoesError("already_running" if serving else "port_taken", port=port)
        listener = ports.listen(host, 0)
        print(words("serve.moved", taken=wanted, port=listener.getsockname()[1]), flush=True)
        if serving is None:  # our own server on another database keeps its address, and its saved games
            ports.keep_port(folder, listener.getsockname()[1])
    addresses = Addresses(host, listener.getsockname()[1], public_url, tuple(proxies))
    url = f"{url_of(ports.own_host(host), addresses.port)}/"

    from space_dominoes.cli._warm_up import warm_up_meanwhile
    from space_dominoes.server.json_lines import write_diagnostics
    from space_dominoes.server.process import run_server

    async def on_start() -> None:
        print(words("serve.running", url=url), flush=True)
        if lan:
            _show_lan(await addresses.opened_to_lan(), addresses.other_networks())
        if browser:
            _open_browser(url)
        warm_up_meanwhile()

    write_diagnostics(log_level)
    run_server(
        listener,
        addresses,
        database,
        rate_limit=rate_limit,
        keep_days=keep_days,
        site=site,
        password=password and password.strip(),
        show_metrics=not hosted,
        on_start=on_start,
    )


def _join_running(host: str, port: int, *, browser: bool, lan: bool) -> None:
    import webbrowser

    from space_dominoes.server.addresses import url_of
    from space_dominoes.server.ports import ask, own_host

    url = f"{url_of(own_host(host), port)}/"
    print(words("serve.already", url=url), flush=True)
    if lan:
        link = ask(host, port, "/api/_page/links", {})
        link = link if link.get("url") else ask(host, port, "/api/_page/lan", {})
        _show_lan(link.get("url"), link.get("others", []))
    if browser:
        webbrowser.open(url)


def _open_browser(url: str) -> None:
    import threading
    import webbrowser

    # Some ways of opening a browser return only when it closes.
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def _show_lan(url: str | None, others: list[str]) -> None:
    if url is None:
        print(words("error.no_network"), file=sys.stderr, flush=True)
        return
    import segno

    print(words("serve.lan", url=url))
    segno.make_qr(url).terminal(compact=sys.stdout.encoding.lower().startswith("utf"), border=2)
    if others:
        print(words("serve.other_networks", addresses=", ".join(others)))
    sys.stdout.flush()
