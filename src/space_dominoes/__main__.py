"""`python -m space_dominoes` is the `space-dominoes` command."""

from space_dominoes.cli.main import main

if __name__ == "__main__":
    main()
