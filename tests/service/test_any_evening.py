"""Whatever people and the machine do, in any order, the service wrongs nobody.

The steps are drawn by a seeded generator of our own. Hypothesis favours small and repeated choices, with
which a table hardly ever leaves its lobby.
"""

import json
import random
import re
from collections import Counter
from contextlib import closing, suppress
from itertools import count, permutations

import pytest

from space_dominoes.tables.entries import restore
from tests.support.memory_service import MemoryService, Party, Refused

PEOPLE = ("Ana", "Luis", "Eva", "Sam")
SELDOM = (False, False, True)
CARD = re.compile(r'(?<=["=-])[0-3]{3}(?=")')
STEPS = []


def step(weight=1, **choices):
    """Something that may happen, and the values that each of its arguments may have."""
    return lambda method: STEPS.extend([(method, choices)] * weight) or method


class AnyEvening:
    """A person may hold several tokens, by claiming others' seats, and can have a socket for each."""

    def __init__(self, service, clock, missing, lobby):
        self.service, self.keys = service, (f"{number:032}" for number in count())
        seats = [*PEOPLE[: 3 - missing], *["open"] * missing, "bot:tips"]
        self.party = Party(service, *seats, rounds=2, turn_seconds=clock, lobby=lobby)
        self.held = {who: [token] for who, token in self.party.tokens.items()}
        self.sockets = {socket.token: socket for socket in self.party.sockets.values()}
        self.acknowledged, self.codes = [], []

    @property
    def table(self):
        return restore(None, self.service.log.stored[self.party.id])

    def ask(self, token, command, **body):
        """The answer, or None for a refusal. Only a fault of the service's own is a failure."""
        socket = self.sockets.get(token)
        if socket and not socket.task.done():
            answer = socket.call(command, **body)
            assert answer.get("status") != 500
            return None if "error" in answer else answer.get("result", socket.view)
        try:
            return self.service.ask(f"{self.party.path}/{command}", body, token)
        except Refused as refusal:
            if str(refusal).startswith("500"):
                raise
            return None

    def each_token(self, who, command, **body):
        return [
            self.ask(token, command, version=self.table.version, **body) for token in self.held.get(who, [])
        ]

    def take_seat(self, who, command, **body):
        body["key"] = next(self.keys)
        first, again = self.ask(None, command, **body), self.ask(None, command, **body)
        assert first is None or again == first or self.service.log.down
        if again:
            self.held.setdefault(who, []).append(again["token"])

    def play(self, token, choice):
        table = self.table
        caller = table.caller(token)
        if caller and caller.seat == table.turn is not None:
            legal = table.round.legal_moves()
            body = {"version": table.version, "move": legal[choice % len(legal)]}
            if self.ask(token, "moves", **body):
                self.acknowledged.append(body)
                assert self.ask(token, "moves", **body) is None, "a repeat must not be played"

    @step(3, who=PEOPLE)
    def join(self, who):
        if who not in self.held:
            self.take_seat(who, "join", name=who)

    @step(2, who=PEOPLE, passive=[False, True])
    def return_to_the_table(self, who, passive):
        for token in self.held.get(who, []):
            if token not in self.sockets or self.sockets[token].task.done():
                self.sockets[token] = self.service.socket(self.party.id, token, passive=passive)

    @step(4)
    def everybody_gathers(self):
        for who in PEOPLE:
            self.return_to_the_table(who, passive=False)
            for command in ("start", "next", "rematch"):
                self.press(who, command)

    @step(who=PEOPLE)
    def vanish(self, who):
        for token in self.held.get(who, []):
            if token in self.sockets:
                self.sockets.pop(token).close()

    @step(seconds=[1, 7, 25, 61, 125])
    def wait(self, seconds):
        self.service.wait(seconds)

    @step(5, turns=[1, 3, 40], choice=range(-1, 3))
    def those_present_play(self, turns, choice):
        for _ in range(turns):
            version = len(self.service.log.stored[self.party.id])
            for token, socket in self.sockets.items():
                if socket.view.get("legal"):
                    self.play(token, choice)
            if version == len(self.service.log.stored[self.party.id]):
                break

    @step(
        5,
        who=PEOPLE,
        command=["next", "rematch", "contribute", "start", "end", "leave", "return", "undo"],
    )
    def press(self, who, command):
        self.each_token(who, command, contribution=who.lower())

    @step(who=PEOPLE, seat=range(4))
    def hand_to_a_bot(self, who, seat):
        self.each_token(who, "stand-in", seat=seat)

    @step(who=PEOPLE, order=list(permutations(range(4))), dropped=[False, True])
    def reseat(self, who, order, dropped):
        self.each_token(who, "seats", seats=[*order[:3], "open" if dropped else order[3]])

    @step(2, who=PEOPLE, place=range(1, 5), waits=SELDOM)
    def covet_a_seat(self, who, place, waits):
        victim = PEOPLE[(PEOPLE.index(who) + place) % len(PEOPLE)]
        if victim != who:
            self.vanish(victim)
            self.service.wait(125)
        for token in self.held.get(victim, []):
            if (caller := self.table.caller(token)) and caller.seat is not None:
                made = self.each_token(who, "codes", seat=caller.seat)
                self.codes += [(who, each["code"]) for each in made if each]
        if not waits:
            self.claim_codes()

    @step()
    def claim_codes(self):
        while self.codes:
            who, code = self.codes.pop()
            self.take_seat(who, "claim", code=code)

    @step(2, mishap=["down", "loses_answers"], seconds=[0, 30])
    def the_database_fails(self, mishap, seconds):
        setattr(self.service.log, mishap, True)
        self.those_present_play(1, 0)
        self.service.wait(seconds)
        setattr(self.service.log, mishap, False)
        self.service.wait(2)

    @step()
    def the_service_restarts(self):
        self.service.restart()
        self.sockets = {
            token: self.service.socket(self.party.id, token, passive=True) for token in self.sockets
        }

    def nobody_sees_a_hand_that_was_dealt_to_another(self):
        table = self.table
        if table.turn is None:
            return
        deal = self.service.log.marks[self.party.id][-1].version + 1
        at_the_deal = restore(None, self.service.log.stored[self.party.id][:deal])
        for who, tokens in self.held.items():
            dealt = {caller.seat for token in tokens if (caller := at_the_deal.caller(token))}
            hidden = set.intersection(*(set(table.round.view(seat).unseen) for seat in {None, *dealt}))
            for token in tokens:
                if (socket := self.sockets.get(token)) and not socket.task.done():
                    shown = {min(card, card[::-1]) for card in CARD.findall(json.dumps(socket.view))}
                    assert not shown & hidden, who
                if (caller := table.caller(token)) and caller.seat is not None:
                    assert caller.seat in dealt, who

    def an_acknowledged_move_stands(self):
        for body in self.acknowledged:
            following = self.service.log.stored[self.party.id][body["version"] :]
            assert json.loads(next(row for row in following if row.kind == "Played").data) == {
                "move": body["move"]
            }

    def the_merged_changes_are_the_whole_view(self):
        for token, socket in self.sockets.items():
            if not socket.task.done():
                merged, whole = dict(socket.view), self.service.ask(self.party.path, token=token)
                for view in (merged, whole):  # a clock counts down between frames
                    view["clock"] = view["clock"] and view["clock"]["for"]
                assert merged == whole

    def whoever_is_present_can_finish_the_match(self):
        """One player stays, and does only what the view offers."""
        players = [
            token
            for tokens in self.held.values()
            for token in tokens
            if (c := self.table.caller(token)) and c.seat is not None
        ]
        if not players:
            return
        while self.sockets:
            self.sockets.popitem()[1].close()
        me = self.sockets[players[-1]] = self.service.socket(self.party.id, players[-1])
        last = me.view["match"] + (me.view["phase"] == "match_over")
        for _ in range(100):
            view = me.view
            if (view["match"], view["phase"]) == (last, "match_over"):
                return
            if view["phase"] == "lobby" and view["can_host"]:
                me.call("seats", version=view["version"], seats=[*{view["seat"], view["host"]}, "bot:tips"])
                me.call("start")
            elif view["result"]:
                me.call("rematch" if view["phase"] == "match_over" else "next", version=view["version"])
            for number, seat in enumerate(me.view["seats"]):
                if seat["replaceable"] and not seat["mine"]:
                    me.call("stand-in", seat=number)
            with suppress(IndexError):
                while "error" not in me.call("moves", version=me.view["version"], move=me.view["legal"][0]):
                    pass
            self.service.wait(15)
        raise AssertionError(f"stalled at {me.view}")


