"""Challenges, games that take days, the ladder and the daily deal."""

import datetime

import pytest

from space_dominoes import Record, bots
from space_dominoes.coach.daily import daily_deal, opening
from space_dominoes.records.code import round_code
from space_dominoes.rules.shuffle import digest
from tests.support.family import DAY, let_days_pass, refused


def waits(family, who):
    return [each["your_turn"] for each in family.view(who)["tables"]]


def test_a_challenge_is_dealt_when_all_accept_however_long_that_takes(family, service):
    game = family.challenge("Ana", "Luis", "Eva", pace="live")
    game.accept("Ana", "Eva")
    service.socket(game.id, game.tokens["Ana"])
    service.wait(200)
    assert (game.view()["phase"], waits(family, "Ana"), waits(family, "Luis")) == ("lobby", [False], [True])
    game.accept("Luis")
    assert (game.view()["phase"], game.view()["rounds"]) == ("playing", 3)
    assert [who for who in game.tokens if waits(family, who) == [True]] == [game.on_turn()]


def test_a_declined_challenge_counts_for_nobody(family):
    game = family.challenge("Ana", "Luis")
    game.do("Luis", "decline")
    with refused("409 not_in_lobby"):
        (dealt := family.start("Luis", "Eva")).do("Luis", "decline")
    assert dealt.view()["phase"] == "playing"
    assert (game.view()["phase"], game.view()["winners"]) == ("match_over", [])
    view = family.view("Ana")
    assert (view["tables"], view["results"], view["own_results"][0]["ending"]) == ([], [], "declined")
    assert {played for _, _, played in family.ladder()} == {0}


def test_an_open_challenge_is_for_the_first_member_who_comes(family):
    game = family.challenge("Ana", open=1)
    assert [("token" in each, each["id"]) for each in family.view("Eva")["challenges"]] == [(False, game.id)]
    with refused("403 club_table"):
        game.do(None, "join", name="Stranger")
    assert game.view()["club"]["id"] is None
    game.tokens["Eva"] = family.do("Eva", f"tables/{game.id}/join")["token"]
    with refused("409 table_full"):
        family.do("Luis", f"tables/{game.id}/join")
    game.accept("Ana", "Eva")
    assert (game.view()["phase"], family.view("Luis")["challenges"]) == ("playing", [])


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ({}, "422 bad_members"),
        ({"members": [1]}, "422 bad_members"),
        ({"members": [2, 2]}, "422 bad_members"),
        ({"members": [2, 3], "open": 3}, "422 bad_members"),
        ({"members": [9]}, "404 no_such_member"),
        ({"members": [2], "pace": "weeks"}, "422 bad_request"),
        ({"members": [2], "pace": "days", "turn_seconds": 20}, "422 clock_needs_live"),
        ({"bots": ["nobody"]}, "422 bad_level"),
    ],
)
def test_a_bad_challenge(family, body, refusal):
    with refused(refusal):
        family.do("Ana", "tables", **body)


def test_the_waiting_games_come_first_and_the_most_urgent_of_them(family, service):
    games = []
    for days in (5, 2, 7):
        games.append(game := family.start("Ana", "Luis", days=days))
        if (game.on_turn() == "Ana") == (days == 7):
            game.take_turn()
    assert [each["id"] for each in family.view("Ana")["tables"]] == [games[n].id for n in (1, 0, 2)]


def test_at_a_slow_table_nobody_is_missing_or_replaced(family, service):
    game = family.start("Ana", "Luis")
    slow, other = game.on_turn(), ({"Ana", "Luis"} - {game.on_turn()}).pop()
    socket = service.socket(game.id, game.tokens[other])
    service.wait(400)
    assert not any(seat[state] for seat in socket.view["seats"] for state in ("away", "gone", "replaceable"))
    for command in ("stand-in", "codes", "end", "rematch"):
        with refused("403 club_table"):
            game.do(other, command, seat=socket.view["turn"], version=socket.view["version"])
    assert game.on_turn() == slow


