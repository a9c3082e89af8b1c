"""The `space-dominoes` command, and `python -m space_dominoes`."""

import sys

from space_dominoes.rules.missing import MissingPackageError, needs_dependencies


def main() -> None:
    try:
        with needs_dependencies():
            from space_dominoes.cli import main as commands

            commands.main()
    except MissingPackageError as error:
        sys.exit(f"space-dominoes: {error}")


if __name__ == "__main__":
    main()
