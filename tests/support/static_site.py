"""The built static site, under a sub-path of a plain file server that a test can watch and break."""

import gzip
import json
import os
import shutil
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from static_site.__main__ import write_site
from static_site.contents import entry_for, parts_of, version_files
from static_site.options import Options
from tests.support.browser import NEXT_CLICK, ROUND_OVER

SUB_PATH = "club/cards/"
NO_NETWORK = "net::ERR_|Failed to fetch|Failed to load resource|when fetching the script|WebSocket"
HOLD_PYTHON = """const Real = Worker;
const held = [];
let free = false;
window.Worker = class extends Real {
  postMessage(...job) {
    held.push(() => super.postMessage(...job));
    if (free) go();
  }
};
window.go = () => {
  free = true;
  for (const send of held.splice(0)) send();
};"""
"""Python is given no job until the page calls `go()`."""
KEEP_PLAYING = f"""() => {{
  const timer = setInterval(() => {{
    if (document.querySelector("{ROUND_OVER}")) clearInterval(timer);
    else {NEXT_CLICK}?.click();
  }}, 50);
}}"""
"""Makes any move whenever it can, from inside the page, until the round's result shows."""


class FileServer:
    def __init__(self, root, sub_path=SUB_PATH):
        self.folder = root / sub_path
        self.sent = []
        """The path of each file that was sent whole."""
        self.refuses = lambda path: False
        """The requests for the paths that this picks fail."""
        self.failure = "hang up"
        """Or "cut short", "silence", "503" or "login page"."""
        self.refused = []
        self.headers = {}
        stopped = self._stopped = threading.Event()
        outer = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                self.name = self.path.partition("?")[0].removeprefix(f"/{sub_path}") or "index.html"
                if not outer.refuses(self.name):
                    super().do_GET()
                    return
                outer.refused.append(self.name)
                if outer.failure == "503":
                    self.send_error(503)
                elif outer.failure == "login page":
                    self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<h1>Log in</h1>")
                elif outer.failure != "hang up":
                    with self.send_head() as file:
                        self.wfile.write(file.read(20))
                    stopped.wait(120 if outer.failure == "silence" else 0.1)

            def end_headers(self):
                for header in outer.headers.items():
                    self.send_header(*header)
                super().end_headers()

            def copyfile(self, source, output):
                super().copyfile(source, output)
                outer.sent.append(self.name)

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root))
        self._http.handle_error = lambda *_: None  # a page that closes hangs up on its downloads
        self.url = f"http://127.0.0.1:{self._http.server_port}/{sub_path}"
        threading.Thread(target=self._http.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        self._stopped.set()
        self._http.shutdown()
        self._http.server_close()


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """Its slow parts are kept from run to run, and shared between processes."""
    folder = tmp_path_factory.mktemp("site")
    write_site(Options(folder, None))
    return folder


@pytest.fixture
def site(built_site, tmp_path):
    """A copy of the site that the test may change."""
    shutil.copytree(built_site, tmp_path / "www" / SUB_PATH)
    served = FileServer(tmp_path / "www")
    yield served
    served.stop()


def publish(site, change_game=lambda archive: b"\0" + archive):
    """A new build. It differs in the game's Python, and in two files of words that belong together."""
    listed = json.loads((site.folder / "files.json").read_bytes())
    kept = {each["path"]: (site.folder / each["path"]).read_bytes() for each in listed}
    for section, key in {"home": "home.unofficial", "scorekeeper": "score.title"}.items():
        path = f"words/en/{section}.json"
        kept[path] = json.dumps(json.loads(kept[path]) | {key: "New!"}).encode()
    bundles = json.loads(kept["data/bundles.json"])
    old = [part["path"] for part in bundles["core"][0]]
    parts = parts_of(change_game(gzip.decompress(b"".join(map(kept.pop, old)))))
    bundles["core"][0] = [entry_for(*part) for part in parts.items()]
    kept |= parts | {"data/bundles.json": json.dumps(bundles).encode()}
    for path in old:
        (site.folder / path).unlink()
    later = time.time() + 2  # a file server dates files by the second
    for path, content in (kept | version_files(kept)).items():
        (site.folder / path).write_bytes(content)
        os.utime(site.folder / path, (later, later))


def wait_until_saved(page):
    """On Home, in English."""
    expect(page.get_by_role("button", name="Ready to play offline")).to_be_visible(timeout=180_000)
    page.wait_for_function("() => navigator.serviceWorker.controller")


def open_table(page, round, *seats):
    """Sit in seat 0 of a table in the page's own host, where a `Round` stands."""
    names = ["Ana", "Luis"][: seats.count("me")]
    setup = {"deck": round.deck, "dealer": round.dealer, "moves": [move for _, move in round.history]}
    body = {"names": names, "seats": seats, "setup": setup}
    start = """async (body) => {
      const { startTable } = await import(new URL("static/table/live/create.js", location.href));
      location.hash = `#/t/${await startTable(body)}`;
    }"""
    page.evaluate(start, body)
    page.locator(".felt").wait_for()


def choose_match(page, level, target):
    """From Home, in English."""
    page.click("#custom")
    page.get_by_label("Seat 2").first.select_option(level)
    page.get_by_label("Points to win").fill(str(target))
    page.get_by_role("button", name="Deal", exact=True).click()


def finish_round(page):
    page.evaluate(KEEP_PLAYING)
    page.locator(ROUND_OVER).wait_for(timeout=180_000)