def play_evenings(evenings):
    """How often each kind of event came to pass."""
    happened = Counter()
    for seed in range(evenings):
        pick = random.Random(seed).choice
        with closing(MemoryService()) as service:
            evening = AnyEvening(service, pick([None, None, 20]), pick([0, 0, 0, 1, 2]), pick(SELDOM))
            for _ in range(pick([3, 10, 50])):
                method, choices = pick(STEPS)
                arguments = {name: pick(values) for name, values in choices.items()}
                print(seed, method.__name__, arguments)
                method(evening, **arguments)
                evening.nobody_sees_a_hand_that_was_dealt_to_another()
                evening.an_acknowledged_move_stands()
                evening.the_merged_changes_are_the_whole_view()
            happened.update(row.kind for row in service.log.stored[evening.party.id])
            happened["acknowledged"] += len(evening.acknowledged)
            evening.whoever_is_present_can_finish_the_match()
    assert happened["acknowledged"] > 10 * evenings
    return happened


@pytest.mark.usefixtures("seeded")
def test_any_evening():
    assert play_evenings(20)["HandedOver"]


@pytest.mark.full
@pytest.mark.usefixtures("seeded")
def test_enough_evenings_for_the_rare_events():
    happened = play_evenings(60)
    for kind in (
        "Joined",
        "Left",
        "Reseated",
        "HandedOver",
        "Returned",
        "Claimed",
        "Promised",
        "CodeRevoked",
    ):
        assert happened[kind], kind
