"""The time from the command to the first page, and the page's weight: python -m benchmarks.first_page"""

import http.client
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks._clients import serving
from tests.support.browser import FLAGS, chromium_path
from tests.support.command import COMMAND
from tests.support.server import free_port

RUNS = 7
BARE_STARLETTE = """
import sys, uvicorn
from starlette.responses import Response
uvicorn.run(Response(), port=int(sys.argv[-1]), lifespan="off")
"""


def seconds_to_page(command):
    port, start = free_port(), time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*command, "--port", str(port)], **quiet) as process:
        while process.poll() is None:
            with (
                suppress(ConnectionRefusedError),
                closing(http.client.HTTPConnection("127.0.0.1", port)) as web,
            ):
                web.request("GET", "/")
                assert web.getresponse().status == 200
                process.kill()
                return time.perf_counter() - start
            time.sleep(0.01)
    raise SystemExit(f"{command} ended without serving a page")


def first_launch():
    with tempfile.TemporaryDirectory() as folder:
        return seconds_to_page([*COMMAND, "serve", "--no-browser", "--db", f"sqlite:///{folder}/new.db"])


def print_weight():
    """All that Chromium fetches, other than views, for the home page and then for a table."""
    with serving("sqlite") as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS).new_page()
        answers = []
        page.on("response", lambda answer: "/api/" in answer.url or answers.append(answer))

        def weigh(screen, selector):
            page.wait_for_selector(selector)
            page.wait_for_load_state("networkidle")
            files = {answer.url: answer for answer in answers}.values()
            size = sum(len(answer.body()) for answer in files) / 1000
            sent = sum(answer.request.sizes()["responseBodySize"] for answer in files) / 1000
            print(f"{screen}: {len(files)} files, {size:.0f} KB ({sent:.0f} KB as sent)")

        page.goto(server.url)
        weigh("home", "#play")
        page.click("#play", delay=500)
        weigh("home and a table", ".hand.active")


if __name__ == "__main__":
    ours = median(first_launch() for _ in range(RUNS))
    bare = median(seconds_to_page([sys.executable, "-c", BARE_STARLETTE]) for _ in range(RUNS))
    print(f"first page, with a new database: {ours:.2f} s; an empty Starlette app: {bare:.2f} s")
    print_weight()
