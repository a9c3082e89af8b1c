"""The host in the browser, when tabs come and go and the device misbehaves."""

import inspect
import io
import zipfile

import pytest
from playwright.sync_api import expect

from space_dominoes import Round
from space_dominoes.browser import known_answers
from space_dominoes.records.code import round_code
from tests.support.browser import CAN_MOVE, check_accessible, play_move, stored_data
from tests.support.browser_host import BrowserHost
from tests.support.rounds import laid_out, random_play
from tests.support.seated import Seated
from tests.support.server import wait_for
from tests.support.static_site import open_table, publish

pytestmark = pytest.mark.full

DEAL = laid_out("231 310 102 023 233 330 303", "", starter="223")
HAND = ".hand button"


def change_worker(site, prelude):
    """Run some JavaScript in each worker before the game's."""
    worker = site.folder / "static/hosts/browser/worker.js"
    worker.write_text(f"{prelude}\n{worker.read_text()}")
    (site.folder / "files.json").write_text("[]")
    (site.folder / "service-worker.js").write_text("")


def test_two_tabs_on_one_game_agree_and_a_killed_tab_loses_no_move(site, open_page):
    first = open_page(site.url)
    first.click("#play")
    play_move(first, "draw")
    second = first.context.new_page()
    second.goto(first.url)
    expect(second.locator(HAND)).to_have_count(8)
    play_move(second, "draw")
    expect(first.locator(HAND)).to_have_count(9)

    id = first.url.rpartition("/")[2]
    saved = stored_data(first, "tables")[0]
    assert (saved["id"], saved["host"]) == (id, "browser")
    race = """async ([id, token]) => {
      const { send } = await import(new URL("static/hosts/browser/host.js", location.href));
      const { version } = JSON.parse((await send({ method: "GET", path: `api/tables/${id}`, token })).text);
      const call = { method: "POST", path: `api/tables/${id}/moves`, token, body: { version, move: "draw" } };
      const signal = new Promise((go) => (new BroadcastChannel("race").onmessage = go));
      window.raced = signal.then(() => send(call));
    }"""
    for tab in (first, second):
        tab.evaluate(race, [id, saved["tokens"]["0"]])
    first.evaluate('new BroadcastChannel("race").postMessage("go")')
    assert sorted(tab.evaluate("raced")["status"] for tab in (first, second)) == [200, 409]

    first.close()
    second.close()
    again = first.context.new_page()
    again.goto(f"{site.url}#/t/{id}")
    expect(again.locator(HAND)).to_have_count(10)


def test_a_review_never_holds_up_a_move(site, open_page):
    """The second worker is made to stop for good in the middle of its review."""
    stop = """const post = MessagePort.prototype.postMessage;
      MessagePort.prototype.postMessage = function (text) {
        post.call(this, text);
        if (`${text}`.includes("progress")) for (;;);
      };"""
    change_worker(site, stop)
    host = BrowserHost(open_page(f"{site.url}#/rules"))
    path = f"/api/_page/rounds/{round_code(random_play(Round.deal(2, 1))[-1])}/review"
    wait_for(lambda: host.client.get(path).json()["total"] > 1, 300)
    table = Seated(host, "me", "bot:master")
    assert table.finish_round()["result"]
    assert host.client.get(path).status_code == 202
    assert "bot_failed" not in host.log


def test_a_hint_and_a_shared_device(site, open_page):
    page = open_page(site.url)
    open_table(page, DEAL, "me", "bot:tips")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".hand [data-order]")).to_have_count(7)

    page.goto(f"{site.url}#/")
    open_table(page, DEAL, "me", "me")
    page.get_by_role("button", name="Show my cards").click()
    play_move(page, "L-201")
    expect(page.locator(".handover")).to_contain_text("Pass the device to Luis")
    page.reload()
    page.get_by_role("button", name="Show my cards").click()
    expect(page.locator(f'{CAN_MOVE} [data-card="{DEAL.hands[1][0]}"]')).to_be_visible()


def test_a_worker_that_dies_is_replaced_and_the_game_goes_on(site, open_page):
    page = open_page(site.url, allow="out of memory")
    change_worker(
        site, 'new BroadcastChannel("die").onmessage = () => reportError(new Error("out of memory"));'
    )
    page.reload()
    open_table(page, DEAL, "me", "bot:tips")
    with page.expect_worker():
        page.evaluate('new BroadcastChannel("die").postMessage("")')
    play_move(page, "draw")
    expect(page.locator(HAND)).to_have_count(8)


def test_ports_that_die_in_silence_are_noticed_and_the_move_is_stored(site, open_page):
    page = open_page(f"{site.url}licences.txt")
    page.add_init_script("""const Real = MessageChannel;
      window.channels = [];
      window.MessageChannel = function () { return channels[channels.push(new Real()) - 1]; };""")
    page.goto(site.url)
    open_table(page, DEAL, "me", "bot:tips")
    with page.expect_worker(timeout=9000):
        page.evaluate("channels.forEach(({ port1 }) => port1.close())")
        play_move(page, "draw")
    expect(page.locator(HAND)).to_have_count(8)
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator(HAND)).to_have_count(8)


def test_a_browser_that_miscalculates_says_so_instead_of_giving_a_hint(site, open_page):
    def miscalculate(game):
        with zipfile.ZipFile(changed := io.BytesIO(game), "a") as archive:
            archive.writestr("space_dominoes/browser/known_answers.py", source)
        return changed.getvalue()

    source = inspect.getsource(known_answers).replace("seed=1", "seed=2")
    assert "seed=2" in source
    publish(site, miscalculate)
    page = open_page(site.url)
    open_table(page, DEAL, "me", "bot:tips")
    page.get_by_role("button", name="Hint").click()
    expect(page.get_by_text("This browser cannot run the game").first).to_be_visible()
    expect(page.locator(".hand [data-order]")).to_have_count(0)


@pytest.mark.parametrize(
    ("error", "said"),
    [("QuotaExceededError", "no room to save"), ("SecurityError", "does not let the game save")],
)
def test_storage_that_fails_is_named(site, open_page, error, said):
    change_worker(
        site, f'IDBDatabase.prototype.transaction = () => {{ throw new DOMException("", "{error}"); }};'
    )
    page = open_page(site.url)
    page.click("#play")
    expect(page.locator(".toast")).to_contain_text(said)


@pytest.mark.parametrize("lack", ["no WebAssembly", "refused code"])
def test_a_browser_that_cannot_run_it_says_so_and_keeps_the_rules_and_the_scorekeeper(site, open_page, lack):
    if lack == "refused code":
        change_worker(site, "WebAssembly.validate = () => false;")
    page = open_page(f"{site.url}licences.txt", allow="refuses Pyodide")
    if lack == "no WebAssembly":
        page.add_init_script("delete window.WebAssembly")
    page.goto(site.url)
    page.click("#play")
    expect(page.locator(".toast")).to_contain_text("This browser cannot run the game")
    expect(page.get_by_role("alert")).to_contain_text("This browser cannot run the game")
    check_accessible(page)
    for link, heading in {"Rules": "rules", "Scorekeeper": "Scorekeeper"}.items():
        page.goto(f"{site.url}#/")
        page.get_by_role("link", name=link).click()
        expect(page.locator(f".{heading.lower()}-page h1")).to_be_visible()