def test_nobody_waits_for_a_next_round_or_a_forced_pass(family):
    game, seen = family.start("Ana", "Luis", rounds=6, hand_limit=8), []

    def over(_):
        seen.append(view := game.view(game.on_turn()))
        return view["winners"]

    game.play(over)
    assert {view["phase"] for view in seen[:-1]} == {"playing"}
    assert ["pass"] not in [view["legal"] for view in seen]
    record = Record.parse(family.ask(f"{game.path}/record"))
    assert len(record.rounds) == 6
    assert "pass" in [move for round in record.rounds for _, move in round.history]


def test_a_slow_deal_is_committed_to_a_round_ahead_and_a_members_first_contribution_counts(family):
    game = family.start("Ana", "Luis", rounds=2)
    promised = game.view("Ana")
    for device in ("phone", "tablet"):
        answer = game.do("Ana", "contribute", version=promised["version"], contribution=device)
    assert (answer["club"]["contribution"], game.view("Luis")["club"]["contribution"]) == ("phone", None)
    game.play(lambda view: view["round"] == 2)
    assert (
        game.do("Luis", "contribute", version=promised["version"], contribution="late")["club"][
            "contribution"
        ]
        is None
    )
    proof = game.play()["reveal"]["proof"]
    assert (digest(proof["secret"]), proof["contributions"]) == (promised["commitment"], ["phone", ""])


@pytest.mark.parametrize("pace", ["days", "live"])
def test_after_the_deadline_the_others_may_claim_or_wait(family, service, pace):
    game = family.start("Ana", "Luis", days=2, pace=pace)
    deadline = game.view()["club"]["deadline"]
    assert deadline == pytest.approx(service.clock.now() + 2 * DAY, abs=5)
    slow, other = game.on_turn(), ({"Ana", "Luis"} - {game.on_turn()}).pop()
    let_days_pass(service, 1.9)
    with refused("409 not_overdue"):
        game.do(other, "claim-match")
    let_days_pass(service, 0.2)
    assert (game.view()["club"]["deadline"], family.view(other)["tables"][0]["overdue"]) == (deadline, True)
    with refused("409 not_overdue"):
        game.do(slow, "claim-match")
    game.take_turn()
    let_days_pass(service, 2.1)
    ended = game.do(slow, "claim-match")
    assert [ended["names"][seat] for seat in ended["winners"]] == [slow]
    assert [(name, played) for name, _, played in family.ladder()] == [(slow, 1), (other, 1), ("Eva", 0)]


def test_an_open_page_hears_that_the_deadline_has_passed(family, service):
    game = family.start("Ana", "Luis", days=1)
    service.clock.advance(DAY - 20)
    socket = service.socket(game.id, game.tokens["Ana"])
    service.wait(5)
    assert socket.view["club"]["overdue"] == []
    service.wait(20)
    assert socket.view["club"]["overdue"] == [socket.view["turn"]]


def test_whoever_resigns_loses_though_ahead_and_the_round_in_play_stays_hidden(family):
    game = family.start("Ana", "Luis", "Eva")
    view = game.play(lambda view: view["round"] == 2)
    order = sorted(range(3), key=lambda seat: -view["scores"][seat])
    ended = game.do(view["names"][order[0]], "resign")
    assert (ended["winners"], ended["hand"], ended["round"]) == ([order[1]], [], 1)
    assert [name for name, _, _ in family.ladder()] == [
        view["names"][seat] for seat in (*order[1:], order[0])
    ]
    record = Record.parse(family.ask(f"{game.path}/record"))
    assert (len(record.rounds), record.match.winners) == (1, ())
    with refused("404 no_such_round"):
        family.ask(f"{game.path}/rounds/2")


def test_the_ladder_and_each_pairs_record(family, service):
    for players in [("Ana", "Luis"), ("Ana", "Luis"), ("Luis", "Ana"), ("Ana", "Eva", "Luis")]:
        family.start(*players).do(players[-1], "resign")
        service.wait(1)
    (_, ana, _), (_, luis, _) = (row for name in ("Ana", "Luis") for row in family.ladder() if row[0] == name)
    assert ana > 1500 > luis
    assert (
        family.view("Luis", "/members/1")["against"]
        == family.view("Ana")["against"]
        == [
            {"member": 2, "won": 3, "tied": 0, "lost": 1},
            {"member": 3, "won": 0, "tied": 1, "lost": 0},
        ]
    )
    before = family.view("Eva")
    assert [len(game["members"]) for game in before["results"]] == [3, 2, 2, 2]
    service.log.settled.clear()  # as after a kill between the club's entry and the mark on its games
    service.restart()
    assert family.view("Eva") == before


