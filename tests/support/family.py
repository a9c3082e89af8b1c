"""A club and its members, at a service in memory or at a real server."""

import pytest

from tests.support.memory_service import Refused

DAY = 24 * 3600
KEYS = {"p256dh": "B" + "A" * 86, "auth": "A" * 22}


def refused(text):
    return pytest.raises(Refused, match=f"^{text}$")


def asking(server):
    """What `MemoryService.ask` is, for a real server."""

    def ask(target, body=None, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        answer = server.client.request("GET" if body is None else "POST", target, json=body, headers=headers)
        if answer.is_error:
            raise Refused(f"{answer.status_code} {answer.json()['code']}")
        return answer.json() if "json" in answer.headers["content-type"] else answer.text

    return ask


class Family:
    """The first name founds the club. `tokens` has each device, by its owner's name or any other."""

    def __init__(self, ask, founder="Ana", *others, title="Los Pérez"):
        made = ask("/api/clubs", {"title": title, "name": founder})
        self.ask, self.id, self.path = ask, made["id"], f"/api/clubs/{made['id']}"
        self.tokens, self.numbers = {founder: made["token"]}, {founder: 1}
        for name in others:
            self.join(name)

    @classmethod
    def at(cls, ask, club_id):
        """A club that exists already. It knows no tokens yet."""
        family = cls.__new__(cls)
        family.ask, family.id, family.path, family.tokens = ask, club_id, f"/api/clubs/{club_id}", {}
        return family

    def join(self, name, **body):
        joined = self.do(None, "join", name=name, **body)
        self.tokens[name], self.numbers[name] = joined["token"], joined["member"]

    def do(self, who, command, /, **body):
        return self.ask(f"{self.path}/{command}", body, self.tokens.get(who))

    def view(self, who=None, query=""):
        return self.ask(self.path + query, token=self.tokens.get(who))

    def ladder(self, who="Ana"):
        return [(each["name"], each["rating"], each["played"]) for each in self.view(who)["members"]]

    def move_place(self, who, device, by=None):
        code = self.do(by or who, "codes", member=self.numbers[who])["code"]
        self.tokens[device] = self.do(None, "claim", code=code)["token"]

    def subscribe(self, who, language="en"):
        subscription = {"endpoint": f"https://fcm.googleapis.com/{who}", "keys": KEYS}
        self.do(who, "push", subscription=subscription, language=language)

    def challenge(self, who, *others, **terms):
        made = self.do(
            who, "tables", members=[self.numbers[name] for name in others], **{"pace": "days"} | terms
        )
        return Game(self, made["id"], (who, *others))

    def start(self, *players, **terms):
        game = self.challenge(*players, **terms)
        game.accept(*players)
        return game


class Game:
    def __init__(self, family, table_id, players):
        self.family, self.id, self.path = family, table_id, f"/api/tables/{table_id}"
        self.tokens = {}
        for who in players:
            self.sit(who)

    def sit(self, who):
        (self.tokens[who],) = [
            each["token"] for each in self.family.view(who)["tables"] if each["id"] == self.id
        ]

    def do(self, who, command, /, **body):
        return self.family.ask(f"{self.path}/{command}", body, self.tokens.get(who))

    def view(self, who=None):
        return self.family.ask(self.path, token=self.tokens.get(who))

    def act(self, who, command, **body):
        """An open page adds to the next shuffle when it likes, and a client then sends the new version."""
        while True:
            try:
                return self.do(who, command, version=self.view()["version"], **body)
            except Refused as refusal:
                if str(refusal) != "409 stale_version":
                    raise

    def accept(self, *names):
        for who in names:
            self.act(who, "next")

    def on_turn(self):
        view = self.view()
        return None if view["turn"] is None else view["names"][view["turn"]]

    def move(self):
        who = self.on_turn()
        return self.act(who, "moves", move=self.view(who)["legal"][0])

    def play(self, until=lambda view: view["turn"] is None):
        view = self.view()
        while not until(view):
            view = self.move()
        return view

    def take_turn(self):
        turn = self.view()["turn"]
        return self.play(lambda view: view["turn"] != turn)


@pytest.fixture
def family(service):
    return Family(service.ask, "Ana", "Luis", "Eva")


def let_days_pass(service, days):
    """As on a host that sleeps: the time jumps, and the service starts afresh."""
    service.clock.advance(days * DAY)
    service.restart()
    service.wait(2)
