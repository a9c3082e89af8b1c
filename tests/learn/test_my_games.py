"""My games: what a device remembers, and moving it to another."""

import json
from pathlib import Path

from playwright.sync_api import expect

from space_dominoes import View, bots
from tests.support.browser import check_accessible
from tests.support.history import export_file, import_file
from tests.support.server import wait_for
from tests.support.static_site import choose_match

EXPORT = (Path(__file__).parents[1] / "fixtures/my-games-format-1.json").read_text(encoding="utf-8")


def play_out_round(server, id, token):
    path, headers = f"/api/tables/{id}", {"Authorization": f"Bearer {token}"}

    def my_turn_or_over():
        view = server.client.get(path, headers=headers).json()
        return (view["legal"] or view["result"]) and view

    while not (view := wait_for(my_turn_or_over))["result"]:
        move = bots.load("tips").choose(View.from_request(view))
        server.client.post(f"{path}/moves", json={"version": view["version"], "move": move}, headers=headers)


def test_a_played_round_is_reviewed_kept_and_carried_to_another_device(server, open_page):
    page = open_page(server.url, "desktop")
    choose_match(page, "novice", target=1000)  # which no first round reaches
    page.locator(".felt").wait_for()
    table = page.url
    (saved,) = json.loads(page.evaluate("localStorage['space-dominoes.tables']"))["data"]
    page.goto("about:blank")
    play_out_round(server, saved["id"], saved["tokens"]["0"])
    page.goto(table)
    page.locator("#review").click()
    expect(page.locator(".review-grade")).to_be_visible()
    outcome = page.get_by_role("heading", level=1).text_content()
    page.get_by_role("link", name="Back").click()
    expect(page).to_have_url(table)

    page.goto(f"{server.url}/#/games")
    expect(page.locator(".past-match")).to_have_count(1)
    expect(page.get_by_role("row", name="Comet")).to_contain_text("of 1")
    expect(page.get_by_role("link", name="Continue")).to_have_attribute("href", table[table.index("#") :])
    backup = export_file(page)
    assert saved["tokens"]["0"].encode() not in backup

    other = open_page(f"{server.url}/#/games")
    expect(other.get_by_role("heading", name="No games yet")).to_be_visible()
    check_accessible(other)
    expect(import_file(other, backup)).to_have_text("Imported, with 1 new match.")
    other.get_by_role("link", name="Review round 1").click()
    expect(other.get_by_role("heading", level=1)).to_have_text(outcome)


def test_the_first_format_imports_once_however_it_was_saved(server, open_page):
    page = open_page(f"{server.url}/#/games")
    expect(import_file(page, EXPORT.encode("utf-16"))).to_have_text("Imported, with 3 new matches.")
    for encoding in ("utf-8", "utf-16-be", "utf-16-le"):
        page.reload()
        again = import_file(page, ("\ufeff" + EXPORT.replace("\n", "\r\n")).encode(encoding))
        expect(again).to_have_text("Imported, with 0 new matches.")
    assert json.loads(export_file(page)) == json.loads(EXPORT) | {"version": 2, "ladder": [], "daily": []}

    expect(page.get_by_role("row", name="Luna").get_by_role("cell")).to_have_text(["1 of 1", "1 of 2"])
    expect(page.get_by_role("row", name="Vega").get_by_role("cell")).to_have_text(["–", "0 of 1"])
    expect(page.locator(".trend")).to_contain_text("0.50 over your last 3 rounds")
    expect(page.get_by_role("img", name="It starts at 1.00 and is now 0.50")).to_be_visible()
    expect(page.locator(".past-match").last).to_contain_text("<i>Íñigo</i>")
    check_accessible(page)

    page.get_by_role("button", name="Remove this match").first.click()
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.locator(".past-match")).to_have_count(2)


def test_the_second_format_brings_the_rating_the_daily_deals_and_a_friends_deal(server, open_page):
    export = (Path(__file__).parents[1] / "fixtures/my-games-format-2.json").read_bytes()
    page = open_page(f"{server.url}/#/games")
    expect(import_file(page, export)).to_have_text("Imported, with 1 new match.")
    expect(page.get_by_role("button", name="Send it back to Luis")).to_be_visible()
    assert json.loads(export_file(page)) == json.loads(export)


def test_rounds_that_were_never_opened_are_reviewed_for_the_trend(server, open_page):
    backup = json.loads(EXPORT)
    del backup["matches"][1:], backup["matches"][0]["rounds"][0]["judged"]
    page = open_page(f"{server.url}/#/games")
    import_file(page, json.dumps(backup).encode())
    expect(page.locator(".trend")).to_contain_text("in your latest round")
    seat = server.client.get(f"/api/_page/rounds/{backup['matches'][0]['rounds'][0]['code']}/review").json()[
        "seats"
    ][0]
    assert abs(float(page.locator(".trend b").text_content()) - seat["given_up"] / seat["decisions"]) < 0.006


def test_a_bad_file_is_refused_whole_and_says_why(server, open_page, tmp_path):
    page = open_page(f"{server.url}/#/games")
    for content, cause in [
        ('[SpaceDominoes "1"]', "not an export of My games"),
        (EXPORT.replace('"version": 1', '"version": 3'), "newer release"),
        (EXPORT.replace('"mine": [0, 1]', '"mine": [0, 7]'), "damaged"),
        ("[" * 100_000, "not an export of My games"),
        (EXPORT.replace('"expert"', '"wizard"'), "damaged"),
        (EXPORT[:-200], "no longer valid JSON"),
        (f"On Friday, Ana wrote:\n{EXPORT}", "no longer valid JSON"),
    ]:
        expect(import_file(page, content.encode())).to_contain_text(cause)
    expect(import_file(page, EXPORT.encode("cp1252"))).to_contain_text("Save it as UTF-8")
    with (tmp_path / "film.json").open("wb") as large:
        large.truncate(512 * 2**20 + 1)
    page.locator("[type=file]").set_input_files(large.name)
    expect(page.get_by_text("at most 512 MB")).to_be_visible()
    expect(page.get_by_role("heading", name="No games yet")).to_be_visible()


def test_a_friends_longer_copy_leaves_ones_seat_alone_and_a_tie_is_no_win(server, open_page):
    round = json.loads(EXPORT)["matches"][0]["rounds"][0]
    judged = [{"given_up": 0, "decisions": 1}] * 2
    tie, lost = (
        round | {"winners": w, "points": p, "judged": judged} for w, p in (([0, 1], [0, 0]), ([1], [-60, 60]))
    )
    ours = {"id": "t/1", "date": 1, "players": [{"name": "Ana"}, {"bot": "tips"}], "mine": [0]}
    ours |= {"scores": [0, 0], "winners": None, "rounds": [tie]}
    theirs = ours | {"mine": [1], "scores": [0, 60], "winners": [1], "rounds": [tie, lost]}
    page = open_page(f"{server.url}/#/games")
    for count, match in enumerate((ours, theirs), 1):
        import_file(page, json.dumps(json.loads(EXPORT) | {"matches": [match]}).encode())
        expect(page.locator(".round-links a")).to_have_count(count)
    expect(page.locator(".past-match")).to_have_attribute("data-outcome", "lost")
    expect(page.get_by_role("row", name="Luna").get_by_role("cell")).to_have_text(["0 of 1", "0 of 2"])
