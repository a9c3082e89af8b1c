"""The command line of `./site`. It needs nothing installed, so a mistake is refused before any set-up."""

import argparse
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit


class Options(NamedTuple):
    folder: Path
    server: str | None


def parse_options() -> Options:
    parser = argparse.ArgumentParser("./site", description="Build the game as a static site.")
    parser.add_argument("folder", metavar="FOLDER", type=_folder, help="new, empty, or an earlier build")
    parser.add_argument("--server", metavar="URL", type=_address, help='where "With friends" leads')
    return Options(**vars(parser.parse_args()))


def _folder(text: str) -> Path:
    folder = Path(text).expanduser().absolute()
    if folder.exists() and not folder.is_dir():
        raise argparse.ArgumentTypeError(f"{text} is a file, not a folder")
    is_ours = all((folder / name).exists() for name in ("files.json", "data/bundles.json"))
    shown = [file for file in folder.glob("[!.]*") if file.name != "CNAME"]
    if shown and not is_ours:
        raise argparse.ArgumentTypeError(f"{text} holds other files; name a new or empty folder")
    return folder


def _address(text: str) -> str | None:
    if not text.strip():
        return None
    url = urlsplit(text.strip())
    if url.scheme not in ("http", "https") or not url.hostname:
        raise argparse.ArgumentTypeError(f"{text} is not an address like https://cards.example.org/")
    return f"{url.scheme}://{url.netloc}{url.path.rstrip('/')}/"
