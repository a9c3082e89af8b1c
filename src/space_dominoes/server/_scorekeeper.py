"""The scorekeeper as one HTML file that needs no server, made of the page's own modules and words."""

import json
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from space_dominoes import words

router = APIRouter()

_STATIC = Path(__file__).resolve().parents[1] / "page"
_ENTRY = _STATIC / "scorekeeper/standalone.js"
_STYLES = (_STATIC / "core/base.css", _STATIC / "scorekeeper/scorekeeper.css")
_WORDS = ("app.", "score.")
_IMPORT = re.compile(r'^import \{([\w\s,]+)\} from "(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|function|async function|class) (\w+))", re.MULTILINE)
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Space Dominoes</title>
<link rel="icon" href="{icon}">
<style>{style}</style>
</head>
<body>
<header id="top">
<span class="brand"><img src="{icon}" alt="" width="30" height="30"><span id="name"></span></span>
<span class="tools"></span><button id="language" class="button quiet"></button>
</header>
<main id="page"></main>
<noscript>Open this file in a browser. <span lang="es">Abre este archivo en un navegador.</span></noscript>
<script type="application/json" id="words">{words}</script>
<script type="module">{script}</script>
</body>
</html>
"""


@router.get("/scorekeeper.html", response_class=HTMLResponse, include_in_schema=False)
def scorekeeper() -> HTMLResponse:
    page, policy = _assemble()
    return HTMLResponse(page, headers={"Content-Security-Policy": f"{policy}; frame-ancestors 'none'"})


@cache
def _assemble() -> tuple[str, str]:
    """The file, and the policy that lets only its own script and style run."""
    modules: dict[Path, str] = {}
    _add_module(_ENTRY, modules)
    script = "\n".join(["const modules = {};", *modules.values()])
    style = "\n".join(_inline_style(path) for path in _STYLES)
    policy = (
        f"default-src 'none'; script-src {_hash_source(script)}; style-src {_hash_source(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    icon = _data_url(_STATIC / "core/icon.svg")
    return _PAGE.format(policy=policy, icon=icon, style=style, words=_catalogues(), script=script), policy


def _add_module(path: Path, modules: dict[Path, str]) -> str:
    """Add a module after those that it imports, as a function that returns its exports; name the result."""
    name = f'modules["{path.relative_to(_STATIC).as_posix()}"]'

    def rewrite_import(found: re.Match[str]) -> str:
        return f"const {{{found[1]}}} = {_add_module((path.parent / found[2]).resolve(), modules)};"

    if path not in modules:
        source = _IMPORT.sub(rewrite_import, path.read_text(encoding="utf-8"))
        exports = ", ".join(_EXPORT.findall(source))
        modules[path] = f"{name} = (() => {{\n{_EXPORT.sub('', source)}return {{ {exports} }};\n}})();"
    return name


def _inline_style(path: Path) -> str:
    style = path.read_text(encoding="utf-8")
    return re.sub(r'url\("(.+?\.svg)"\)', lambda found: f'url("{_data_url(path.parent / found[1])}")', style)


def _catalogues() -> str:
    used = {
        language: {key: text for key, text in words.catalogue(language).items() if key.startswith(_WORDS)}
        for language in words.LANGUAGES
    }
    return json.dumps(used, ensure_ascii=False).replace("<", "\\u003c")


def _data_url(picture: Path) -> str:
    return f"data:image/svg+xml;base64,{b64encode(picture.read_bytes()).decode()}"


def _hash_source(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
