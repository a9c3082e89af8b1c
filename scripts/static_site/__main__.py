"""Writes the site into a folder."""

import json
import shlex
import sys

from static_site.contents import site_files
from static_site.options import Options, parse_options


def write_site(options: Options) -> None:
    """Files of an earlier build are replaced or removed. Any others, such as a CNAME, stay."""
    files, folder = site_files(options.server), options.folder
    listing = folder / "files.json"
    earlier = {entry["path"] for entry in json.loads(listing.read_bytes())} if listing.exists() else set()
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    for file in [
        file for file in folder.rglob("*") if file.relative_to(folder).as_posix() in earlier - set(files)
    ]:
        file.unlink()
    where = shlex.quote(str(folder))
    print(f"The site is in {where}: {len(files)} files, {sum(map(len, files.values())) / 1e6:.1f} MB.")
    print("To preview it, run this and open http://localhost:8000/")
    print(f"    python3 -m http.server --bind 127.0.0.1 --directory {where}")


if __name__ == "__main__":
    try:
        write_site(parse_options())
    except OSError as error:
        sys.exit(f"site: {error.filename}: {error.strerror}")
