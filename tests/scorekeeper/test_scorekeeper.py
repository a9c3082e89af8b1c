"""The scorekeeper: its sums against `rules/`, and evenings scored in the page."""

import csv
import io
import random

import pytest
from playwright.sync_api import expect

from space_dominoes import Match, Result, Rules
from tests.support.browser import check_accessible
from tests.support.rounds import VECTORS, dealt, played, random_play

SCORING = "async ([name, cases]) => cases.map((await import('/static/screens/scorekeeper/scoring.js'))[name])"


@pytest.fixture
def address(server):
    return f"{server.url}/#/score"


def entry(result):
    return {"out": result.winners[0] if result.how == "out" else None, "dots": list(result.dots)}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def begin(page, *names):
    page.get_by_role("radio", name=str(len(names))).check()
    for number, name in enumerate(names, 1):
        page.get_by_role("textbox", name=f"Player {number}").fill(name)
    press(page, "Start scoring")


def fill_round(page, ending, *dots):
    page.get_by_role("radio", name=ending, exact=True).check()
    for box, count in zip(page.locator(".score-hand input:visible").all(), dots, strict=True):
        box.fill(str(count))


def score_round(page, ending, *dots):
    page.get_by_role("button", name="Score round").click()
    fill_round(page, ending, *dots)
    press(page, "Save")


def expect_totals(page, *totals):
    expect(page.locator(".score-totals b")).to_have_text(list(totals))


def exported(page):
    with page.expect_download() as download:
        press(page, "Export CSV")
    return download.value.path().read_text(encoding="utf-8-sig")


def test_rounds_are_settled_as_the_rules_settle_them(server, open_page):
    results = [played(dealt(vector), vector["moves"]).result for vector in VECTORS]
    rng = random.Random(1)
    for _ in range(300):
        dots = tuple(rng.randrange(4) for _ in range(rng.randint(2, 5)))
        results.append(
            Result("blocked", tuple(s for s, count in enumerate(dots) if count == min(dots)), dots)
        )
    settled = open_page(f"{server.url}/#/score").evaluate(
        SCORING, ["settlementOf", [entry(r) for r in results]]
    )
    assert {result.how for result in results} == {"out", "blocked"}
    for ours, result in zip(settled, results, strict=True):
        assert tuple(ours["winners"]) == result.winners
        assert tuple(ours["points"]) == result.points
        assert tuple((p["payer"], p["payee"], p["points"]) for p in ours["payments"]) == result.payments


def test_matches_are_kept_as_the_rules_keep_them(server, open_page):
    sheets, matches = [], []
    for seed in range(40):
        players = 2 + seed % 4
        length = (
            {} if players == 2 else [{"rounds": 4}, {"target": 40}, {"target": 30, "rounds": 3}][seed % 3]
        )
        match = Match.start(players, rules=Rules(8), seed=seed, **length)
        # A sheet of three or more holds a `target` too, which must not count.
        terms = {
            "target": 50,
            "tallyTarget": length.get("target"),
            "rounds": match.rounds,
            "dealer": match.dealer,
            "stopped": False,
        }
        entries = []
        while not match.over:
            round = random_play(match.deal(seed * 100 + match.played), seed)[-1]
            match, entries = match.add(round), [*entries, entry(round.result)]
            sheets.append({"names": list("ABCDE"[:players]), "entries": entries, **terms})
            matches.append(match)
    standings = open_page(f"{server.url}/#/score").evaluate(SCORING, ["standing", sheets])
    for ours, match in zip(standings, matches, strict=True):
        assert (tuple(ours["scores"]), ours["dealer"], ours["over"]) == (
            match.scores,
            match.dealer,
            match.over,
        )
        assert not match.over or tuple(ours["leaders"]) == match.winners


