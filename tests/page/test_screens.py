"""Home, the rules, the score, the spectator's table and the page's weight."""

import re

import pytest
from playwright.sync_api import expect

from space_dominoes import Round
from tests.support.browser import CAN_MOVE, check_accessible, stop_time
from tests.support.browser_table import stored
from tests.support.rounds import VECTORS, dealt, played

MARKUP = '<img src=x onerror="alert(1)">'


def finished(wanted):
    """The first of the referee's rounds whose result is `wanted`."""
    rounds = (played(dealt(vector), vector["moves"]) for vector in VECTORS)
    return next(round for round in rounds if wanted(round.result))


def test_the_language_follows_the_browser_until_it_is_switched(server, open_page):
    page = open_page(server.url, language="es-MX")
    expect(page.locator("h1")).to_have_text("Dominos Espaciales")
    check_accessible(page)
    page.get_by_role("button", name="English").click()
    page.get_by_role("button", name="Skip the tutorial").click()
    page.reload()
    expect(page.locator("h1")).to_have_text("Space Dominoes")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator(".offer")).to_have_count(0)

    page.get_by_role("link", name="Rules").click()
    expect(page.locator("li", has_text="You may stop").locator(".source")).to_have_text("publisher")
    expect(page.locator("li", has_text="no card when you pass").locator(".source")).to_have_text("our ruling")
    check_accessible(page)


def test_home_and_a_table_weigh_under_200_kb(server, open_page):
    page = open_page(server.url, language="es")
    page.click("#play")
    page.locator(CAN_MOVE).wait_for()
    page.locator(".hint").wait_for()
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.decodedBodySize ?? 0)")
    assert sum(sizes) < 200_000


def test_chosen_seats_names_and_limits_reach_the_table_and_names_stay_text(server, open_page):
    page = open_page(server.url)
    page.click("#custom")
    page.get_by_role("radio", name="3").check()
    page.get_by_label("Your name").fill(MARKUP)
    page.get_by_label(re.compile("^Seat 2")).select_option("me")
    page.get_by_label("Name in seat 2").fill("Luis")
    page.get_by_label(re.compile("^Seat 3")).select_option("random")
    page.get_by_text("More options").click()
    page.get_by_label("Hand limit").select_option("10")
    check_accessible(page)
    page.get_by_role("button", name="Deal", exact=True).dblclick()
    expect(page.locator(".seat bdi")).to_have_text([MARKUP, "Luis", "Stardust"])
    expect(page.locator("h1")).to_have_text("Round 1 of 5")
    assert stored(server, page)["hand_limit"] == 10

    page.get_by_role("button", name="Español").click()
    expect(page.locator("h1")).to_have_text("Ronda 1 de 5")
    page.click(".brand")
    expect(page.locator(".unfinished b")).to_have_text([f"{MARKUP}, Luis y Chispa"])
    page.locator(".unfinished button").click()
    page.get_by_role("button", name="Quitar", exact=True).click()
    expect(page.locator(".unfinished")).to_be_hidden()


def test_friends_with_one_device_can_deal_without_scrolling(server, open_page):
    page = open_page(f"{server.url}/#/friends", language="es")
    page.get_by_role("button", name="Jugar todos en este dispositivo").click()
    page.get_by_role("radio", name="5").check()
    deal = page.get_by_role("button", name="Repartir")
    expect(deal).to_be_in_viewport(ratio=0.99)
    check_accessible(page)
    deal.click()
    expect(page.locator(".seat bdi")).to_have_text(
        ["Astronauta", *(f"Jugador {seat}" for seat in range(2, 6))]
    )
    expect(page.get_by_role("button", name="Ver mis cartas")).to_be_visible()


def test_five_hands_leave_room_for_the_review_on_a_phone(sit):
    round = finished(lambda result: result.how == "out" and len(result.dots) == 5 and max(result.dots) < 12)
    page = sit(round, language="es", table={"rounds": 2})
    page.locator(".result:not(.settling)").wait_for()
    page.get_by_text("Cartas preparadas").wait_for()
    further, onward = (page.locator(part).bounding_box() for part in (".further", ".onward"))
    assert further["y"] + further["height"] <= onward["y"]


def test_a_blocked_round_shows_its_sums_and_leads_to_the_next(sit):
    round = finished(
        lambda result: result.how == "blocked" and len(result.dots) == 3 and len(result.winners) == 1
    )
    result, (winner,) = round.result, round.result.winners
    page = sit(round, table={"rounds": 2})
    differences = [
        f"({dots} − {result.dots[winner]})" for seat, dots in enumerate(result.dots) if seat != winner
    ]
    expect(page.locator(".sum")).to_contain_text(
        f"takes {' + '.join(differences)} = {result.points[winner]}."
    )
    check_accessible(page)
    page.get_by_role("button", name="Next round").click()
    expect(page.locator("h1")).to_have_text("Round 2 of 2")


def test_a_second_press_on_next_round_does_not_draw(server, sit):
    round = finished(lambda result: len(result.dots) == 2 and result.winners == (1,))
    page = sit(round, table={"rounds": 2}, fast=False)
    page.locator(".result:not(.settling)").wait_for()
    stop_time(page)
    page.get_by_role("button", name="Next round").click()
    box = page.locator(".stock[aria-disabled=false]").bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    page.clock.resume()
    page.locator(CAN_MOVE).wait_for()
    assert stored(server, page)["history"] == []


def test_players_are_told_of_a_tie(sit):
    page = sit(finished(lambda result: len(result.winners) == len(result.dots)), table={"rounds": 2})
    expect(page.locator("#outcome")).to_have_text("Blocked, and it is a tie")


def test_a_spectator_sees_the_table_and_no_hand(server, open_page):
    deck = Round.deal(players=5, seed=2).deck
    body = {"name": "Ana", "seats": ["me"] + ["bot:tips"] * 4, "setup": {"deck": deck, "dealer": 4}}
    page = open_page(f"{server.url}/#/t/{server.client.post('/api/tables', json=body).json()['id']}", "tv")
    expect(page.locator(".prompt")).to_have_text("Ana is playing…")
    expect(page.locator(".hand button")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    check_accessible(page)


@pytest.mark.parametrize("route", ["t/nothing", "t/"])
def test_a_wrong_link_says_so_and_leads_home(server, open_page, route):
    page = open_page(f"{server.url}/#/{route}")
    expect(page.get_by_role("alert")).to_contain_text("cut short" if route == "t/" else "table")
    page.locator("main").get_by_role("link", name="Home").click()
    expect(page.locator("#play")).to_be_visible()
