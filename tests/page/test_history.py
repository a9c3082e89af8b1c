"""What a device keeps: a lifetime of matches, results that it missed, and matches that were given up."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import check_accessible, stop_time, stored_data
from tests.support.friends import NETWORK_ERRORS, play_seats, press
from tests.support.history import export_file, import_file, lifetime
from tests.support.newcomer import play_out
from tests.support.server import wait_for

RELEASED = Path(__file__).parents[1] / "fixtures/browser-2"
REFUSE_ENTRY = """(name) => {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, key) {
    if (key === name) throw new DOMException("full", "QuotaExceededError");
    return put.call(this, value, key);
  };
}"""
# A transaction that never ends, so that every other has to wait for it.
HOLD_ARCHIVE = """() => new Promise((held) => {
  indexedDB.open("space-dominoes archive /").onsuccess = ({ target }) => {
    const entries = target.result.transaction("entries", "readwrite").objectStore("entries");
    const again = () => held() || window.released || (entries.get("").onsuccess = again);
    again();
  };
})"""


def device_with(server, entries):
    stored = [{"name": name, "value": value} for name, value in entries.items()]
    return {"origins": [{"origin": server.url, "localStorage": stored}]}


def former(**entries):
    """As the releases before the archive stored them."""
    return {
        f"space-dominoes.{name}": json.dumps({"version": 1, "data": data}) for name, data in entries.items()
    }


def friends_table(server, open_page):
    """Ana's page at a match of one round with Luis, the table's id, and both tokens."""
    body = {"name": "Ana", "seats": ["me", "open"], "rounds": 1}
    made = server.client.post("/api/tables", json=body).json()
    joined = server.client.post(f"/api/tables/{made['id']}/join", json={"name": "Luis"}).json()
    state = device_with(server, former(tables=[{"id": made["id"], "tokens": {0: made["token"]}}]))
    page = open_page(f"{server.url}/#/t/{made['id']}", storage_state=state, allow=NETWORK_ERRORS)
    page.locator(".felt").wait_for()
    return page, made["id"], [made["token"], joined["token"]]


@pytest.mark.parametrize("count", [120, pytest.param(18_250, marks=pytest.mark.full)])
def test_a_lifetime_imports_and_exports_whole_and_takes_no_room_from_a_seat(
    server, open_page, tmp_path, count
):
    history = lifetime(count)
    (tmp_path / "games.json").write_text(json.dumps(history))
    page = open_page(f"{server.url}/#/games")
    page.locator("[type=file]").set_input_files(tmp_path / "games.json")
    expect(page.get_by_text(f"Imported, with {count} new matches.")).to_be_visible(timeout=300_000)
    page.reload()
    assert json.loads(export_file(page)) == history
    met = [duel["won"] for duel in history["ladder"] if duel["level"] == "tips"]
    expect(page.get_by_role("row", name="Luna").get_by_role("cell").first).to_have_text(
        f"{sum(met)} of {len(met)}"
    )
    for shown in range(20, 70, 10):
        press(page, "Show more")
        expect(page.locator(".past-match")).to_have_count(shown)

    page.click(".brand")
    page.click("#play")
    page.locator(".hand [data-card]").first.wait_for()
    page.reload()
    expect(page.locator('[data-seat="0"] .you')).to_have_count(1)
    assert page.evaluate("JSON.stringify(localStorage).length") < 10_000


def test_an_import_that_the_browser_refuses_halfway_leaves_nothing(server, open_page):
    page = open_page(f"{server.url}/#/games")
    page.evaluate(REFUSE_ENTRY, "daily")
    expect(import_file(page, lifetime(10))).to_contain_text(
        "no room for these games, so nothing was imported"
    )
    expect(page.locator(".toast.bad")).to_contain_text("not saving")
    assert [stored_data(page, name) for name in ("games", "ladder", "totals")] == [[], None, None]


def test_a_full_localstorage_is_moved_whole_even_if_the_first_move_fails(server, open_page):
    history = lifetime(2_500)
    was = former(games=history["matches"], **{name: history[name] for name in ("ladder", "daily", "puzzles")})
    page = open_page(f"{server.url}/static/ui/icon.svg")
    page.evaluate("(entries) => void Object.assign(localStorage, entries)", was)
    refusing = page.context.new_page()
    refusing.add_init_script(f"({REFUSE_ENTRY})('puzzles')")
    refusing.goto(server.url)
    expect(refusing.locator(".toast.bad")).to_contain_text("not saving")
    assert page.evaluate("JSON.stringify(localStorage).length") > 4_500_000

    page.goto(f"{server.url}/#/games")
    assert json.loads(export_file(page)) == history
    assert page.evaluate("JSON.stringify(localStorage).length") < 1_000


def test_the_second_releases_export_imports_whole(server, open_page):
    page = open_page(f"{server.url}/#/games")
    export = (RELEASED / "my-games.json").read_bytes()
    expect(import_file(page, export)).to_have_text("Imported, with 3 new matches.")
    assert json.loads(export_file(page)) == json.loads(export)


def test_sites_under_one_origin_are_kept_apart(proxy, open_page):
    page = open_page(f"{proxy.url}/#/games")
    swap = """async (own) => {
      const { serverPassword } = await import(new URL("static/device/entries.js", location.href));
      const { savedTables, saveTable } = await import(new URL("static/device/tables.js", location.href));
      const found = [serverPassword.read(), savedTables().map(({ id }) => id)];
      serverPassword.update(() => own);
      saveTable(own, {});
      return found;
    }"""
    for path in ("/", "/a/", "/b/"):
        page.goto(f"{proxy.url}{path}#/games")
        expect(import_file(page, lifetime(1))).to_have_text("Imported, with 1 new match.")
        assert page.evaluate(swap, path) == ["", []]
    page.goto(f"{proxy.url}/a/")
    assert page.evaluate(swap, "") == ["/a/", ["/a/"]]


@pytest.mark.parametrize("returns_to", ["the table", "My games, without its seat"])
def test_a_match_that_ended_while_the_device_was_away_is_fetched(server, open_page, returns_to):
    page, table, tokens = friends_table(server, open_page)
    if returns_to != "the table":
        drop = "async ([id, token]) => (await import('/static/device/tables.js')).dropToken(id, token)"
        page.evaluate(drop, [table, tokens[0]])
    page.goto("about:blank")
    play_seats(server, table, tokens, lambda view: view["result"])
    ended = server.client.get(f"/api/tables/{table}").json()
    for token in tokens:
        headers, body = {"Authorization": f"Bearer {token}"}, {"version": ended["version"]}
        server.client.post(f"/api/tables/{table}/rematch", json=body, headers=headers).raise_for_status()

    page.goto(f"{server.url}/#/t/{table}" if returns_to == "the table" else f"{server.url}/#/games")
    expect(page.locator(".toast")).to_contain_text("Your last match ended while you were away: Ana")
    page.goto(f"{server.url}/#/games")
    expect(page.locator(".round-links a")).to_have_count(1)
    (match,) = stored_data(page, "games")
    assert (match["scores"], match["winners"], match["mine"]) == (ended["scores"], ended["winners"], [0])


def test_home_leads_back_to_a_finished_table_but_not_to_one_that_was_left(server, open_page):
    page, table, tokens = friends_table(server, open_page)
    play_seats(server, table, tokens, lambda view: view["result"])
    page.click("#leave")
    page.get_by_role("link", name="Play again").click()
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()
    page.click("#leave")
    page.get_by_role("link", name="Play again").wait_for()
    server.client.post(
        f"/api/tables/{table}/leave", json={}, headers={"Authorization": f"Bearer {tokens[0]}"}
    )
    expect(page.locator(".unfinished")).to_be_hidden()


@pytest.mark.parametrize("held_too_long", [False, True])
def test_a_daily_result_waits_five_seconds_to_be_stored_and_needs_no_more_of_the_network(
    server, open_page, held_too_long
):
    page = open_page(f"{server.url}/#/daily", allow=NETWORK_ERRORS)
    page.route("**/record?*", lambda route: route.abort())
    press(page, "Play the deal")
    page.locator(".felt").wait_for()
    stop_time(page)
    page.evaluate(HOLD_ARCHIVE)
    points = play_out(server, page, "tips")["result"]["points"][0]
    wait_for(lambda: stored_data(page, "tables")[0]["over"])
    page.clock.run_for(4_999)
    expect(page.locator(".result")).to_have_count(0)
    if held_too_long:
        page.clock.run_for(5_000)  # the last moves were shown first
        page.locator(".result").wait_for()
    page.evaluate("window.released = true")
    page.locator(".result").wait_for()  # with the clock stopped, so it was the archive that it waited for
    if held_too_long:
        wait_for(lambda: stored_data(page, "daily")[0].get("result"))
    page.clock.resume()
    later = page.context.new_page()
    page.close()

    later.goto(f"{server.url}/#/daily")
    expect(later.locator(".streak")).to_be_visible()
    expect(later.get_by_role("link", name="Review")).to_be_visible()
    assert stored_data(later, "daily")[0]["result"]["points"] == points


@pytest.mark.parametrize(
    "way",
    [
        "Play Comet",
        *(pytest.param(way, marks=pytest.mark.full) for way in ("Remove the game", "Remove this match")),
    ],
)
def test_giving_up_a_match_with_a_scored_round_is_a_loss_and_is_asked_first(server, open_page, way):
    page = open_page(server.url)
    page.click("#play")
    while play_out(server, page, "tips")["winners"]:
        press(page, "Rematch")
        page.locator(".result").wait_for(state="hidden")
    page.locator(".result").wait_for()
    before = stored_data(page, "ladder") or []
    route = {"Play Comet": "ladder", "Remove this match": "games"}.get(way, "")
    page.goto(f"{server.url}/#/{route}")
    button = page.get_by_role("button", name=way).first
    button.click()
    expect(page.get_by_role("dialog")).to_contain_text("counts as a loss")
    check_accessible(page)
    press(page, "Close")
    assert (stored_data(page, "ladder") or []) == before

    button.click()
    press(page, "Give it up")
    duel = wait_for(lambda: (stored_data(page, "ladder") or [])[len(before) :])[0]
    assert (duel["won"], duel["rated"]) == (False, True)
    if way == "Play Comet":
        page.locator(".felt").wait_for()
    page.goto(f"{server.url}/#/games")
    expect(page.get_by_role("button", name="Export")).to_be_visible()
    expect(page.locator('[data-outcome="gave_up"]')).to_have_count(int(way != "Remove this match"))


def test_neither_a_tie_nor_a_bots_win_is_called_won(server, open_page):
    history = lifetime(4)
    three = {
        "players": [{"name": "Ana"}, {"name": "Bo"}, {"name": "Cy"}],
        "scores": [5, 5, -10],
        "rounds": [],
    }
    endings = [
        {"winners": [0]},
        {"winners": [0, 1]},
        {"winners": [0], "helped": [0]},
        {"winners": [0, 1]} | three,
    ]
    history["matches"] = [match | ending for match, ending in zip(history["matches"], endings, strict=True)]
    page = open_page(f"{server.url}/#/games")
    import_file(page, history)
    expect(page.locator(".past-match h3 span")).to_have_text(["Won", "Tie", "Finished", "Shared win"])


def test_a_phone_that_can_share_a_file_is_not_sent_a_download(server, open_page):
    page = open_page(f"{server.url}/#/games")
    page.evaluate("""() => {
      navigator.canShare = ({ files }) => files.length === 1;
      navigator.share = async ({ files: [file] }) => (window.shared = await file.text());
      HTMLAnchorElement.prototype.click = () => console.error("a download");
    }""")
    press(page, "Export")
    assert json.loads(page.wait_for_function("() => window.shared").json_value())["matches"] == []


def test_a_refused_name_is_not_kept_and_one_that_was_does_not_break_play(server, open_page):
    state = device_with(server, former(settings={"name": "\u200b", "sound": False}))
    page = open_page(server.url, storage_state=state, allow="status of 422")
    page.click("#custom")
    page.get_by_label("Your name").fill("\u3164")
    press(page, "Deal")
    expect(page.locator(".toast.bad")).to_be_visible()
    press(page, "Close")
    assert stored_data(page, "settings")["name"] == "\u200b"
    page.click("#play")
    expect(page.locator(".seat bdi").first).to_have_text("Astronaut")
