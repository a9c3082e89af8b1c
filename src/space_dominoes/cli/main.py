"""The command line: its commands, and how it ends."""

import io
import sys
from importlib import import_module
from itertools import chain
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from space_dominoes.cli._console import language, printable
from space_dominoes.rules.errors import SpaceDominoesError

SECTIONS = {
    "Commands": ("serve", "play", "replay", "review", "verify"),
    "For hosts": ("backup", "restore"),
    "For people who write bots": ("arena", "league", "bot", "connect"),
    "For maintainers": ("train", "bench", "puzzles", "strategy"),
}


class _Sections(TyperGroup):
    """Typer's own help panels need Rich."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for title, names in SECTIONS.items():
            summaries = (self.commands[name].get_short_help_str(limit=200) for name in names)
            with formatter.section(title):
                formatter.write_dl([*zip((name.ljust(width) for name in names), summaries, strict=True)])


app = typer.Typer(
    name="space-dominoes",
    cls=_Sections,
    rich_markup_mode=None,  # Rich would double the time that --help takes
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for name in chain(*SECTIONS.values()):
    app.command()(getattr(import_module(f"space_dominoes.cli._{name}"), name))


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("space-dominoes", version("space-dominoes"))
        raise typer.Exit


@app.callback(invoke_without_command=True)
def root(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    """Space Dominoes. With no command, start the server and open the table in the browser."""
    if context.invoked_subcommand is None:
        from space_dominoes.cli._serve import serve

        serve()


def main() -> None:
    """Exit with 0 on success, 1 on bad input, 2 on bad usage and 130 on Ctrl-C."""
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # a closed input reads as an empty one
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an ASCII pipe must not choke on a name
    try:
        app(prog_name="space-dominoes")
    except SpaceDominoesError as error:
        sys.exit(f"space-dominoes: {printable(error.message(language()))}")
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        sys.exit(f"space-dominoes: {printable(cause)}")
