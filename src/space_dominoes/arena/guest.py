"""A bot in a seat at a live table, by the same HTTP interface that the page uses."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from space_dominoes import SpaceDominoesError, View
from space_dominoes.arena.invite import Invite
from space_dominoes.bots import Bot
from space_dominoes.rules.shuffle import new_secret

TableView = dict[str, Any]

ANSWER_SECONDS = 10
PING_SECONDS = 5
FIRST_PAUSE, LONGEST_PAUSE = 0.25, 4.0


class Guest:
    """It keeps nothing but its token: after any break, the table's view says what to do next."""

    def __init__(self, invite: Invite, bot: Bot, tell: Callable[..., None]) -> None:
        """`tell(event, **params)` hears of `joined`, `lost`, `back`, `round_over` and `match_over`."""
        self._invite, self._bot, self._tell = invite, bot, tell
        try:
            self._http = httpx.Client(base_url=invite.api, timeout=ANSWER_SECONDS)
        except httpx.InvalidURL as error:
            raise SpaceDominoesError("no_server", server=invite.server, cause=str(error)) from None
        self._token = ""
        self._pause = 0.0
        self._told: set[tuple[object, ...]] = set()

    def sit(self, name: str, rematch: bool = False) -> None:
        """Play to the end of the match, or with `rematch` for good. However it ends, it frees the seat."""
        with self._http:
            self._join(name)
            try:
                while not self._follow(rematch):
                    time.sleep(self._pause)
            finally:
                with suppress(httpx.HTTPError):
                    self._http.post("leave")

    def _join(self, name: str) -> None:
        try:
            answer = self._http.post("join", json={"name": name, "bot": True})
        except (httpx.HTTPError, UnicodeError) as error:
            raise SpaceDominoesError("no_server", server=self._invite.server, cause=str(error)) from None
        joined = self._body(answer, "token")
        self._token = joined["token"]
        self._http.headers["Authorization"] = f"Bearer {self._token}"
        self._tell("joined", name=name, seat=joined["seat"])

    def _follow(self, rematch: bool) -> bool:
        """Play for as long as one connection lasts. True if there is no more to play."""
        try:
            with connect(
                self._invite.socket, ping_interval=PING_SECONDS, ping_timeout=ANSWER_SECONDS
            ) as socket:
                socket.send(json.dumps({"token": self._token}))
                version = -1
                while True:
                    view = self._frame(socket.recv())
                    if view["version"] < version:
                        continue  # the answer to a command has overtaken it
                    self._report(view)
                    if view["phase"] == "match_over" and not rematch:
                        return True
                    version = self._act(view)
        except (OSError, WebSocketException, httpx.HTTPError):
            if not self._pause:
                self._tell("lost")
            self._pause = min(2 * self._pause or FIRST_PAUSE, LONGEST_PAUSE)
            return False

    def _frame(self, text: str | bytes) -> TableView:
        frame: TableView = json.loads(text)
        if "version" in frame:
            return frame
        if frame.get("code") in ("bad_token", "no_such_table"):
            raise SpaceDominoesError("seat_gone")
        raise ConnectionError(frame.get("code"))

    def _report(self, view: TableView) -> None:
        if self._pause:
            self._pause = 0.0
            self._tell("back")
        if result := view["result"]:
            scores = ", ".join(
                f"{name} {score}" for name, score in zip(view["names"], view["scores"], strict=True)
            )
            points = f"{result['points'][view['seat']]:+}"
            self._tell_once(view, "round_over", round=view["round"], points=points, scores=scores)
        if winners := view["winners"]:
            self._tell_once(view, "match_over", winners=", ".join(view["names"][seat] for seat in winners))

    def _tell_once(self, view: TableView, event: str, **params: object) -> None:
        if (key := (event, view["match"], view["round"])) not in self._told:
            self._told.add(key)
            self._tell(event, **params)

    def _act(self, view: TableView) -> int:
        """Do what the table is waiting for, if anything. Returns the first version that can be news."""
        version: int = view["version"]
        seat = view["seats"][view["seat"]]
        if seat["stand_in"]:
            command, body = "return", {}
        elif view["legal"]:
            command, body = "moves", {"version": version, "move": self._bot.choose(View.from_request(view))}
        elif view["phase"] != "playing" and not seat["ready"]:
            command = "rematch" if view["phase"] == "match_over" else "next"
            body = {"version": version, "contribution": new_secret()}
        else:
            return version
        answer = self._http.post(command, json=body)
        if answer.status_code == httpx.codes.CONFLICT:
            return version + 1
        if answer.is_server_error or answer.status_code in (
            httpx.codes.REQUEST_TIMEOUT,
            httpx.codes.TOO_MANY_REQUESTS,
        ):
            answer.raise_for_status()
        return int(self._body(answer, "version")["version"])

    def _body(self, answer: httpx.Response, field: str) -> dict[str, Any]:
        """The JSON of an answer that must have `field`."""
        try:
            body = answer.json()
        except ValueError:
            body = None
        if isinstance(body, dict) and field in body:
            return body
        if isinstance(body, dict) and "message" in body:
            raise SpaceDominoesError("table_refused", cause=body["message"])
        raise SpaceDominoesError("not_our_server", server=self._invite.server, status=answer.status_code)