def test_an_evening_is_scored(address, open_page):
    page = open_page(address)
    expect(page.get_by_role("heading", name="Scorekeeper")).to_be_visible()
    check_accessible(page)
    begin(page, "Ana", "Bo", "Cy")
    score_round(page, "Ana", 20, 5)
    expect(page.locator(".score-outcome li")).to_have_text(["Bo pays Ana 20", "Cy pays Ana 5"])

    press(page, "Score round 2")
    page.get_by_role("radio", name="Cy").check()
    press(page, "Cards left to Ana")
    press(page, "0 1 3")
    press(page, "1 1 1")
    check_accessible(page)
    press(page, "Done")
    press(page, "Cards left to Bo")
    expect(page.get_by_role("button", name="0 1 3")).to_be_disabled()
    press(page, "Done")
    page.reload()
    expect(page.get_by_label("Ana: dots left")).to_have_value("7")
    page.get_by_label("Bo: dots left").fill("11")
    check_accessible(page)
    press(page, "Save")
    expect_totals(page, "+18", "−31", "+13")

    score_round(page, "Nobody: blocked", 4, 4, 9)
    expect_totals(page, "+23", "−26", "+3")
    press(page, "Correct round 1")
    fill_round(page, "Ana", 2, 5)
    press(page, "Save")
    page.reload()
    expect_totals(page, "+5", "−8", "+3")
    press(page, "End the match")
    expect(page.get_by_role("heading", name="Ana wins the match!")).to_be_visible()
    check_accessible(page)
    assert exported(page).splitlines()[-1] == '3,"blocked","Cy",0,9,-10,3'
    press(page, "ES: Español")
    expect(page.get_by_role("heading", name="¡Ana gana la partida!")).to_be_visible()


def test_two_play_to_fifty_in_the_page_with_the_server_out_of_reach(server, open_page):
    page = open_page(f"{server.url}/#/score", "desktop")
    expect(page.get_by_role("heading", name="Scorekeeper")).to_be_visible()
    page.wait_for_load_state("networkidle")
    page.context.set_offline(True)
    begin(page, "Ana", "Bo")
    score_round(page, "Ana", 30)
    score_round(page, "Bo", 8)
    score_round(page, "Nobody: blocked", 6, 6)
    expect(page.get_by_text("A tie: all hands have the same dots")).to_be_visible()
    expect_totals(page, "30", "8")

    press(page, "Correct round 1")
    fill_round(page, "Ana", 50)
    press(page, "Save")
    expect(page.get_by_role("heading", name="Ana wins the match!")).to_be_visible()
    expect(page.get_by_text("Not counted")).to_have_count(2)
    press(page, "Correct round 1")
    press(page, "Delete round")
    press(page, "Delete round")
    expect_totals(page, "0", "8")

    press(page, "New match")
    press(page, "Start scoring")
    expect_totals(page, "0", "0")
    page.get_by_role("button", name="Ana 0 · Bo 8").click()
    expect_totals(page, "0", "8")


def test_a_wrong_entry_is_refused_with_its_reason(address, open_page):
    page = open_page(address)
    begin(page, "Ana", "Ana ", "Cy")
    expect(page.get_by_role("alert")).to_contain_text("Two players are called Ana")
    begin(page, "Ana", "Bo", "Cy")
    press(page, "Score round 1")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("Choose who went out")
    for typed in ("", "-3", "2.5", "1e1", "155"):
        fill_round(page, "Ana", 4, typed)
        press(page, "Save")
        expect(page.get_by_role("alert")).to_contain_text("Enter Cy's dots as a whole number")
    fill_round(page, "Nobody: blocked", 70, 70, 70)
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("180 dots")
    for ending, *dots in [("Ana", 0, 0), ("Nobody: blocked", 0, 0, 9)]:
        fill_round(page, ending, *dots)
        press(page, "Save")
        expect(page.get_by_role("alert")).to_contain_text("only one card with no dots")


def test_names_stay_text_in_the_page_and_in_a_spreadsheet(address, open_page):
    names = ["=1+1", '<b>"Bo", 🚀</b>', "007", "x;@SUM(A1)", "-Zoë"]
    page = open_page(address)
    begin(page, *names)
    score_round(page, "007", 1, 2, 3, 4)
    expect(page.locator(".score-totals bdi")).to_have_text(names)
    rows = list(csv.DictReader(io.StringIO(exported(page))))
    assert [row["Player"] for row in rows] == ["'=1+1", names[1], "'007", "x;'@SUM(A1)", "'-Zoë"]
    assert [int(row["Points"]) for row in rows] == [-1, -2, 10, -3, -4]