@pytest.mark.parametrize(
    "terms",
    [{"bots": ["tips"]}, {"hand_limit": 10}, {"draw_by_choice": False}, {"pace": "live", "turn_seconds": 5}],
)
def test_a_match_with_a_bot_or_house_rules_is_not_rated(family, service, terms):
    game = family.start("Ana", "Luis", **terms)
    service.wait(10)
    game.do("Ana", "resign")
    assert [game["rated"] for game in family.view("Ana")["results"]] == [False]
    assert {played for _, _, played in family.ladder()} == {0}


def test_a_bots_turn_that_a_stopped_server_left_is_taken_up(family, service):
    game = family.start("Ana", bots=["tips"], rounds=1)
    view = game.view("Ana")
    service.log.loses_answers = True
    with refused("503 try_again"):
        game.do("Ana", "moves", version=view["version"], move=next(m for m in view["legal"] if "-" in m))
    service.log.loses_answers = False
    assert service.log.games[game.id].bot_on_turn
    let_days_pass(service, 1)
    assert service.log.games[game.id].awaited == (1,)


def test_a_tournament_has_the_clubs_names(family, service):
    made = family.do("Luis", "tournaments", title="Cup", members=[1, 3])
    path = f"/api/tournaments/{made['id']}"
    assert [row["name"] for row in service.ask(f"{path}/start", {}, made["token"])["standings"]] == [
        "Ana",
        "Eva",
    ]
    eva, luis = (family.view(who)["tournaments"][0] for who in ("Eva", "Luis"))
    assert (eva["organiser_token"], luis["token"], luis["organiser_token"]) == (None, None, made["token"])
    assert service.ask(path, token=eva["token"])["table"]
    family.move_place("Eva", "new phone", by="Ana")
    moved = service.ask(path, token=family.view("new phone")["tournaments"][0]["token"])
    assert (moved["entrant"], "table" in moved) == (1, False)
    with refused("401 bad_token"):
        service.ask(path, token=eva["token"])
    family.do("new phone", "leave")
    assert [row["name"] for row in service.ask(path)["standings"]] == ["Ana"]


def test_an_open_challenge_is_not_shown_for_ever(family, service):
    family.challenge("Ana", open=1, pace="live")
    slow = family.challenge("Ana", open=1)
    let_days_pass(service, 1)
    assert [each["id"] for each in family.view("Eva")["challenges"]] == [slow.id]
    let_days_pass(service, 2)
    assert family.view("Eva")["challenges"] == []


def daily_try(day, level, opponent="tips"):
    round, players = opening(daily_deal(day).seed), [bots.load(level), bots.load(opponent)]
    while not round.over:
        round = round.play(players[round.turn].choose(round.view(round.turn)))
    return round


def test_the_daily_scoreboard_has_first_tries_and_shows_nothing_before_ones_own(family, service):
    today = datetime.datetime.fromtimestamp(service.clock.now(), datetime.UTC).date()
    first, second = daily_try(today, "random"), daily_try(today, "tips")
    for round in (first, second):
        assert family.do("Ana", "daily", date=str(today), code=round_code(round)) == {
            "points": first.result.points[0]
        }
    assert family.view("Luis")["daily"] == [{"member": 1, "points": None, "code": None}]
    yesterday, last_week = (today - datetime.timedelta(days) for days in (1, 7))
    for wrong in (
        daily_try(today, "tips", "random"),
        daily_try(yesterday, "tips"),
        opening(daily_deal(today).seed),
    ):
        with refused("422 not_the_daily_deal"):
            family.do("Luis", "daily", date=str(today), code=round_code(wrong))
    with refused("422 not_today"):
        family.do("Luis", "daily", date=str(last_week), code=round_code(daily_try(last_week, "tips")))
    family.do("Luis", "daily", date=str(today), code=round_code(second))
    points = [row["points"] for row in family.view("Luis")["daily"]]
    assert points == sorted((each.result.points[0] for each in (first, second)), reverse=True)
