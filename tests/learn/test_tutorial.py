"""The tutorial, from the offer on the home page to a first match."""

import re

from playwright.sync_api import expect

from space_dominoes.words import say
from tests.support.browser import CAN_MOVE, check_accessible, play_move

TURNS = ["R-320", "R=201 R=013 R=130 L-311", "draw R=010 stop", "R=100 R=003 R=030 R=303 R-333"]
SCRIPT = [move for turn in TURNS for move in turn.split()]


def test_a_newcomer_is_taught_each_rule_and_wins(server, open_page):
    page = open_page(server.url)
    page.locator(".offer").get_by_role("link").click()
    lesson, prompt = page.locator(".lesson"), page.locator(".prompt")
    expect(lesson).to_contain_text("Reading a card")
    expect(page.get_by_role("heading", level=1)).to_have_text("Tutorial")
    check_accessible(page)

    def try_card(card):
        page.locator(f'{CAN_MOVE} [data-card="{card}"]').click()

    try_card("030")
    expect(prompt).to_have_text("030 does not fit: you need a card that begins or ends with 1 or 3")
    try_card("333")
    expect(prompt).to_have_text(
        "3 3 3 fits too, but save it for later. Find 0 2 3 in your hand and choose it."
    )
    try_card("023")
    expect(lesson).to_contain_text("The single link")
    page.locator('[data-move="R-320"]').click()

    try_card("013")
    expect(prompt).to_contain_text("0 1 3 covers only one section, which would end your turn.")
    page.locator('[data-move="draw"]').click(force=True)
    expect(prompt).to_contain_text("You could draw")

    chapters = []
    for move in SCRIPT[1:]:
        page.locator(CAN_MOVE).wait_for()
        chapters.append(lesson.get_attribute("data-chapter"))
        play_move(page, move)
        if move == "draw":
            expect(lesson).to_contain_text("It fits, as a double")
            page.reload()
    assert chapters == 4 * ["double"] + 3 * ["draw"] + 5 * ["out"]
    expect(lesson).to_contain_text("You score the 28 dots left in Luna's hand")
    expect(page.locator(".result h2")).to_have_text("You went out!")
    check_accessible(page)

    page.get_by_role("button", name="Play your first match").click()
    expect(page).to_have_url(re.compile("#/t/"))
    page.goto(f"{server.url}/#/games")
    expect(page.get_by_role("heading", name="No games yet")).to_be_visible()


def test_by_keyboard_in_spanish_with_each_lesson_announced(server, open_page):
    page = open_page(f"{server.url}/#/tutorial", "desktop", "es")
    announcer = page.locator("#announcer")
    expect(announcer).to_contain_text(say("tutorial.read", "es"))
    for move in SCRIPT:
        page.locator(CAN_MOVE).wait_for()
        if move[0] in "LR":
            if page.locator('[data-move="draw"]:focus').count():
                page.keyboard.press("Shift+Tab")
            expect(page.locator(".hand .fits")).to_be_focused()
            page.keyboard.press("Enter")
        target = page.locator(f'.board:not(:has(.settling)) [data-move="{move}"]')
        target.wait_for()
        for _ in range(3):
            if not target.and_(page.locator(":focus")).count():
                page.keyboard.press("Tab")
        expect(target).to_be_focused()
        page.keyboard.press("Enter")
    expect(announcer).to_contain_text(say("tutorial.score", "es", points=28, name="Luna"))
    check_accessible(page)


def test_it_can_be_skipped_and_is_not_offered_again(server, open_page):
    page = open_page(f"{server.url}/#/tutorial")
    page.get_by_role("link", name="Skip").click()
    expect(page.locator("#play")).to_be_visible()
    expect(page.locator(".offer, .unfinished li")).to_have_count(0)


def test_the_rules_lead_back_to_the_same_lesson(server, open_page):
    page = open_page(f"{server.url}/#/tutorial")
    play_move(page, SCRIPT[0])
    expect(page.locator(".lesson")).to_have_attribute("data-chapter", "double")
    page.get_by_role("button", name="Moves and more").click()
    page.get_by_role("link", name="Rules").click()
    page.get_by_role("link", name="Back to the game").first.click()
    expect(page.locator(".lesson")).to_have_attribute("data-chapter", "double")
    page.locator(CAN_MOVE).wait_for()
