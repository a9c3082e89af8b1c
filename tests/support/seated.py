"""A table on a real server, played through the HTTP interface."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.support.browser_host import BrowserHost
from tests.support.server import wait_for


class Seated:
    """Creates a table. `tokens` holds those of its seats that the test has."""

    def __init__(self, server, *seats, **settings):
        self.server = server
        answer = server.client.post("/api/tables", json={"name": "Ana", "seats": seats} | settings)
        assert answer.status_code == 201, answer.text
        self.created = made = answer.json()
        self.id, self.path = made["id"], f"/api/tables/{made['id']}"
        self.tokens = dict(
            zip(made.get("seats", [made["seat"]]), made.get("tokens", [made["token"]]), strict=True)
        )

    def join(self, name="Luis", **more):
        joined = self.must("join", None, name=name, **more)
        self.tokens[joined["seat"]] = joined["token"]
        return self

    def headers(self, seat):
        return {} if seat is None else {"Authorization": f"Bearer {self.tokens[seat]}"}

    def get(self, path="", seat=None):
        return self.server.client.get(self.path + path, headers=self.headers(seat))

    def view(self, seat=None):
        answer = self.get(seat=seat)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def post(self, command, by, /, **body):
        return self.server.client.post(f"{self.path}/{command}", json=body, headers=self.headers(by))

    def must(self, command, by, /, **body):
        answer = self.post(command, by, **body)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def on_turn(self):
        """Wait for the bots, then give the view of the seat on turn, or a spectator's of a finished round."""

        def ours():
            view = self.view()
            return view["turn"] in (None, *self.tokens) and view

        return self.view(wait_for(ours, seconds=300)["turn"])

    def move(self, move=None):
        view = self.on_turn()
        return self.must("moves", view["seat"], version=view["version"], move=move or view["legal"][0])

    def finish_round(self):
        view = self.on_turn()
        while view["legal"]:
            view = self.must("moves", view["seat"], version=view["version"], move=view["legal"][0])
            if not view["legal"]:
                view = self.on_turn()
        return view

    def all_ready(self, command="next"):
        version = self.view()["version"]
        return [self.must(command, seat, version=version) for seat in self.tokens][-1]

    @contextmanager
    def socket(self, seat=None, server=None, changes=False, **options):
        host, path = server or self.server, f"{self.path}/live"
        greeting = {"token": self.tokens.get(seat)} | ({"changes": True} if changes else {})
        if isinstance(host, BrowserHost):
            with host.socket(path, greeting) as socket:
                yield socket
            return
        url = host.url.replace("http", "ws") + path
        with connect(url, proxy=None, open_timeout=60, **options) as socket:
            socket.send(json.dumps(greeting))
            yield socket


def frame(socket, wanted=lambda _: True):
    """The next frame that is `wanted`."""
    while not wanted(found := json.loads(socket.recv(timeout=60))):
        pass
    return found


def refusal(answer):
    """An error's status and code, having checked its shape."""
    body = answer.json()
    assert body.keys() == {"code", "params", "message"}, body
    return answer.status_code, body["code"]


def setup_of(round, moves=""):
    """The `setup` field that deals `round`."""
    return {"deck": list(map(str, round.deck)), "dealer": round.dealer, "moves": moves.split()}
