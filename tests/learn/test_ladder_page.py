"""The ladder, the rating, and Home's Play."""

import json

from playwright.sync_api import expect

from space_dominoes import bots
from space_dominoes.service.page_files import PAGE
from space_dominoes.words import LANGUAGES, catalogue, say
from tests.support.browser import CAN_MOVE, check_accessible, stored_data
from tests.support.history import import_file
from tests.support.newcomer import play_out


def win_a_match(server, page):
    while play_out(server, page, "sprinter", whole_match=True)["winners"] != [0]:
        page.get_by_role("button", name="Rematch").click()
        page.locator(".result").wait_for(state="hidden")
    page.locator(".next-rung").wait_for()


def test_every_opponent_has_a_name_a_face_and_a_line_of_its_own():
    faces = {(PAGE / f"ui/faces/{level}.svg").read_text() for level in bots.NAMES}
    assert len(faces) == len(bots.NAMES)
    for words in map(catalogue, LANGUAGES):
        for key in ("level.{}", "ladder.line.{}"):
            assert len({words[key.format(level)] for level in bots.LADDER}) == len(bots.LADDER)


def test_a_win_offers_the_next_opponent_and_only_an_unaided_match_is_rated(server, open_page):
    page = open_page(server.url)
    page.get_by_role("button", name="Play against Comet").click()
    win_a_match(server, page)
    expect(page.locator(".new-rating")).to_contain_text("±")
    rating = page.locator(".new-rating b").first.text_content()
    check_accessible(page)

    page.get_by_role("button", name="Play Meteor").click()
    expect(page.locator(".seat").last).to_contain_text("Meteor")
    page.locator(CAN_MOVE).wait_for()
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#announcer")).to_contain_text("The best turn")
    won = play_out(server, page, "sprinter", whole_match=True)["winners"] == [0]
    expect(page.locator(".promotion")).to_contain_text("Not rated")
    assert stored_data(page, "ladder")[-1] | {"id": 0, "date": 0} == {
        "id": 0,
        "date": 0,
        "level": "hasty",
        "won": won,
        "rated": False,
    }
    page.click(".brand")
    expect(page.locator("#play")).to_contain_text("Eclipse" if won else "Meteor")
    expect(page.locator("#ladder")).to_contain_text(rating)

    page.goto(f"{server.url}/#/games")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    other = open_page(f"{server.url}/#/games")
    exported = json.loads(download.value.path().read_text())
    import_file(other, json.dumps(exported | {"matches": [], "ladder": [{"id": 1}]}).encode())
    expect(other.get_by_role("status").filter(has_text="damaged")).to_be_visible()
    import_file(other, json.dumps(exported | {"matches": []}).encode())
    other.get_by_text("Imported").wait_for()
    other.goto(f"{server.url}/#/ladder")
    expect(other.locator(".rating h2")).to_contain_text(rating)


def test_nothing_is_locked_and_a_long_history_is_charted(server, open_page):
    page = open_page(f"{server.url}/#/ladder", language="es")
    names = [f"Jugar con {say(f'level.{level}', 'es')}" for level in bots.LADDER]
    expect(page.locator(".rungs button")).to_have_text(names)
    duels = [
        {"id": f"t/{n}", "date": n, "level": "tips", "won": n % 2 == 0, "rated": True} for n in range(40)
    ]
    page.evaluate(
        "(text) => localStorage['space-dominoes.ladder'] = text", json.dumps({"version": 1, "data": duels})
    )
    page.reload()
    expect(page.get_by_role("img", name="a lo largo de 40 partidas")).to_be_visible()
    expect(page.locator(".rating")).to_contain_text("como Luna")
    expect(page.locator(".rating h2")).not_to_contain_text("±")
    expect(page.locator('[aria-current="step"] h2')).to_contain_text("Cohete")
    check_accessible(page)
    page.get_by_role("button", name="Jugar con Kraken").click()
    expect(page.locator('.seat img[src$="lurker.svg"]')).to_be_visible()


def test_a_table_of_several_bots_seats_different_characters(server, open_page):
    page = open_page(server.url)
    page.click("#custom")
    page.get_by_label("Seat 2").first.select_option("hasty")
    page.get_by_role("radio", name="5").check()
    page.get_by_role("button", name="Deal", exact=True).click()
    page.locator(".felt").wait_for()
    assert len(set(stored_data(page, "tables")[0]["bots"])) == 5
