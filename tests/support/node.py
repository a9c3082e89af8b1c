"""The page's modules that need no document, run by Node."""

import json
import subprocess

from benchmarks.rating import NODE
from space_dominoes.service.page_files import PAGE
from space_dominoes.service.wire import encode

_PROGRAM = """
import {{ readFileSync }} from "node:fs";
const load = (path) => import(new URL(path, "{page}/"));
console.log(JSON.stringify(await ({function})(JSON.parse(readFileSync(0, "utf8")))));
"""


def in_node(function, argument):
    """What a JavaScript function returns. `await load("ui/links.js")` gives it a module of the page."""
    program = _PROGRAM.format(page=PAGE.as_uri(), function=function)
    command = [NODE, "--input-type=module", "--eval", program]
    return json.loads(subprocess.check_output(command, input=encode(argument)))
