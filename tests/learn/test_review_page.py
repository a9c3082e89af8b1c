"""Opening a record, reviewing a round, and playing it again."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from space_dominoes import Record
from space_dominoes.records.code import round_code
from space_dominoes.words import say
from tests.support.browser import CAN_MOVE, check_accessible, play_move
from tests.support.rounds import laid_out, played, random_play
from tests.support.server import wait_for
from tests.support.tutorial import step_through

MATCH = (Path(__file__).parents[1] / "fixtures/match-format-1.sdr").read_text(encoding="utf-8")
RUN = ["R=231", "R=310", "R=102", "R=023", "R=233", "R=330", "R=303"]
DEAL = laid_out("231 310 102 023 233 330 303", "", starter="223")
CHANCE_MISSED = random_play(played(DEAL, [*RUN[:5], "R-303"]))[-1]
CODE = round_code(CHANCE_MISSED)


@pytest.fixture(scope="module")
def review(server):
    """The coach's review of a round in which seat 0 could have gone out at once."""
    return wait_for(
        lambda: (
            (answer := server.client.get(f"/api/_page/rounds/{CODE}/review").json()).get("seats") and answer
        ),
        300,
    )


def choose_file(page, content):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files({"name": "game.sdr", "mimeType": "text/plain", "buffer": content})


def shown_cards(page, hands):
    pictures = page.locator(hands).get_by_role("img").all()
    return ["".join(picture.get_attribute("aria-label").split()) for picture in pictures]


def test_a_record_opens_and_is_stepped_through_by_keyboard(server, open_page):
    page = open_page(f"{server.url}/#/open", "desktop", allow="status of 422")
    choose_file(page, MATCH.replace("0: L-123", "0: L-333").encode())
    expect(page.get_by_role("alert")).to_contain_text("Line 17: 333")
    choose_file(page, b" " * 8_000_001)
    expect(page.get_by_role("alert")).to_have_text("A record can be at most 8 MB")
    check_accessible(page)

    choose_file(page, MATCH.replace("\n", "\r\n").encode("utf-16"))
    first, second, *_ = Record.parse(MATCH).rounds
    expect(page.get_by_role("heading", level=1)).to_contain_text("Ana")
    held = page.locator(".hand [data-card]").evaluate_all("(cards) => cards.map((card) => card.value)")
    assert sorted(held) == sorted(first.deck[1:14:2])
    assert shown_cards(page, ".other-hands") == []
    page.keyboard.press("ArrowRight")
    expect(page.locator(".happened")).to_have_text("Íñigo: Single link at the left end: 0 2 1.")
    expect(page.locator("#announcer")).to_contain_text("Íñigo: Single link")
    page.get_by_label("All shown").check()
    expect(page.locator(".happened")).to_contain_text("From the stock: 2 3 3.")
    assert shown_cards(page, ".other-hands") == sorted([*first.deck[2:14:2], "233"])

    page.get_by_role("combobox", name="Round").select_option(label="Round 2")
    page.get_by_role("slider").and_(page.locator(f'[max="{len(second.history)}"]')).press("End")
    page.locator('[data-end="L"]').click()
    expect(page.get_by_role("img", name="A chain of")).to_have_accessible_name(
        re.compile(f"of {1 + sum(bool(move.card) for _, move in second.history)} cards")
    )


def test_an_unfinished_round_is_shown_but_not_judged(server, open_page):
    page = open_page(f"{server.url}/#/open")
    page.get_by_text("Paste a record instead").click()
    page.get_by_role("textbox").fill(str(Record.of(played(DEAL, RUN[:2]))))
    page.get_by_role("button", name="Open", exact=True).click()
    expect(page.locator(".cause")).to_have_text("The coach judges a round only once it is over.")
    page.get_by_role("slider").press("End")
    expect(page.locator(".happened")).to_contain_text(
        "Player 1: Double link at the right end: 3 1 0. The record stops"
    )


