"""The strategy guide shows the measurements, and its sentences agree with them."""

import json

import pytest
from playwright.sync_api import expect

from space_dominoes.coach.shipped import GUIDE
from tests.support.browser import check_accessible


@pytest.fixture
def guide():
    return json.loads(GUIDE.read_text(encoding="utf-8"))


def test_the_figures_are_those_measured_for_the_chosen_table(server, open_page, guide):
    page = open_page(f"{server.url}/#/guide", language="es")
    for players in ("2", "4"):
        page.get_by_role("radio", name=players).check()
        ranked = [" ".join(each["card"]) for each in guide["cards"][players]]
        cards = page.locator(".ranked-cards").get_by_role("img").all()
        assert [card.get_attribute("aria-label") for card in cards] == ranked[:5] + ranked[:-6:-1]
        shown = page.locator('[data-chapter="first"] .points-tag').nth(int(players) - 2).text_content()
        assert float(shown) == pytest.approx(guide["going_first"][players]["mean"], abs=0.051)
    expect(page.get_by_role("listitem").filter(has_text="primero las dobles")).to_contain_text("Sí sirve")
    expect(page.locator("code")).to_have_text(guide["command"])
    check_accessible(page)


def test_drawing_pays_for_two_and_costs_a_small_hand_at_a_bigger_table(guide):
    two, *more = guide["drawing"]["worth"].values()
    assert two["low"] > 1
    assert all(abs(worth["mean"]) < 1 for worth in more)
    small = [row for row in guide["drawing"]["cases"] if row["case"] == "small_hand" and row["players"] > 2]
    assert [row["gain"]["mean"] < 0 for row in small] == [True] * 3


def test_stopping_is_rarely_right(guide):
    assert all(row["gain"]["high"] < 0 and row["share"]["mean"] < 0.15 for row in guide["stopping"]["cases"])
    assert all(worth["mean"] < 1 for worth in guide["stopping"]["worth"].values())


def test_the_worst_cards_read_the_same_both_ways_and_the_best_do_not(guide):
    for ranked in guide["cards"].values():
        same = [each["card"] == each["card"][::-1] for each in ranked]
        assert same[:5] + same[-5:] == [False] * 5 + [True] * 5


def test_the_advice_and_going_first_help_and_luck_fades(guide):
    assert all(figure["low"] > 0 for name in ("advice", "going_first") for figure in guide[name].values())
    assert guide["going_first"]["5"]["low"] > guide["going_first"]["2"]["high"]
    luck = guide["luck"]
    assert luck["match_share"]["high"] < luck["round_share"]["low"]
    assert luck["match_upsets"]["high"] < luck["round_upsets"]["low"]
