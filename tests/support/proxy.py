"""A real reverse proxy. Unlike `page.route`, it gets every request, even the browser's own for the icon."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Proxy:
    """Serves a server's page at the root and under each of `folders`. It carries no sockets."""

    def __init__(self, server, folders):
        asked = self.asked = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                asked.append(self.path)
                folder = next((each for each in folders if self.path.startswith(each)), "/")
                answer = server.client.request(
                    self.command,
                    f"/{self.path.removeprefix(folder)}",
                    content=self.rfile.read(int(self.headers["Content-Length"] or 0)),
                    headers={name: self.headers[name] for name in ["Authorization"] if name in self.headers},
                )
                self.send_response(answer.status_code)
                self.send_header("Content-Type", answer.headers["Content-Type"])
                self.end_headers()
                self.wfile.write(answer.content)

            def do_POST(self):
                self.do_GET()

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._http.socket.listen(64)
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self._http.shutdown()
        self._http.server_close()


@pytest.fixture
def proxy(server):
    running = Proxy(server, ["/a/", "/b/"])
    yield running
    running.stop()
