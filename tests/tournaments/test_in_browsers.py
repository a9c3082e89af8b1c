"""A tournament in real browsers, each with its own storage, over plain HTTP."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    CAN_MOVE,
    NEXT_CLICK,
    check_accessible,
    play_any_move,
    play_move,
    stored_data,
)
from tests.support.friends import NETWORK_ERRORS, clock_only_if, plain_url, press
from tests.support.reach import unreachable
from tests.support.server import wait_for
from tests.support.tournament import NAMES, InTurns, Night, records_in, scores_from

NO_HURRY = "from space_dominoes.tables import _apply\n_apply._BETWEEN_DEALS_SECONDS = 600"
NO_SOCKETS = "from space_dominoes.service import limits\nlimits.SOCKETS_A_CLIENT = 0"
NO_LOTS = """
from space_dominoes.tournaments import commands
to_pair = commands.to_pair
commands.to_pair = lambda *given: (sorted(to_pair(*given)[0]), *to_pair(*given)[1:])
"""
CHEATS = {
    "cards": """
from space_dominoes.rules.shuffle import Proof, shuffle
Proof.deck = property(lambda proof: shuffle(proof.key)[::-1])
""",
    "secret": """
from space_dominoes.tournaments.tournament import Tournament
Tournament.commitment = property(lambda tournament: None if tournament.stages else "0" * 64)
""",
    "dropped": """
from space_dominoes.tournaments import entries
honest = entries.Stage
entries.Stage = lambda tables, ids, secrets, given, at: honest(tables, ids, secrets, ("",) * len(given), at)
""",
}


def organise(server, open_page, *, size="phone", **plan):
    page = open_page(f"{plain_url(server)}/#/friends", size, allow=NETWORK_ERRORS)
    page.get_by_role("link", name="Run a tournament").click()
    page.get_by_label("Title").fill("Friday <b>")
    for label, option in plan.items():
        page.get_by_label(label).select_option(option)
    press(page, "Create")
    expect(page.get_by_role("heading", name="Friday <b>")).to_be_visible()
    return page


def join(open_page, link, name):
    page = open_page(link, allow=NETWORK_ERRORS)
    page.get_by_label("Your name").fill(name)
    press(page, "Join")
    expect(page.get_by_text("You're in")).to_be_visible()
    return page


def say_yes(page, button, answer):
    press(page, button)
    page.locator("dialog form").get_by_role("button", name=answer).click()


def night_of(server, organiser, *pages):
    """For playing these pages' seats from outside, much faster than by clicks."""
    tokens = {
        stored_data(page, "settings")["name"]: stored_data(page, "tournaments")[0]["token"] for page in pages
    }
    (saved,) = stored_data(organiser, "tournaments")
    return Night.of(InTurns(server), saved["id"], tokens | {"organiser": saved["organiser"]})


def shown_scores(page):
    rows = page.locator(".standings tr").evaluate_all(
        "(rows) => rows.map((row) => [row.querySelector('bdi').textContent, row.cells[2].textContent])"
    )
    return {name: float(score.replace("−", "-")) for name, score in rows}


def count_sockets(page):
    """Every socket that the page opens from now on."""
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    return sockets


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    return download.value.path().read_bytes()


def check_final_table(page, absent=()):
    expected = scores_from(records_in(downloaded(page, "All the games")), absent)
    assert shown_scores(page) == expected
    rows = csv.DictReader(downloaded(page, "Standings (CSV)").decode("utf-8-sig").splitlines())
    assert {row["name"]: float(row["score"]) for row in rows} == expected


