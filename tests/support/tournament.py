"""A tournament, with its entrants' tokens."""

import io
from collections import defaultdict
from itertools import cycle
from zipfile import ZipFile

from space_dominoes import Record
from space_dominoes.records import origins_of

NAMES = ("Ana", "Luis", "Eva", "Sam", "Íñigo", "Bo", "Carmen", "Dev", "Noor", "Pau", "Rosa", "Teo")


class InTurns:
    """Sends each request to the next of some servers."""

    def __init__(self, *servers):
        self._servers = cycle(servers)

    def ask(self, target, body=None, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        answer = next(self._servers).client.request(
            "GET" if body is None else "POST", target, json=body, headers=headers
        )
        return (
            answer.raise_for_status().json() if "json" in answer.headers["content-type"] else answer.content
        )


class Night:
    """`service` is anything with the `ask` of a `MemoryService`."""

    def __init__(self, service, entrants, **plan):
        made = service.ask("/api/tournaments", {"title": "Friday", "stages": 2, "deals": 2} | plan)
        self.service, self.id, self.tokens = service, made["id"], {"organiser": made["token"]}
        for name in NAMES[:entrants]:
            self.join(name)

    @classmethod
    def of(cls, service, tournament_id, tokens):
        """One that has been made already."""
        night = cls.__new__(cls)
        night.service, night.id, night.tokens = service, tournament_id, tokens
        return night

    @property
    def path(self):
        return f"/api/tournaments/{self.id}"

    def join(self, name):
        self.tokens[name] = self.do(None, "join", name=name)["token"]

    def do(self, who, command, /, **body):
        return self.service.ask(f"{self.path}/{command}", body, self.tokens.get(who))

    def view(self, who=None):
        return self.service.ask(self.path, token=self.tokens.get(who))

    def start(self):
        return self.do("organiser", "start")["pairings"]

    def at(self, pairing, who=None, rest="", body=None):
        return self.service.ask(f"/api/tables/{pairing['id']}{rest}", body, self.tokens.get(who))

    def finish_deal(self, pairing):
        """Each plays a move that depends on their name, so that the tables differ."""
        people = [name for name in pairing["names"] if name in self.tokens]
        while not (view := self.at(pairing, people[0]))["result"]:
            if (who := view["names"][view["turn"]]) not in people:
                continue
            view = self.at(pairing, who)
            if view["legal"]:
                links = [move for move in view["legal"] if move != "draw"] or view["legal"]
                self.at(
                    pairing,
                    who,
                    "/moves",
                    {"version": view["version"], "move": links[ord(who[-1]) % len(links)]},
                )
        return view

    def next_deal(self, pairing):
        version = self.at(pairing)["version"]
        for name in set(pairing["names"]) & self.tokens.keys():
            self.at(pairing, name, "/next", {"version": version})

    def finish_tables(self, pairings):
        for pairing in pairings:
            while self.finish_deal(pairing)["phase"] != "match_over":
                self.next_deal(pairing)


def records_in(archive):
    with ZipFile(io.BytesIO(archive)) as opened:
        return {name: Record.parse(opened.read(name)) for name in opened.namelist()}


def scores_from(records, absent=()):
    """Each person's score, worked out from the records alone. Those `absent` never moved for themselves."""
    deals, people = defaultdict(dict), set()
    for record in records.values():
        people |= {name for name, level in zip(record.names, record.levels, strict=True) if not level}
        for round, origin in zip(record.rounds, origins_of(record), strict=True):
            for seat, name in enumerate(record.names):
                deals[round.deck][name] = (
                    round.result.points[seat],
                    origin.bot_played and origin.bot_played[seat],
                )
    scores = dict.fromkeys(people, 0)
    for deal in deals.values():
        worst = min(points for points, _ in deal.values())
        for name in people:
            points, by_bot = deal.get(name, (worst, False))
            scores[name] += worst if by_bot and name in absent else min(points, 0) if by_bot else points
    return scores
