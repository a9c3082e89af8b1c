"""The tutorial, from the offer on the home page to a first match."""

import pytest
from playwright.sync_api import expect

from space_dominoes.words import say
from tests.support.browser import CAN_MOVE, check_accessible
from tests.support.tutorial import STEPS, take_step

OUT_OF_REACH = """() => [...document.querySelectorAll("#top a, button, .hand-cover a")].flatMap((control) => {
  if (!control.checkVisibility({ visibilityProperty: true }) || control.closest(".arch, .chain")) return [];
  // Only as a finger can: a box that hides its overflow does not scroll.
  for (let box = control.parentElement; box; box = box.parentElement) {
    const scrolls = box === document.documentElement || getComputedStyle(box).overflowY === "auto";
    const bottom = Math.min(innerHeight, box.getBoundingClientRect().bottom);
    if (scrolls) box.scrollTop += control.getBoundingClientRect().bottom - bottom;
  }
  const { x, y, width, height } = control.getBoundingClientRect();
  const touched = document.elementFromPoint(x + width / 2, y + height / 2);
  return control.contains(touched) ? [] : [control.outerHTML];
})"""


def test_a_newcomer_is_taught_each_rule_and_undo_and_wins(server, open_page):
    page = open_page(server.url)
    page.locator(".offer").get_by_role("link").click()
    lesson, prompt = page.locator(".lesson"), page.locator(".prompt")
    expect(lesson).to_contain_text("Reading a card")
    expect(page.get_by_role("heading", level=1)).to_have_text("Tutorial")
    check_accessible(page)

    def try_card(card):
        page.locator(f'.board:not(.settling) [data-card="{card}"]').click()

    def refusal(reason, card, task):
        return f"{say(f'tutorial.refusal.{reason}', card=card)} {say(f'tutorial.task.{task}')}"

    try_card("030")
    expect(prompt).to_have_text(refusal("no_fit", "0 3 0", "read"))
    try_card("333")
    expect(prompt).to_have_text(refusal("other", "3 3 3", "read"))
    try_card("023")
    expect(lesson).to_contain_text("The single link")
    page.locator('[data-move="R-320"]').click()

    page.locator(CAN_MOVE).wait_for()
    try_card("013")
    expect(prompt).to_contain_text(say("tutorial.refusal.single", card="0 1 3"))
    page.locator('[data-move="draw"]').click(force=True)
    expect(prompt).to_contain_text("You could draw")

    chapters = []
    for step in STEPS[1:]:
        if step == "undo":
            expect(lesson).to_contain_text(say("tutorial.undo"))
            try_card("031")
            expect(prompt).to_have_text(refusal("not_yet", "", "undo"))
        else:
            page.locator(CAN_MOVE).wait_for()
        chapters.append(lesson.get_attribute("data-chapter"))
        take_step(page, step)
        if step == "undo":
            expect(lesson).to_contain_text(say("tutorial.redo"))
        if step == "draw":
            page.reload()
            expect(lesson).to_contain_text(say("tutorial.drawn"))
    assert chapters == 6 * ["double"] + 3 * ["draw"] + 5 * ["out"]
    expect(lesson).to_contain_text(say("tutorial.score", points=28, name="Luna"))
    check_accessible(page)

    page.get_by_role("button", name="Play your first match").click()
    page.wait_for_url("**/#/t/*")
    page.goto(f"{server.url}/#/games")
    expect(page.get_by_role("heading", name="No games yet")).to_be_visible()


@pytest.mark.parametrize("text", [pytest.param("100%", marks=pytest.mark.full), "200%"])
def test_every_button_is_within_reach_on_a_small_phone(server, open_page, text):
    page = open_page(f"{server.url}/#/tutorial", language="es")
    page.set_viewport_size({"width": 360, "height": 512})
    page.evaluate("(size) => (document.documentElement.style.fontSize = size)", text)
    for step in STEPS:
        page.locator(".urges-undo" if step == "undo" else CAN_MOVE).wait_for()
        assert page.evaluate(OUT_OF_REACH) == []
        take_step(page, step)
    page.locator(".board:not(.settling) #first-match").wait_for()
    assert page.evaluate(OUT_OF_REACH) == []


def test_by_keyboard_in_spanish_with_each_lesson_announced(server, open_page):
    page = open_page(f"{server.url}/#/tutorial", "desktop", "es")
    announcer = page.locator("#announcer")
    expect(announcer).to_contain_text(say("tutorial.read", "es"))
    for step in STEPS:
        if step == "undo":
            expect(announcer).to_contain_text(say("tutorial.undo", "es"))
            page.keyboard.press("Backspace")
            continue
        page.locator(CAN_MOVE).wait_for()
        if step[0] in "LR":
            while page.locator(".actions :focus").count():
                page.keyboard.press("Shift+Tab")
            expect(page.locator(".hand .fits")).to_be_focused()
            page.keyboard.press("Enter")
        target = page.locator(f'.board:not(:has(.settling)) [data-move="{step}"]')
        target.wait_for()
        for _ in range(4):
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


def test_leaving_half_way_keeps_the_lesson_and_the_draft(server, open_page):
    page = open_page(f"{server.url}/#/tutorial")
    for step in STEPS[:6]:
        take_step(page, step)
    page.click(".brand")
    page.get_by_role("link", name="Teach me").click()
    expect(page.locator(".lesson")).to_contain_text(say("tutorial.other_end"))
    take_step(page, STEPS[6])
    expect(page.locator(".lesson")).to_contain_text(say("tutorial.draw"))
