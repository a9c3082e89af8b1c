"""The host in a browser, behind the same `client` as a server, so that one test can drive either."""

import json
from contextlib import contextmanager

import httpx
import pytest

from tests.support.static_site import FileServer

_SEND = """async ([method, path, token, bytes]) => {
  const { send } = await import(new URL("static/hosts/browser/host.js", location.href));
  return send({ method, path, token, body: bytes.length ? new Blob([new Uint8Array(bytes)]) : undefined });
}"""
_CONNECT = """async ([path, greeting]) => {
  const { connect } = await import(new URL("static/hosts/browser/host.js", location.href));
  let queue;
  const frames = new ReadableStream({ start: (made) => void (queue = made) }).getReader();
  return { frames, line: connect(path, greeting, { onFrame: (frame) => queue.enqueue(frame), onLost() {} }) };
}"""


class BrowserHost:
    """`page` shows the static site."""

    def __init__(self, page):
        self.page = page
        self.client = httpx.Client(base_url="http://browser", transport=httpx.MockTransport(self._answer))
        self.log = ""
        page.on("console", lambda message: setattr(self, "log", f"{self.log}{message.text}\n"))

    def _answer(self, request):
        token = request.headers.get("Authorization", "").removeprefix("Bearer ") or None
        call = [request.method, request.url.raw_path.decode()[1:], token, list(request.content)]
        answer = self.page.evaluate(_SEND, call)
        return httpx.Response(answer["status"], text=answer["text"])

    @contextmanager
    def socket(self, path, greeting):
        socket = _Socket(self.page.evaluate_handle(_CONNECT, [path[1:], greeting]))
        yield socket
        socket.opened.evaluate("({ line }) => line.close()")


class _Socket:
    def __init__(self, opened):
        self.opened = opened

    def send(self, text):
        assert self.opened.evaluate("({ line }, frame) => line.send(frame)", json.loads(text))

    def recv(self, timeout):
        read = """({ frames }, seconds) => Promise.race([
          frames.read().then(({ value }) => JSON.stringify(value)),
          new Promise((_, late) => setTimeout(late, 1000 * seconds, new Error("No frame came"))),
        ])"""
        return self.opened.evaluate(read, timeout)


@pytest.fixture(scope="module", params=["server", "browser"])
def host(request):
    """Each of the two hosts of the service."""
    if request.param == "server":
        yield request.getfixturevalue("server")
        return
    files = FileServer(request.getfixturevalue("built_site"), sub_path="")
    with request.getfixturevalue("chromium").new_context() as context:
        page = context.new_page()
        page.goto(f"{files.url}#/rules")
        yield BrowserHost(page)
    files.stop()
