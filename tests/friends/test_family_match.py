"""Three browsers and a bot finish a match by clicking, whatever happens, and each checks every deal."""

import pytest
from playwright.sync_api import expect

from space_dominoes import Record
from tests.support.browser import ROUND_OVER, check_accessible
from tests.support.friends import (
    NETWORK_ERRORS,
    confirm,
    finish_round,
    host_table,
    plain_url,
    play_until,
    press,
    public_view,
    sit_down,
    start,
)

LUIS, BO = 1, 2


@pytest.mark.full
def test_a_match_outlasts_a_dropped_line_a_leaver_and_a_restart(impatient_server, open_page, line_to):
    server = impatient_server
    line = line_to(server)
    ana = open_page(f"{plain_url(server)}/#/", allow=NETWORK_ERRORS)
    ana.locator('a[href="#/friends"]').click()
    table = host_table(ana, "Ana")
    link = ana.get_by_role("textbox", name="Link").input_value()
    luis = sit_down(open_page(f"{line.url}/#/t/{table}", allow=NETWORK_ERRORS), "Luis")
    bo = sit_down(open_page(link, "desktop", allow=NETWORK_ERRORS), "Bo")
    assert [page.evaluate("isSecureContext") for page in (ana, luis, bo)] == [False] * 3
    press(ana, "Add a bot")
    expect(ana.get_by_label("Level of the bot")).to_be_visible()
    start(ana)

    def view():
        return public_view(server, table)

    # Luis's line goes dead. He is told, the others see it, and he catches up.
    line.cut()
    play_until([ana, bo], lambda: view()["turn"] == LUIS)
    expect(luis.locator(".line-warning")).to_contain_text("Connection lost")
    line.mend()
    expect(luis.locator(".line-warning")).to_be_empty()
    finish_round(ana, luis, bo)
    scores = view()["scores"]
    for page in (ana, luis, bo):
        expect(page.locator(".deal-tick")).to_have_text("Deal checked")
        press(page, "Next round")
    expect(bo.locator(".hand [data-card]")).to_have_count(6)

    # Bo walks away. A bot plays a turn for him, and he gets his seat back.
    bos_browser = bo.context
    bo.close()
    play_until([ana, luis], lambda: view()["turn"] == BO)
    expect(ana.locator(".hold-up")).to_contain_text("Bo is away")
    confirm(luis, "Let a bot play")
    play_until([], lambda: view()["turn"] != BO)
    bo = bos_browser.new_page()
    bo.goto(link)
    expect(bo.locator(".hand [data-card]").first).to_be_visible()
    expect(bo.get_by_role("button", name="React")).to_be_visible()
    assert view()["seats"][BO]["stand_in"] == "tips"  # an open tab is not yet a person
    press(bo, "I'm back")
    play_until([], lambda: view()["seats"][BO]["stand_in"] is None)
    assert (view()["seats"][BO]["stand_in"], view()["scores"]) == (None, scores)

    server.kill()
    expect(ana.locator(".line-warning")).not_to_be_empty()
    server.start()
    press(ana, "At the table")
    press(ana, "End the match")
    expect(ana.locator(".line-warning")).to_be_empty()
    press(ana, "End the match")
    finish_round(ana, luis, bo)

    record = Record.parse(server.client.get(f"/api/tables/{table}/record").text)
    assert (view()["phase"], view()["scores"]) == ("match_over", list(record.match.scores))
    for page in (ana, luis, bo):
        expect(page.locator(".final")).to_be_visible()
        press(page, "Deal checked")
        expect(page.locator(".deal-figures li")).to_have_text(
            ["Round 1: Deal checked", "Round 2: Deal checked"]
        )
        press(page, "Close")
    check_accessible(ana)

    for page in (ana, luis, bo):
        press(page, "Rematch")
    expect(ana.locator(ROUND_OVER)).to_have_count(0)
    assert (view()["match"], view()["names"]) == (2, ["Ana", "Luis", "Bo", "tips"])
