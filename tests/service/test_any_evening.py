"""Whatever people and the machine do, in any order, the service wrongs nobody."""

import json
import re
from contextlib import suppress

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from space_dominoes.tables import commands
from space_dominoes.tables.entries import restore
from tests.support.club import Club, Party, Refused

PEOPLE = ("Ana", "Luis", "Eva", "Sam")
ANYONE = st.sampled_from(PEOPLE)
SEATS = st.integers(0, 3)
CARD = re.compile(r'(?<=["=-])[0-3]{3}(?=")')


class AnyEvening(RuleBasedStateMachine):
    """A person may hold several tokens, by claiming others' seats, and can have a socket for each."""

    def __init__(self):
        super().__init__()
        self.club, self.keys = Club(), (f"{number:032}" for number in range(10**6))
        # The deals are seeded too, so that a failure can be played again.
        self.real_secret, secrets = commands.new_secret, (f"{number:064}" for number in range(10**6))
        commands.new_secret = lambda: next(secrets)

    @initialize(clock=st.sampled_from([None, 20]), guests=st.integers(0, 2), lobby=st.booleans())
    def open_a_table(self, clock, guests, lobby):
        seats = ["Ana", *PEOPLE[1 : 1 + guests], *["open"] * (2 - guests), "bot:tips"]
        self.party = Party(self.club, *seats, rounds=2, turn_seconds=clock, lobby=lobby)
        self.held = {who: [token] for who, token in self.party.tokens.items()}
        self.sockets = {socket.token: socket for socket in self.party.sockets.values()}
        self.acknowledged, self.codes, self.dealt_to = [], [], {}

    def teardown(self):
        try:
            if hasattr(self, "party"):
                self.whoever_is_present_can_finish_the_match()
        finally:
            commands.new_secret = self.real_secret
            self.club.close()

    @property
    def table(self):
        return restore(None, self.club.log.stored[self.party.id])

    def ask(self, token, command, **body):
        """The answer, or None for a refusal. Only a fault of the service's own is a failure."""
        socket = self.sockets.get(token)
        if socket and not socket.task.done():
            answer = socket.call(command, **body)
            assert answer.get("status") != 500
            return None if "error" in answer else answer.get("result", socket.view)
        try:
            return self.club.ask(f"{self.party.path}/{command}", body, token)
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
        assert first is None or again == first or self.club.log.down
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

    @rule(who=ANYONE)
    def join(self, who):
        if who not in self.held:
            self.take_seat(who, "join", name=who)

    @rule(who=ANYONE, passive=st.booleans())
    def return_to_the_table(self, who, passive):
        for token in self.held.get(who, []):
            if token not in self.sockets or self.sockets[token].task.done():
                self.sockets[token] = self.club.socket(self.party.id, token, passive=passive)

    @rule(who=ANYONE)
    def vanish(self, who):
        for token in self.held.get(who, []):
            if token in self.sockets:
                self.sockets.pop(token).close()

    @rule(seconds=st.sampled_from([1, 7, 25, 61, 125]))
    def wait(self, seconds):
        self.club.wait(seconds)

    @rule(turns=st.sampled_from([1, 3, 40]), choice=st.integers(0, 2))
    def those_present_play(self, turns, choice):
        for _ in range(turns):
            version = len(self.club.log.stored[self.party.id])
            for token, socket in self.sockets.items():
                if socket.view.get("legal"):
                    self.play(token, choice)
            if version == len(self.club.log.stored[self.party.id]):
                break

    @rule(
        who=ANYONE,
        command=st.sampled_from(["next", "rematch", "contribute", "start", "end", "leave", "return", "undo"]),
    )
    def press(self, who, command):
        self.each_token(who, command, contribution=who.lower())

    @rule(who=ANYONE, seat=SEATS)
    def hand_to_a_bot(self, who, seat):
        self.each_token(who, "stand-in", seat=seat)

    @rule(who=ANYONE, order=st.permutations(range(4)), dropped=st.booleans())
    def reseat(self, who, order, dropped):
        self.each_token(who, "seats", seats=[*order[:3], "open" if dropped else order[3]])

    @rule(who=ANYONE, victim=ANYONE, claims=st.booleans())
    def covet_a_seat(self, who, victim, claims):
        if victim != who:
            self.vanish(victim)
            self.club.wait(125)
        for token in self.held.get(victim, []):
            if (caller := self.table.caller(token)) and caller.seat is not None:
                made = self.each_token(who, "codes", seat=caller.seat)
                self.codes += [(who, each["code"]) for each in made if each]
        if claims:
            self.claim_codes()

    @rule()
    def claim_codes(self):
        while self.codes:
            who, code = self.codes.pop()
            self.take_seat(who, "claim", code=code)

    @rule(mishap=st.sampled_from(["down", "loses_answers"]), seconds=st.sampled_from([0, 30]))
    def the_database_fails(self, mishap, seconds):
        setattr(self.club.log, mishap, True)
        self.those_present_play(1, 0)
        self.club.wait(seconds)
        setattr(self.club.log, mishap, False)
        self.club.wait(2)

    @rule()
    def the_service_restarts(self):
        self.club.restart()
        self.sockets = {token: self.club.socket(self.party.id, token, passive=True) for token in self.sockets}

    @invariant()
    def nobody_sees_a_hand_that_was_dealt_to_another(self):
        table = self.table
        if table.turn is None:
            return
        deal = self.club.log.marks[self.party.id][-1].version + 1
        at_the_deal = restore(None, self.club.log.stored[self.party.id][:deal])
        for who, tokens in self.held.items():
            dealt = {caller.seat for token in tokens if (caller := at_the_deal.caller(token))}
            hidden = set.intersection(*(set(table.round.view(seat).unseen) for seat in {None, *dealt}))
            for token in tokens:
                if (socket := self.sockets.get(token)) and not socket.task.done():
                    shown = {min(card, card[::-1]) for card in CARD.findall(json.dumps(socket.view))}
                    assert not shown & hidden, who
                if (caller := table.caller(token)) and caller.seat is not None:
                    assert caller.seat in dealt, who

    @invariant()
    def an_acknowledged_move_stands(self):
        for body in self.acknowledged:
            following = self.club.log.stored[self.party.id][body["version"] :]
            assert json.loads(next(row for row in following if row.kind == "Played").data) == {
                "move": body["move"]
            }

    @invariant()
    def the_merged_changes_are_the_whole_view(self):
        for token, socket in self.sockets.items():
            if not socket.task.done():
                merged, whole = dict(socket.view), self.club.ask(self.party.path, token=token)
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
        me = self.sockets[players[-1]] = self.club.socket(self.party.id, players[-1])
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
            self.club.wait(15)
        raise AssertionError(f"stalled at {me.view}")


TestAnyEvening = AnyEvening.TestCase
TestAnyEvening.settings = settings(max_examples=60, stateful_step_count=30, phases=[Phase.generate])