def test_a_review_shows_the_better_turn_and_lets_it_be_tried(server, open_page, review):
    page = open_page(f"{server.url}/#/review/{CODE}/name=%3Cb%3EAna&bot=tips")
    account = review["seats"][0]
    opening = review["summaries"][0]
    points = say("review.points", count=round(account["given_up"]))
    headline = f"review.headline.{opening['headline'].split('.')[1]}"
    expect(page.locator(".cause")).to_have_text(say(headline, count=account["mistakes"], points=points))
    expect(page.locator(".review-grade")).to_contain_text(say(f"review.grade.{opening['grade']}"))
    expect(page.locator("#moment-lesson")).to_contain_text(
        say(f"review.lesson.{opening['lessons'][0]['topic']}")
    )
    expect(page.get_by_role("heading", name="Luck and skill")).to_be_hidden()
    page.get_by_text("The numbers").click()
    expect(page.locator(".slip")).to_have_count(len(opening["lessons"]))
    for row in page.locator(".slip").all():
        row.click()
        number = row.locator("small").text_content().rpartition("move ")[2]
        expect(page.locator(".stepper span")).to_contain_text(re.compile(f"^{number}/"))
    shown = [
        float(text.replace("−", "-")) for text in page.locator(".account .points-tag").all_text_contents()
    ]
    parts = ("luck", "skill", "order", "rest", "points")
    assert shown == pytest.approx([account[part] for part in parts], abs=0.051)
    expect(page.get_by_role("rowheader", name="Unexplained")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_contain_text("<b>Ana")
    expect(page.get_by_role("img", name="Expected points over the round")).to_be_visible()

    page.get_by_role("slider").fill("0")
    verdict = say(f"coach.verdict.{review['decisions'][0]['verdict']}")
    expect(page.locator(".decision")).to_contain_text(f"<b>Ana: {verdict}")
    expect(page.locator(".hand [data-order]")).to_have_count(7)
    step_through(page, review["decisions"][0]["best"])
    check_accessible(page)
    page.get_by_role("button", name="Played").click()
    expect(page.locator(".hand [data-order]")).to_have_count(6)

    page.get_by_role("button", name="Try again from here").click()
    page.get_by_role("button", name="Show the better move").click()
    expect(page.locator(".hand [data-order]")).to_have_count(7)
    page.go_back()

    page.get_by_role("slider").fill("5")
    page.get_by_role("button", name="Try again from here").click()
    for move in RUN[5:]:
        play_move(page, move)
    gain = played(DEAL, RUN).result.points[0] - CHANCE_MISSED.result.points[0]
    expect(page.locator(".comparison h3")).to_have_text(f"{gain} points better!")
    check_accessible(page)
    page.get_by_role("link", name="Back to the review").click()
    expect(page.get_by_role("slider")).to_have_value("5")


def test_next_mistake_visits_each_of_the_players_own_mistakes(server, open_page):
    code = "120e6sc1mgabhvo8pj27wCqfB0y5elAd4ixk9nurzt3D61051202100600000000002315513141743032031010020"
    page = open_page(f"{server.url}/#/review/{code}/name=Ana&bot=tips")
    page.locator(".review-grade").wait_for()
    found = server.client.get(f"/api/_page/rounds/{code}/review").json()
    steps = sorted(step for lesson in found["summaries"][0]["lessons"] for step in lesson["steps"])
    assert len(steps) > 6
    expect(page.locator(".cause")).to_contain_text(f"{len(steps)} mistakes")
    page.get_by_label("All shown").check()
    for step in filter(None, steps):
        page.get_by_role("button", name="Next mistake").click()
        expect(page.get_by_role("slider")).to_have_value(str(step))
    expect(page.get_by_role("button", name="Next mistake")).to_have_count(0)


def test_a_friend_opens_a_shared_review_and_plays_the_same_deal(server, open_page, review):
    page = open_page(f"{server.url}/#/review/{CODE}/name=Ana&bot=tips")
    page.get_by_role("button", name="Next move").click()
    with page.expect_request("**/api/_page/links") as asked:
        page.get_by_role("button", name="Share with a friend").click()
    assert asked.value.response().ok
    page.keyboard.press("Escape")

    friend = open_page(f"{server.url}/{asked.value.post_data_json['route']}", "desktop", "es")
    friend.get_by_role("link", name="Ver cómo jugó Ana").click()
    expect(friend.locator(".happened")).to_contain_text("Ana: Conexión doble")
    friend.go_back()
    expect(friend.locator(".invitation")).to_contain_text("Ana terminó con")
    assert shown_cards(friend, ".invitation") == list(DEAL.hands[0])
    check_accessible(friend)
    friend.get_by_label("Tu nombre").fill("master")
    friend.get_by_role("button", name="Jugar este reparto").click()
    friend.locator(CAN_MOVE).wait_for()
    expect(friend.get_by_role("button", name="Pista")).to_have_count(0)
    for move in RUN:
        play_move(friend, move)
    given_up = friend.get_by_role("row", name="Tantos cedidos").get_by_role("cell")
    expect(given_up).to_have_text(["0.0", re.compile(r"\d")])
    assert float(given_up.last.text_content()) == pytest.approx(review["seats"][0]["given_up"], abs=0.051)
    friend.get_by_role("link", name="Ver cómo jugó Ana").click()
    expect(friend.get_by_role("heading", level=1)).to_contain_text("Repaso · Ana")

    friend.goto(f"{server.url}/#/games")
    expect(friend.locator(".past-match")).to_contain_text("Ana terminó con")
    with friend.expect_request("**/api/_page/links") as asked:
        friend.get_by_role("button", name="Responder a Ana").click()
    page.goto(f"{server.url}/{asked.value.post_data_json['route']}")
    won = played(DEAL, RUN).result.points[0]
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Review · master Won by {won} points")
    expect(page.locator(".against")).to_contain_text("Ana finished on")


def test_a_person_called_master_is_not_the_bot(sit):
    page = sit(played(DEAL, RUN), table={"names": ["master"]})
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".shown-hand b")).to_have_text(["Luna"])
    expect(page.get_by_role("heading", level=1)).to_contain_text("Review · master")


def test_progress_shows_meanwhile_and_a_lost_line_can_be_retried(server, open_page, review):
    page = open_page(server.url, allow="ERR_FAILED")
    page.route("**/review", lambda route: route.fulfill(status=202, json={"done": 3, "total": 12}))
    page.goto(f"{server.url}/#/review/{CODE}")
    expect(page.get_by_role("progressbar")).to_have_js_property("value", 0.25)
    page.get_by_role("button", name="Next move").click()
    page.route("**/review", lambda route: route.abort())
    retry = page.locator(".cause").get_by_role("button", name="Try again")
    retry.wait_for()
    page.unroute_all()
    retry.click()
    page.locator(".review-grade").wait_for()
    page.locator("#language").click()
    expect(page.get_by_role("slider", name="Jugada")).to_have_value("1")


def test_a_link_that_was_cut_short_says_so(server, open_page):
    page = open_page(f"{server.url}/#/review/{CODE[:30]}", allow="status of 422")
    expect(page.get_by_role("alert")).to_contain_text("It may have been cut short")