def test_an_evening_from_one_link_to_the_final_table(start_server, open_page):
    server = start_server(patch=NO_HURRY + NO_LOTS)
    boss = organise(server, open_page, Stages="2", **{"Time for a move": "300", "Time for a stage": "30"})
    expect(boss.get_by_role("button", name="Start stage 1")).to_be_disabled()
    ana, luis = (join(open_page, boss.url, name) for name in ("Ana", "Luis"))
    night, sockets = night_of(server, boss, ana, luis), count_sockets(luis)
    night.join("Eva")
    night.join("Sam")
    assert unreachable(boss) == {}
    expect(boss.get_by_text("Players: 4")).to_be_visible()
    say_yes(boss, "Start stage 1", "Start")
    for page in (ana, luis):
        expect(page.locator("h1.round")).to_contain_text("Deal 1 of 2")
    theirs, other = night.view()["pairings"]
    assert theirs["names"] == ["Ana", "Luis"]
    play_move(wait_for(lambda: next((p for p in (ana, luis) if p.locator(CAN_MOVE).count()), None)), "draw")
    wait_for(lambda: night.at(theirs, "Ana")["history"])

    night.finish_deal(theirs)
    expect(ana.get_by_text("enters the standings when every table")).to_be_visible()
    assert unreachable(ana) == {}
    onlooker = open_page(f"{plain_url(server)}/#/t/{theirs['id']}")
    expect(onlooker.locator(".pairings")).to_contain_text("Ana and Luis")
    for page in (ana, luis):
        press(page, "Next deal")
    expect(ana.locator("h1.round")).to_contain_text("Deal 2 of 2")
    night.finish_tables([theirs, other])
    expect(luis.get_by_text("After stage 1 of 2")).to_be_visible(timeout=90_000)
    expect(luis.locator('.deals [data-deal="fair"]')).to_have_count(2)
    check_accessible(luis)

    luis.get_by_role("link", name="Deal 2").click()
    expect(luis.locator(".holders tbody tr")).to_have_count(2)
    expect(luis.locator(".deal-tick")).to_have_text("Deal checked")
    assert unreachable(luis) == {}
    luis.route("**/review", lambda route: route.fulfill(status=202, json={"done": 0, "total": 1}))
    press(luis, "Review how Eva played")
    expect(luis).to_have_url(re.compile("#/review/.*Eva"))
    say_yes(boss, "Start stage 2", "Start")
    expect(luis.locator("h1.round")).to_contain_text("Deal 1 of 2")
    # Playwright hears of a socket only during a call to the page.
    wait_for(lambda: luis.title() and sum(not socket.is_closed() for socket in sockets) == 1)
    luis.go_back()
    expect(luis).to_have_url(re.compile("#/review/"))

    expect(ana.locator("h1.round")).to_contain_text("Deal 1 of 2")
    say_yes(boss, "Close stage 2", "Close the stage")
    expect(ana.locator(".champion")).to_be_visible()
    expect(ana.locator(".standings .own")).to_contain_text("2 deals by a bot")
    expect(ana.locator('.deals [data-deal="fair"]')).to_have_count(4)
    check_final_table(ana)
    wait_for(lambda: [len(match["rounds"]) for match in stored_data(ana, "games")] == [2, 2])


def test_leaving_coming_back_moving_and_being_removed(server, open_page):
    boss = organise(server, open_page, size="desktop")
    ana = join(open_page, boss.url, "Ana")
    night = night_of(server, boss, ana)
    say_yes(ana, "Leave the tournament", "Leave the tournament")
    expect(boss.locator(".standings")).to_contain_text("left")
    press(ana, "Play the next stage")
    expect(ana.get_by_text("You're in, Ana!")).to_be_visible()
    ana.get_by_role("link", name="Space Dominoes").click()
    ana.get_by_role("link", name="Friday <b>").click()

    tablet = open_page(f"{boss.url}/as/{night.tokens['Ana']}", allow=NETWORK_ERRORS)
    expect(tablet.get_by_text("You're in, Ana!")).to_be_visible()
    assert tablet.url == boss.url
    press(boss, "Options for Ana")
    say_yes(boss, "Remove Ana", "Remove")
    for page in (ana, tablet):
        expect(page.get_by_text("has taken you out")).to_be_visible()

    press(boss, "Bring back a removed player")
    press(boss, "Ana")
    tablet.get_by_role("link", name="I have a code").click()
    expect(tablet.get_by_role("heading", name="I have a code")).to_be_visible()
    tablet.get_by_label("Code", exact=True).fill(boss.locator(".seat-code").inner_text().lower())
    press(tablet, "Take my entry back")
    expect(tablet.get_by_text("You're in, Ana!")).to_be_visible()


def test_when_most_go_home_the_organiser_finishes_and_there_is_a_winner(server, open_page):
    night = Night(InTurns(server), 3, deals=1, turn_seconds=600)
    night.finish_tables(night.start())
    wait_for(lambda: night.view()["phase"] == "between")
    for name in NAMES[1:3]:
        night.do(name, "leave")
    boss = open_page(f"{plain_url(server)}/#/tournament/{night.id}/as/{night.tokens['organiser']}")
    expect(boss.get_by_text("A stage needs at least two players")).to_be_visible()
    say_yes(boss, "Finish the tournament", "Finish")
    expect(boss.locator(".champion")).to_contain_text(night.view()["standings"][0]["name"])


