"""One notice for a turn, a challenge or a near deadline."""

import json
import re

import pytest

from tests.support.family import KEYS, let_days_pass, refused


@pytest.fixture
def told(family, service):
    """Gives who has been told what since it was last called."""
    for who, language in {"Ana": "en", "Luis": "es", "Eva": "en"}.items():
        family.subscribe(who, language)

    def told():
        sent, service.push.sent = service.push.sent, []
        return [(endpoint.rpartition("/")[2], notice["title"]) for endpoint, notice in sent]

    return told


TURN = {"Ana": "Your turn", "Luis": "Te toca jugar"}


def test_a_challenge_reaches_those_it_is_for(family, service, told):
    game = family.challenge("Ana", "Luis")
    assert service.push.sent[0][1] == {
        "title": "Ana te desafía",
        "body": "Con Ana · Los Pérez",
        "route": f"#/club/{family.id}/game/{game.id}",
        "club": family.id,
        "table": game.id,
        "waiting": 1,
    }
    assert told() == [("Luis", "Ana te desafía")]
    family.challenge("Eva", "Luis", open=1)
    assert told() == [("Luis", "Eva te desafía"), ("Ana", "Eva is looking for a game")]


def test_each_turn_has_one_notice_with_no_card_in_it(family, service, told):
    game = family.start("Ana", "Luis", rounds=2)
    told()
    while mover := game.on_turn():
        game.move()
        assert not re.search(r"\b[0-3]{3}\b", json.dumps(service.push.sent))
        following = game.on_turn()
        assert told() == ([] if following in (mover, None) else [(following, TURN[following])])


def test_at_a_live_table_only_somebody_who_is_away_is_told(family, service, told):
    game = family.start("Ana", "Luis", pace="live")
    told()
    game.take_turn()
    assert told() == []
    service.wait(10)
    game.take_turn()
    assert told() == [(game.on_turn(), TURN[game.on_turn()])]


def test_a_near_deadline_has_one_notice_across_restarts(family, service, told):
    game = family.start("Ana", "Eva")
    told()
    heard = []
    for days in (1.9, 0.2, 0.2, 2):
        let_days_pass(service, days)
        game.do("Ana", "contribute", version=game.view()["version"], contribution="a")
        heard.append(told())
    assert heard == [[], [(game.on_turn(), "Your time to move is nearly up")], [], []]


def test_a_running_server_asks_for_reminders_only_when_one_is_due(family, service, told, monkeypatch):
    game, asked, take = family.start("Ana", "Eva", days=1), [], service.log.take_reminders
    service.wait(2)
    told()
    monkeypatch.setattr(service.log, "take_reminders", lambda now: asked.append(now) or take(now))
    service.clock.advance(12 * 3600 - 100)
    service.wait(200)
    assert (len(asked), told()) == (1, [(game.on_turn(), "Your time to move is nearly up")])


def test_a_dead_subscription_is_dropped_and_a_slow_one_delays_nothing(family, service, told):
    service.push.dead.add("https://fcm.googleapis.com/Luis")
    service.push.slow.add("https://fcm.googleapis.com/Eva")
    game = family.start("Ana", "Eva", "Luis", rounds=1)
    assert (family.view("Luis")["push_endpoint"], bool(family.view("Eva")["push_endpoint"])) == (None, True)
    assert game.play()["winners"]
    assert [who for who, _ in told()].count("Luis") == 1


def test_a_phone_that_was_replaced_is_told_nothing_more(family, told):
    family.move_place("Luis", "new phone", by="Ana")
    family.do("Ana", "tables", members=[2])
    assert (told(), family.view("Ana")["tables"][0]["needs_nudge"]) == ([], True)


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/a",
        "https://127.0.0.1/a",
        "https://fcm.googleapis.com.example.test/a",
        "https://fcm.googleapis.com@example.test/a",
        "https://fcm.googleapis.com:8443/a",
        "https://example.test/web.push.apple.com/a",
        "https://fcm.googleapis.com/a\n",
    ],
)
def test_only_a_browsers_own_push_service_is_taken(family, endpoint):
    with refused("422 unknown_push_service"):
        family.do("Ana", "push", subscription={"endpoint": endpoint, "keys": KEYS})
