"""The daily deal, over several days."""

import re
from datetime import date
from itertools import takewhile

from playwright.sync_api import expect

from space_dominoes import bots
from space_dominoes.arena.contest import play_round
from space_dominoes.coach.daily import daily_deal, opening
from space_dominoes.coach.puzzles import daily_puzzle
from tests.support.browser import CAN_MOVE, check_accessible, play_move, stored_data
from tests.support.newcomer import play_out, set_date


def signed(points):
    return f"{points:+}".replace("-", "−") if points else "0"


def play_day(server, page, button):
    page.get_by_role("button", name=button).click()
    view = play_out(server, page, "tips")
    page.locator(".day-ending").get_by_role("link", name="Review").wait_for()
    return view


def test_one_try_counts_beside_par_and_days_in_a_row_make_a_streak(server, open_page):
    deal = daily_deal(date(2026, 3, 2))
    plain = play_round(opening(deal.seed), [bots.load("tips")] * 2)
    score = f"{signed(plain.result.points[0])} (par +{deal.par})"
    page = open_page(server.url, timezone_id="Pacific/Auckland")
    set_date(page, "2026-03-01")  # Monday the 2nd, there
    page.get_by_role("link", name="Daily deal").click()
    page.get_by_role("button", name="Play the deal").click()
    for _, move in takewhile(lambda step: step[0] == 0, plain.history):
        play_move(page, move)
    page.locator(".recap li").first.wait_for()
    page.locator(CAN_MOVE).wait_for()
    expect(page.get_by_role("button", name=re.compile("Hint"))).to_have_count(0)

    page.click(".brand")
    page.get_by_role("link", name="Finish your try").click()
    assert play_day(server, page, "Finish your try")["history"] == [list(step) for step in plain.history]
    check_accessible(page)
    page.get_by_role("button", name="Share").click()
    lines = page.get_by_role("textbox").input_value().splitlines()
    assert [lines[0], lines[1][4:], *lines[2:]] == [
        "Space Dominoes · Mar 2, 2026",
        score,
        f"{server.url}/#/daily/2026-03-02",
    ]
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Calendar").click()
    counted = stored_data(page, "daily")
    page.get_by_role("button", name="Practise it").click()
    play_out(server, page, "random")
    page.get_by_role("link", name="Review").wait_for()
    assert stored_data(page, "daily") == counted

    page.click(".brand")
    expect(page.locator("#daily")).to_contain_text(score)
    set_date(page, "2026-03-02")
    expect(page.locator("#daily")).to_contain_text("Same cards for all")
    page.click("#daily")
    play_day(server, page, "Play the deal")
    page.get_by_role("link", name="Calendar").click()
    expect(page.locator(".streak")).to_contain_text("2 days in a row")
    check_accessible(page)

    page.get_by_role("link", name="Sunday, March 1").click()
    play_day(server, page, "Play the deal")
    page.get_by_role("link", name="Calendar").click()
    expect(page.locator(".calendar [data-stars]")).to_have_count(3)
    expect(page.locator(".streak")).to_contain_text("2 days in a row")
    set_date(page, "2026-03-04")
    expect(page.locator(".streak")).to_have_count(0)


def test_no_address_opens_a_day_to_come_and_home_leads_to_the_puzzle(server, open_page):
    page = open_page(server.url, language="es", timezone_id="UTC")
    set_date(page, "2026-01-06")
    for day, reason in {
        "2026-01-07": "aún no ha empezado",
        "2026-02-31": "No hay reparto",
        "ayer": "No hay",
    }.items():
        page.goto(f"{server.url}/#/daily/{day}")
        expect(page.locator(".other-day")).to_contain_text(reason)
        expect(page.get_by_role("heading", level=1)).to_contain_text("Martes, 6 de enero")
    expect(page.locator(".calendar a")).to_have_count(6)
    expect(page.get_by_role("button", name="Mes anterior")).to_be_disabled()
    page.click(".brand")
    page.get_by_role("link", name="Hoy, fácil").click()
    page.wait_for_url(f"**/puzzles/{daily_puzzle(date(2026, 1, 6)).id}")