def test_a_visitor_is_told_that_entries_are_closed_and_a_refused_socket_still_gets_its_table(
    start_server, open_page
):
    server = start_server(rate_limit=True, patch=NO_SOCKETS)
    night = Night(InTurns(server), 2, stages=1, turn_seconds=600)
    night.start()
    room = f"{plain_url(server)}/#/tournament/{night.id}"
    page = open_page(room, allow=NETWORK_ERRORS)
    expect(page.get_by_text("entries are closed")).to_be_visible()
    page.goto(f"{room}/as/{night.tokens['Ana']}")
    expect(page.locator(".line-warning")).to_contain_text("Too many devices")
    expect(page.locator(".hand [data-card]")).to_have_count(7)


def test_the_projector_shows_the_link_the_tables_and_the_time(start_server, open_page):
    server = start_server("--public-url=http://table.test/")
    night = Night(InTurns(server), 12, stage_minutes=20, turn_seconds=600)
    wall = open_page(f"{server.url}/#/tournament/{night.id}/screen", "desktop")
    expect(wall.locator(".address")).to_have_text(f"http://table.test/#/tournament/{night.id}")
    night.start()
    expect(wall.locator(".pairings tr")).to_have_count(6)
    expect(wall.get_by_role("timer")).to_have_text(re.compile(r"^1\d:\d\d$"))
    for part in (".share-qr", ".address"):
        expect(wall.locator(part)).to_be_in_viewport(ratio=1)
    check_accessible(wall)


@pytest.mark.parametrize(
    ("cheat", "told"),
    [
        ("cards", "not where the shuffle put them"),
        pytest.param("secret", "changed its secret", marks=pytest.mark.full),
        pytest.param("dropped", "left your browser's randomness out", marks=pytest.mark.full),
    ],
)
def test_a_server_that_cheats_is_caught(start_server, open_page, cheat, told):
    server = start_server(patch=CHEATS[cheat])
    night = Night(InTurns(server), 1, stages=1, deals=1)
    page = join(open_page, f"{plain_url(server)}/#/tournament/{night.id}", "Zoe")
    night.start()
    night.do("organiser", "close")
    expect(page.locator("dialog.deal-alarm")).to_contain_text(told)
    page.goto(f"{plain_url(server)}/#/tournament/{night.id}")
    expect(page.locator('.deals [data-deal="failed"]')).to_be_visible()


def test_the_password_is_asked_for_once_and_never_of_a_guest(start_server, open_page):
    server = start_server("--password=ábrete")
    page = open_page(f"{plain_url(server)}/#/tournament", allow="403")
    page.get_by_label("Title").fill("Friday")
    press(page, "Create")
    for attempt, told in (("sésamo", "needs a password"), ("ábrete", "not the password")):
        expect(page.get_by_role("alert").filter(has_text=told)).to_be_visible()
        page.locator("[type=password]").fill(attempt)
        press(page, "Continue")
    expect(page.locator(".room")).to_be_visible()
    join(open_page, page.url, "Ana")
    page.goto(plain_url(server))
    page.click("#play")
    assert play_any_move(page)


@pytest.mark.full
@pytest.mark.timeout(1500)
def test_twelve_browsers_of_which_one_drops_out_play_three_stages(start_server, open_page):
    # Twelve pages on one machine cannot keep to a clock.
    server = start_server(patch=clock_only_if("absences[turn] > 60"))
    boss = organise(
        server, open_page, size="desktop", **{"Deals in each stage": "1", "Time for a move": "15"}
    )
    *stayers, dropout = (join(open_page, boss.url, name) for name in NAMES)
    for page in stayers:
        page.evaluate(f"setInterval(() => {NEXT_CLICK}?.click(), 300)")
        # Twelve pages that poll ten times as often would leave no time for anything else.
        page.evaluate("import('/static/device/settings.js').then((it) => it.saveSettings({ timeScale: 1 }))")
    for stage in (1, 2, 3):
        say_yes(boss, f"Start stage {stage}", "Start")
        expect(boss.locator(".pairings")).to_be_visible()
        dropout.close()
        expect(boss.locator(".pairings")).to_have_count(0, timeout=400_000)
        for page in stayers:
            expect(page.locator('.deals [data-deal="fair"]')).to_have_count(stage, timeout=90_000)
    expect(boss.locator(".standings tr", has_text=NAMES[-1])).to_contain_text("missed 3 deals")
    expect(boss.locator(".standings tr", has_text=re.compile("missed|by a bot"))).to_have_count(1)
    check_final_table(boss, NAMES[-1:])
    assert [shown_scores(page) for page in stayers] == [shown_scores(boss)] * 11
