"""Every file of the site, by its path."""

import gzip
import json
from base64 import b64encode
from hashlib import sha256

import msgspec

from environment import ROOT
from space_dominoes import words
from space_dominoes.service.page_data import PAGE_DATA
from space_dominoes.service.page_files import PAGE, slimmed
from static_site.ingredients import HERE, PYODIDE, archives, files_under, wheels

Files = dict[str, bytes]

_PART_BYTES = 2**18
"""A broken download loses no more than the parts under way, and needs no range requests to go on."""
_RECOVER = "static/hosts/offline/recover.js"
_POLICY = (
    "default-src 'none'; script-src 'self' 'sha256-{script}' 'wasm-unsafe-eval'; worker-src 'self'; "
    "style-src 'self'; img-src 'self' data:; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
    "form-action 'none'"
)
_HEAD = """<meta http-equiv="Content-Security-Policy" content="{policy}" />
    <script data-space-dominoes>{script}</script>
    <link rel="manifest" href="manifest.json" />
    <link rel="apple-touch-icon" href="icons/180.png" />
    <title>"""


def site_files(server: str | None) -> Files:
    """`server` is the address of a server for tables with friends, if there is one."""
    kept = _page() | _app() | _python() | {"licences.txt": _licences()}
    page = kept.pop("index.html").replace(b"<title>", _head(kept.pop(_RECOVER), kept))
    # The offline copy is made from this, since some hosts add their own scripts to every HTML file.
    kept["index.txt"] = page
    unkept = {"index.html": page, "server.json": _json({"here": False, "address": server})}
    return kept | unkept | version_files(kept)


def version_files(kept: Files) -> Files:
    """They say which version is the latest, so they are written last, and browsers never keep them."""
    listed = [entry_for(path, content) for path, content in kept.items()]
    hashes = json.dumps({entry["path"]: entry["hash"] for entry in listed})
    worker = (PAGE / "hosts" / "browser" / "service-worker.js").read_text(encoding="utf-8")
    return {
        "files.json": _json(listed),
        "service-worker.js": worker.replace("const FILES = {};", f"const FILES = {hashes};").encode(),
    }


def _page() -> Files:
    files = {f"data/{name}.json": _json(make()) for name, make in PAGE_DATA.items()}
    for language in words.LANGUAGES:
        for file in files_under(words.FOLDER / language):
            files[f"words/{language}/{file.name}"] = _json(json.loads(file.read_bytes()))
    for file in files_under(PAGE):
        path, content = file.relative_to(PAGE).as_posix(), file.read_bytes()
        if file.suffix in (".js", ".css"):
            content = slimmed(file.read_text(encoding="utf-8")).encode()
        files[path if file.suffix == ".html" else f"static/{path}"] = content
    return files


def _head(recover: bytes, files: Files) -> bytes:
    notes = {language: words.say("local.incomplete", language) for language in words.LANGUAGES}
    sizes = {path: len(files[path]) for path in files if path.startswith(("static/", "words/", "data/"))}
    source = recover.decode()
    for name, value in {"NOTES": notes, "SIZES": sizes}.items():
        source = source.replace(f"const {name} = {{}};", f"const {name} = {json.dumps(value)};")
    script = f"(() => {{{source}}})()"
    return _HEAD.format(policy=_POLICY.format(script=_hash(script.encode())), script=script).encode()


def _app() -> Files:
    icons = [
        {"src": f"icons/{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "name": words.say("app.name"),
        "name_localized": {language: words.say("app.name", language) for language in words.LANGUAGES},
        "description": words.say("home.tagline"),
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#0b0d26",
        "theme_color": "#0b0d26",
        "categories": ["games"],
        "icons": icons,
    }
    pictures = {f"icons/{file.name}": file.read_bytes() for file in sorted(HERE.glob("icons/*.png"))}
    return pictures | {"manifest.json": _json(manifest)}


def _python() -> Files:
    made = {file.stem: file.read_bytes() for file in archives().glob("*.zip")}
    loader, runtime, lock, code = (
        (PYODIDE / name).read_bytes()
        for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide-lock.json", "pyodide.asm.wasm")
    )
    lock = _json(json.loads(lock) | {"packages": {}})  # they would come from a CDN
    bundles = {
        "core": [made["game"], loader, runtime, lock, code, made["stdlib"]],
        "engine": [made["numpy"], made["weights"], made["kernels"]],
    }
    files: Files = {}
    listed: dict[str, list[object]] = {}
    for bundle, sources in bundles.items():
        for source in sources:
            parts = parts_of(source)
            files |= parts
            listed.setdefault(bundle, []).append([entry_for(*part) for part in parts.items()])
    return files | {"data/bundles.json": _json(listed)}


def parts_of(archive: bytes) -> Files:
    whole = gzip.compress(archive, compresslevel=7, mtime=0)
    parts = (whole[start : start + _PART_BYTES] for start in range(0, len(whole), _PART_BYTES))
    return {f"python/{sha256(part).hexdigest()[:20]}.bin": part for part in parts}


def _licences() -> bytes:
    texts = {"Space Dominoes": ROOT / "LICENSE"} | {
        file.stem: file for file in files_under(HERE / "licences")
    }
    for file in files_under(wheels()):
        if "licenses" in file.parts:
            texts[file.relative_to(wheels()).as_posix().replace(".dist-info/licenses/", ": ")] = file
    sections = (
        f"{'=' * 78}\n{name}\n{'=' * 78}\n\n{file.read_text(encoding='utf-8')}"
        for name, file in texts.items()
    )
    return "\n\n".join(sections).encode("utf-8-sig")  # a plain server names no encoding


def entry_for(path: str, content: bytes) -> dict[str, object]:
    return {"path": path, "hash": _hash(content), "size": len(content)}


def _hash(content: bytes) -> str:
    return b64encode(sha256(content).digest()).decode()


def _json(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=str)
