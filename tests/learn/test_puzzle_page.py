"""Solving puzzles on the page, and the progress that the device keeps."""

import datetime

from playwright.sync_api import expect

from space_dominoes.words import say
from tests.support.browser import CAN_MOVE, check_accessible, play_move
from tests.support.tutorial import solve, step_through

NOON = datetime.datetime(2027, 3, 1, 12, tzinfo=datetime.UTC)


def puzzles(server, day=NOON):
    return server.client.get("/api/_page/puzzles", params={"date": day.date().isoformat()}).json()


def attempt(server, id, moves):
    return server.client.post(f"/api/_page/puzzles/{id}", json={"moves": moves}).json()


def test_the_daily_puzzle_builds_a_streak_that_survives_a_reload(server, open_page):
    page = open_page(server.url, timezone_id="UTC")
    for streak in (1, 2):
        day = NOON + datetime.timedelta(days=streak)
        page.clock.set_fixed_time(day)
        page.goto(f"{server.url}/#/puzzles")
        page.reload()
        page.get_by_role("link", name="Solve it").click()
        solve(server.client, page, puzzles(server, day)["daily"])
        expect(page.get_by_role("link", name="Next puzzle")).to_be_focused()
        expect(page.locator("h1 .solved-tick")).to_be_visible()
    check_accessible(page)
    page.get_by_role("link", name="Puzzles").click()
    expect(page.locator(".daily")).to_contain_text("2 days in a row")
    expect(page.get_by_role("heading", name=f"2 of {len(puzzles(server)['puzzles'])} solved")).to_be_visible()
    page.locator(".shelf:has(.done) summary").first.click()
    check_accessible(page)


def test_a_wrong_move_is_told_and_a_shown_solution_earns_no_tick(server, open_page):
    id = next(puzzle["id"] for puzzle in puzzles(server)["puzzles"] if puzzle["kind"] == "out")
    start = attempt(server, id, [])
    wrong = next(move for move in start["position"]["legal"] if "-" in move)
    page = open_page(f"{server.url}/#/puzzles/{id}", language="es")
    play_move(page, wrong)
    expect(page.locator("#announcer")).to_contain_text("Por ahí no")
    check_accessible(page)
    page.locator(".verdict").get_by_role("button", name="Solución").click()
    expect(page.locator(".hand [data-order]")).to_have_count(len(start["solution"]))
    expect(page.locator(".prompt")).to_have_text(
        say("board.plan_step", "es", step=1, steps=len(start["solution"]))
    )
    step_through(page, start["solution"][:-1])
    page.reload()
    solve(server.client, page, id)
    expect(page.locator(".solved-tick")).to_have_count(0)
    expect(page.locator(".verdict")).to_contain_text("resuélvelo sin ayuda")
    page.get_by_role("link", name="Acertijos").click()
    expect(page.get_by_role("heading", name="0 de ")).to_be_visible()


def test_an_endgame_shows_both_hands_and_the_rival_answers(server, open_page):
    id = next(puzzle["id"] for puzzle in puzzles(server)["puzzles"] if puzzle["kind"] == "endgame")
    start = attempt(server, id, [])
    page = open_page(f"{server.url}/#/puzzles/{id}", "desktop")
    page.locator(CAN_MOVE).wait_for()
    expect(page.locator(".rival").get_by_role("img")).to_have_count(len(start["hands"][1 - start["seat"]]))
    check_accessible(page)
    solve(server.client, page, id)
    expect(page.locator(".verdict")).to_contain_text("You won, whatever your opponent tried.")
    expect(page.locator("#announcer")).to_contain_text("Your opponent")
    page.get_by_role("link", name="Next puzzle").click()
    expect(page).not_to_have_url(f"{server.url}/#/puzzles/{id}")
    page.locator(CAN_MOVE).wait_for()


def test_the_list_moves_on_to_the_new_days_puzzle_at_midnight(server, open_page):
    page = open_page(server.url, timezone_id="UTC")
    page.clock.set_fixed_time(NOON)
    page.goto(f"{server.url}/#/puzzles")
    for day in (NOON, NOON + datetime.timedelta(hours=13)):
        page.clock.set_fixed_time(day)
        daily = puzzles(server, day)["daily"]
        expect(page.get_by_role("link", name="Solve it")).to_have_attribute("href", f"#/puzzles/{daily}")
