"""Links as they arrive from a chat. The reader runs without a browser, and the screens in one."""

from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from space_dominoes import Round, SpaceDominoesError
from space_dominoes.arena.invite import Invite
from space_dominoes.records.code import round_code
from tests.support.browser import CAN_MOVE, check_accessible, play_move, stored_data
from tests.support.friends import press
from tests.support.node import in_node
from tests.support.rounds import laid_out, played, random_play

ID = "en8xm8g2ufn9namh9je8ay6wru"
RUN = ["R=231", "R=310", "R=102", "R=023", "R=233", "R=330", "R=303"]
FINISHED = played(laid_out("231 310 102 023 233 330 303", "", starter="223"), RUN)
CODE = round_code(FINISHED)
PLAIN = [
    f"#/t/{ID}",
    f"#/tournament/{ID}",
    f"#/tournament/{ID}/as/{'ab12' * 10}ab1",
    f"#/tournament/{ID}/claim/K7QM-2XWD",
    f"#/tournament/{ID}/claim",
    f"#/friends/{ID}/K7QM-2XWD",
    f"#/friends/{ID}/K7QM-2XWD/1/2/{'a1' * 32}/{'b2' * 32}/-",
    "#/daily/2027-01-31",
    "#/puzzles/2deea4c5",
]
MARKED = [
    f"#/review/v2/{CODE}/name=Jos%C3%A9+Jr.&name=A%26B%3F&step=3&against=-4+Ana+Jr.&end",
    f"#/review/deal/v2/{CODE}/bot=tips&name=Ana&seat=1&end",
]
FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASED = [
    line
    for file in sorted(FIXTURES.glob("browser-*/links.txt"))
    for line in file.read_text().splitlines()
    if line.startswith("#")
]
ADDED = [
    *".,;:!?)]>\"'*_/…»”",
    ").",
    "%20",
    "?utm_source=chat&utm_medium=x",
    "&utm_source=chat",
    ".?fbclid=Iw_A-1",
    "?igsh=abc.",
    "#.XyZ",
]
READ = """async (links) => {
  const { readLink } = await load("ui/links.js");
  return links.map((hash) => readLink(new URL(hash, "http://host/").hash));
}"""


def read(links):
    """Each link's clean address, or "cut"."""
    found = in_node(READ, links)
    return {
        link: "cut" if each["cut"] else "/".join(["#", each["name"], *each["path"]])
        for link, each in zip(links, found, strict=True)
    }


def test_what_a_chat_adds_or_changes_gives_the_same_page():
    expected = {}
    for link in [*PLAIN, *MARKED, *RELEASED]:
        changed = [link + added for added in ["", *ADDED]]
        changed += ["#" + quote(link[1:], safe=safe) for safe in ("", "/", "/=&+")]
        changed += [link.replace("&", "&amp;"), link.replace("#/", "#"), link.replace("#/", "#!/")]
        changed += [link.upper(), link.lower()] if link in PLAIN else []
        expected |= dict.fromkeys(changed, link)
    assert read(list(expected)) == expected


def test_a_link_that_is_cut_anywhere_says_so():
    whole = {link: len("#/review/v") for link in MARKED}
    whole |= {PLAIN[0]: len("#/t"), PLAIN[1]: len("#/tournament/e"), PLAIN[7]: len("#/daily/2")}
    whole |= {PLAIN[5]: PLAIN[5].index("K7") + 1, PLAIN[6]: PLAIN[6].index("/1/") + 2}
    whole |= {PLAIN[2]: PLAIN[2].index("/as") + 3}
    cuts = [
        link[:end] + added
        for link, first in whole.items()
        for end in range(first, len(link))
        for added in ("", "…")
    ]
    assert read(cuts) == dict.fromkeys(cuts, "cut")


def test_connect_reads_an_invitation_as_the_page_does():
    site = "https://example.org/cards"
    links = [f"{site}/#/t/{ID}{added}" for added in ADDED]
    links += [f"({site}/#/t/{ID.upper()})", f"“{site}/index.html?x=1#/T/{ID}”", f"{site}/%23%2Ft%2F{ID}"]
    assert {Invite.parse(link) for link in links} == {(site, ID)}
    with pytest.raises(SpaceDominoesError, match="cut short"):
        Invite.parse(f"{site}/#/t/{ID[:-1]}")


def test_the_screens_open_a_changed_link_and_explain_a_cut_one(server, open_page):
    table = server.client.post("/api/tables", json={"name": "Ana", "seats": ["me", "open"]}).json()["id"]
    page = open_page(f"{server.url}/#/t/{table.upper()}.?utm_source=chat")
    expect(page.get_by_role("button", name="Sit down")).to_be_visible()
    assert page.url == f"{server.url}/#/t/{table}"

    half = round_code(random_play(Round.deal(2, seed=1))[5])
    for cut in (f"#/t/{table[:20]}", MARKED[1][:-6], f"#/review/deal/{half}", f"#/review/{half}"):
        page.goto(f"{server.url}/#/rules")
        page.goto(f"{server.url}/{cut}")
        expect(page.get_by_role("alert")).to_contain_text("This link was cut short")
    page.get_by_role("link", name="Open the part that arrived").click()
    expect(page.get_by_role("slider")).to_have_attribute("max", "5")


def test_one_link_names_its_sender_and_a_half_played_try_goes_on_until_it_is_removed(server, sit, open_page):
    ana = sit(FINISHED, table={"names": ["Astronaut"]})
    ana.get_by_role("link", name="Review").click()
    press(ana, "Share with a friend")
    ana.get_by_label("Your name").fill("Ana")
    with ana.expect_request("**/api/_page/links") as asked:
        press(ana, "Make the link")
    link = f"{server.url}/{asked.value.post_data_json['route']}"

    luis = open_page(link, allow="status of 422")
    luis.get_by_role("link", name="See how Ana played").click()
    luis.locator(".sharing").get_by_role("button", name="Play this deal").click()
    expect(luis.locator(".invitation")).to_contain_text("Ana finished on")
    check_accessible(luis)
    luis.get_by_label("Your name").fill("\u200b")
    press(luis, "Play this deal")
    expect(luis.locator(".toast.bad")).to_be_visible()
    assert not stored_data(luis, "settings").get("name")
    luis.get_by_label("Your name").fill("Luis")
    press(luis, "Play this deal")
    play_move(luis, RUN[0])
    luis.click(".brand")
    luis.get_by_role("link", name="The deal that Ana sent").click()
    play_move(luis, RUN[1])
    luis.click(".brand")
    luis.goto(link)
    luis.locator(CAN_MOVE).wait_for()
    for move in RUN[2:]:
        play_move(luis, move)
    expect(luis.get_by_role("button", name="Send it back to Ana")).to_be_visible()

    luis.goto(f"{server.url}/#/games")
    expect(luis.locator(".past-match")).to_contain_text("Luis")
    press(luis, "Remove this match")
    press(luis, "Remove")
    expect(luis.locator(".past-match")).to_have_count(0)
    luis.go_back()
    luis.locator(".invitation").wait_for()
    luis.go_forward()
    expect(luis.get_by_role("heading", name="No games yet")).to_be_visible()