def test_cancelled_is_cancelled(address, open_page):
    page = open_page(address)
    begin(page, "Ana", "Bo")
    score_round(page, "Ana", 30)
    for opener, typed, label, saved in [
        ("Correct round 1", "60", "Bo: dots left", "30"),
        ("Score round 2", "9", "Bo: dots left", ""),
        ("Names and length", "Cy", "Player 2", "Bo"),
    ]:
        press(page, opener)
        page.get_by_role("textbox", name=label).fill(typed)
        press(page, "Close")
        press(page, opener)
        expect(page.get_by_role("textbox", name=label)).to_have_value(saved)
        page.keyboard.press("Escape")


def test_a_round_that_two_tabs_save_counts_once(address, open_page):
    first = open_page(address)
    begin(first, "Ana", "Bo")
    expect_totals(first, "0", "0")
    second = first.context.new_page()
    second.goto(first.url)
    press(first, "Score round 1")
    score_round(second, "Ana", 12)
    expect_totals(first, "12", "0")
    fill_round(first, "Ana", 12)
    press(first, "Save")
    score_round(first, "Bo", 1)
    expect_totals(second, "12", "1")


def test_two_tabs_add_to_each_others_rounds_even_across_matches(server, open_page):
    first = open_page(f"{server.url}/#/score")
    begin(first, "Ana", "Bo", "Cy")
    expect_totals(first, "0", "0", "0")
    second = first.context.new_page()
    second.goto(first.url)
    press(first, "Score round 1")
    fill_round(first, "Ana", 1, 2)
    for _ in range(3):
        score_round(second, "Bo", 10, 10)
    press(second, "New match")
    begin(second, "Di", "Ed")
    press(first, "Save")
    expect(first.get_by_role("dialog")).to_contain_text("Another tab has saved round 1")
    press(first, "Add it as round 4")
    expect_totals(first, "−27", "+59", "−32")
    expect_totals(second, "0", "0")

    press(first, "Correct round 4")
    fill_round(first, "Ana", 5, 5)
    second.get_by_role("button", name="Ana −27").click()
    press(second, "Correct round 1")
    press(second, "Delete round")
    press(second, "Delete round")
    expect_totals(first, "−17", "+39", "−22")
    press(first, "Save")
    expect_totals(second, "−10", "+35", "−25")

    press(second, "Delete the match")
    press(second, "Delete the match")
    expect(first.locator(".score-totals bdi")).to_have_text(["Di", "Ed"])


def test_what_was_typed_outlasts_back_and_a_change_of_language(server, open_page):
    page = open_page(f"{server.url}/#/rules")
    page.goto(f"{server.url}/#/score")
    page.get_by_placeholder("Player 1").fill("Abuela")
    press(page, "ES: Español")
    expect(page.get_by_placeholder("Jugador 1")).to_have_value("Abuela")
    press(page, "EN: English")
    press(page, "Start scoring")
    press(page, "Score round 1")
    fill_round(page, "Abuela", 12)
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.goto(f"{server.url}/#/score")
    press(page, "Score round 1")
    expect(page.get_by_label("Player 2: dots left")).to_have_value("12")


def test_one_card_is_not_taken_in_two_hands(server, open_page):
    page = open_page(f"{server.url}/#/score")
    begin(page, "Ana", "Bo", "Cy")
    press(page, "Score round 1")
    for out, holder in (("Cy", "Ana"), ("Ana", "Bo")):
        page.get_by_role("radio", name=out).check()
        press(page, f"Cards left to {holder}")
        press(page, "0 1 3")
        press(page, "Done")
    page.get_by_role("radio", name="Cy").check()
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("0 1 3 is in two hands: Ana and Bo")
