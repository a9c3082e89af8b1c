"""The built static site, under a sub-path of a plain file server that a test can watch and break."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from static_site.__main__ import write_site
from static_site.options import Options

SUB_PATH = "club/cards/"


class FileServer:
    def __init__(self, root, sub_path=SUB_PATH):
        self.folder = root / sub_path
        self.sent = []
        """The path of each file that was sent whole."""
        self.refuses = lambda path: False
        """The connection breaks, with no answer, for the paths that this picks."""
        outer = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                if not outer.refuses(self.path):
                    super().do_GET()

            def copyfile(self, source, output):
                super().copyfile(source, output)
                outer.sent.append(self.path.removeprefix(f"/{sub_path}") or "index.html")

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root))
        self._http.handle_error = lambda *_: None  # a page that closes hangs up on its downloads
        self.url = f"http://127.0.0.1:{self._http.server_port}/{sub_path}"
        threading.Thread(target=self._http.serve_forever, daemon=True).start()

    def stop(self):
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


def wait_until_saved(page):
    """On Home, in English."""
    expect(page.get_by_role("button", name="Ready to play offline")).to_be_visible(timeout=180_000)
    page.wait_for_function("() => navigator.serviceWorker.controller")


def open_table(page, round, *seats):
    """Sit in seat 0 of a table in the browser's own host, at the deal of a `Round`."""
    names = ["Ana", "Luis"][: seats.count("me")]
    body = {"names": names, "seats": seats, "setup": {"deck": round.deck, "dealer": round.dealer}}
    start = """async (body) => {
      const { startTable } = await import(new URL("static/net/create.js", location.href));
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
