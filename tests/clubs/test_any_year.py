"""Whatever a club's members and the machine do, nobody sees another's hand, and nothing is lost.

It is to clubs what `tests/service/test_any_evening.py` is to one table. A founder may keep a code that was
meant for somebody else.
"""

import json
import random
import re
from collections import Counter, defaultdict
from contextlib import closing, suppress

import pytest

from space_dominoes.tables.entries import restore
from tests.support.family import Family, let_days_pass
from tests.support.memory_service import MemoryService, Refused

PEOPLE = ("Ana", "Luis", "Eva", "Sam")
CARD = re.compile(r'(?<=["=-])[0-3]{3}(?=")')


class AnyYear:
    def __init__(self, service, pick):
        self.service, self.pick = service, pick
        self.family = family = Family(service.ask, *PEOPLE)
        self.devices = {who: [token] for who, token in family.tokens.items()}
        self.table_tokens = defaultdict(set)
        """By person and table, all that they have ever been given."""
        self.sockets, self.acknowledged = defaultdict(list), []
        self.first_held = defaultdict(dict)
        """By person, and then by member, how long each table's log was when they took that member's place."""
        for who in PEOPLE:
            family.subscribe(who)
            self.first_held[who][family.numbers[who]] = {}

    def ask(self, path, body=None, token=None):
        try:
            return self.service.ask(path, body, token)
        except Refused as refusal:
            if str(refusal).startswith("500"):
                raise
            return None

    def do(self, who, command, /, **body):
        return self.ask(f"{self.family.path}/{command}", body, self.pick(self.devices[who]))

    def tables_of(self, who):
        views = filter(None, (self.ask(self.family.path, token=token) for token in self.devices[who]))
        tables = [table for view in views for table in view["tables"]]
        for table in tables:
            self.table_tokens[who, table["id"]].add(table["token"])
        return tables

    def at_a_table(self, who, command):
        for table in self.tables_of(who)[:1]:
            self.ask(f"/api/tables/{table['id']}/{command}", {}, table["token"])

    def challenge(self, who):
        members, pace = {self.pick(range(1, 5)) for _ in range(2)}, self.pick(["days", "days", "live"])
        self.do(who, "tables", members=[*members], open=self.pick([0, 0, 1]), pace=pace, rounds=2)
        self.everybody_accepts(who)

    def everybody_accepts(self, _):
        for who in PEOPLE:
            for game in self.service.log.games.values():
                if game.open_seats:
                    self.do(who, f"tables/{game.id}/join")
        for who in PEOPLE:
            for table in self.tables_of(who):
                version = len(self.service.log.stored[table["id"]])
                self.ask(f"/api/tables/{table['id']}/next", {"version": version}, table["token"])

    def play(self, _):
        for who in PEOPLE * self.pick([1, 6]):
            for table in self.tables_of(who):
                path = f"/api/tables/{table['id']}"
                while (view := self.ask(path, token=table["token"])) and view["legal"]:
                    body = {"version": view["version"], "move": view["legal"][0]}
                    if not self.ask(f"{path}/moves", body, table["token"]):
                        break
                    self.acknowledged.append((table["id"], body))

    def watch(self, who):
        for table in self.tables_of(who):
            self.sockets[who, table["id"]].append(self.service.socket(table["id"], table["token"]))

    def take_a_place(self, who):
        """One's own on another device, or anybody's by a founder's code, which the founder may keep."""
        member = self.pick(range(1, 5))
        if not (issued := self.do("Ana", "codes", member=member)):
            return
        lengths = {key: len(rows) for key, rows in self.service.log.stored.items()}
        own = issued["seconds"] == 600
        who, body = "Ana" if own else who, {"code": issued["code"], "key": f"{self.pick(range(10**9)):032}"}
        self.service.log.loses_answers = self.pick([False, True])
        self.ask(f"{self.family.path}/claim", body)
        self.service.log.loses_answers = False
        self.devices[who].append(self.ask(f"{self.family.path}/claim", body)["token"])
        if not own:
            self.first_held[who][member] = lengths

    def sign_out_others(self, who):
        self.do(who, "only-this-device")

    def give_up(self, who):
        self.at_a_table(who, self.pick(["resign", "claim-match", "claim-match"]))

    def leave(self, who):
        if self.pick(range(4)) == 0:
            self.do(who, "leave")

    def days_pass(self, _):
        let_days_pass(self.service, self.pick([0, 1, 4]))

    def the_database_fails(self, who):
        mishap = self.pick(["down", "loses_answers"])
        setattr(self.service.log, mishap, True)
        self.pick([self.play, self.give_up, self.sign_out_others])(who)
        setattr(self.service.log, mishap, False)
        self.service.wait(2)

    STEPS = (
        challenge,
        challenge,
        everybody_accepts,
        play,
        play,
        watch,
        take_a_place,
        take_a_place,
        sign_out_others,
        give_up,
        leave,
        days_pass,
        the_database_fails,
    )

    def nobody_sees_a_hand_that_was_dealt_before_they_held_its_place(self):
        listed = {who: self.tables_of(who) for who in PEOPLE}
        assert not CARD.search(json.dumps([listed, self.service.push.sent]))
        for (who, table_id), tokens in self.table_tokens.items():
            table = restore(None, self.service.log.stored[table_id])
            if table.turn is None:
                continue
            held = self.first_held[who]
            dealt = [
                n
                for n, seat in enumerate(table.seats)
                if seat.member in held and held[seat.member].get(table_id, 0) < table.dealt_version
            ]
            hidden = set.intersection(*(set(table.round.view(seat).unseen) for seat in {None, *dealt}))
            views = [self.ask(f"/api/tables/{table_id}", token=token) for token in tokens]
            views += [socket.view for socket in self.sockets[who, table_id] if not socket.task.done()]
            assert not {min(card, card[::-1]) for card in CARD.findall(json.dumps(views))} & hidden, who

    def nothing_is_lost(self):
        log = self.service.log
        for table_id, body in self.acknowledged:
            following = next(row for row in log.stored[table_id][body["version"] :] if row.kind == "Played")
            assert json.loads(following.data) == {"move": body["move"]}
        with suppress(Refused):  # the club may be empty, and has then taken in its results all the same
            self.family.view()
        recorded = [
            json.loads(row.data)["table"]
            for row in log.stored[f"c-{self.family.id}"]
            if row.kind == "GameEnded"
        ]
        assert sorted(recorded) == sorted(game.id for game in log.games.values() if game.ending)


@pytest.mark.parametrize("years", [8, pytest.param(60, marks=pytest.mark.full)])
@pytest.mark.usefixtures("seeded")
def test_any_year(years):
    happened = Counter()
    for seed in range(years):
        pick = random.Random(seed).choice
        with closing(MemoryService()) as service:
            year = AnyYear(service, pick)
            for _ in range(25):
                step, who = pick(year.STEPS), pick(PEOPLE)
                print(seed, step.__name__, who)
                step(year, who)
                year.nobody_sees_a_hand_that_was_dealt_before_they_held_its_place()
            year.nothing_is_lost()
            happened.update(row.kind for rows in service.log.stored.values() for row in rows)
    assert all(
        happened[kind] for kind in ("Redealt", "Claimed", "Forfeited", "GameEnded", "DeviceAdded", "Erased")
    )
