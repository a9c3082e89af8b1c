"""The page on a phone, in Chromium: PYTHONPATH=scripts python -m benchmarks.phone PART [RUNS]

`visits` weighs the static site and times a later visit. `taps` times the board's answer on a slowed CPU.
`master` times that bot in the browser, and weighs the tab.
"""

import argparse
import gzip
import json
import shutil
import tempfile
from pathlib import Path
from statistics import fmean, median, quantiles

import psutil
from playwright.sync_api import sync_playwright

from benchmarks import _master_moves
from space_dominoes import Round
from space_dominoes.records.code import round_code
from static_site.__main__ import write_site
from static_site.ingredients import PYODIDE, archives
from static_site.options import Options
from tests.support.browser import CAN_MOVE, FLAGS, chromium_path, play_move, stored_data
from tests.support.browser_host import BrowserHost
from tests.support.rounds import random_play
from tests.support.seated import Seated
from tests.support.server import Server, wait_for
from tests.support.static_site import SUB_PATH, FileServer, open_table, wait_until_saved

PHONE = {"viewport": {"width": 360, "height": 512}, "has_touch": True, "locale": "en"}
SLOWDOWN = 4
# Notes when each thing first shows, counted from the start of the navigation. It can also press Play.
WATCH = """window.seen = {};
new MutationObserver(() => {
  for (const part of ["#play", ".hand button"]) {
    if (document.querySelector(part)) seen[part] ??= performance.now() / 1000;
  }
  if (location.search === "?play" && seen["#play"] && !window.pressed) {
    window.pressed = true;
    document.querySelector("#play").click();
  }
}).observe(document, { subtree: true, childList: true, attributes: true });"""
FORGET_TABLES = """async () => {
  const { savedTables } = await import(new URL("static/device/tables.js", location.href));
  const { forgetTable } = await import(new URL("static/device/pruning.js", location.href));
  for (const { id } of savedTables()) await forgetTable(id);
}"""
# From the finger's lifting to the end of the first frame that is drawn once the selector matches.
TIME_TAP = """(answer) => {
  window.tapped = new Promise((done) => addEventListener("pointerup", ({ timeStamp }) => {
    const look = () => requestAnimationFrame(() => {
      if (document.querySelector(answer)) setTimeout(() => done(performance.now() - timeStamp));
      else look();
    });
    look();
  }, { once: true, capture: true }));
}"""
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const python = await loadPyodide();
postMessage("started");
onmessage = async ({ data }) => {
  for (const name of ["game", "numpy", "weights", "kernels"]) {
    python.unpackArchive(await (await fetch(`${name}.zip`)).arrayBuffer(), "zip");
  }
  python.runPython("from space_dominoes.browser import kernels; kernels.install()");
  postMessage(python.runPython(data));
};"""
START_BARE = """() => new Promise((done) => {
  window.worker = new Worker("worker.js", { type: "module" });
  worker.onmessage = ({ data }) => done(data);
})"""
ASK_BARE = """(code) => new Promise((done) => {
  worker.onmessage = ({ data }) => done(data);
  worker.postMessage(code);
})"""
# Plays a round against master, and gives the seconds for which each of master's turns kept us waiting.
WAITS = """async ([id, token]) => {
  const { connect } = await import(new URL("static/hosts/browser/host.js", location.href));
  const waits = [];
  let since;
  await new Promise((done) => {
    const onFrame = async (view) => {
      if (view.turn === 1) return void (since ??= performance.now());
      if (since) waits.push((performance.now() - since) / 1000);
      since = undefined;
      if (view.result) return done(line.close());
      const { send } = await import(new URL("static/hosts/browser/host.js", location.href));
      if (!waits.length) await new Promise((go) => setTimeout(go, 2000));  // a person first looks at the hand
      const move = view.history.length % 3 ? view.legal[0] : view.legal.at(-1);
      send({ method: "POST", path: `api/tables/${id}/moves`, token, body: { version: view.version, move } });
    };
    const line = connect(`api/tables/${id}/live`, { token }, { onFrame, onLost() {} });
  });
  return waits;
}"""


def build(root):
    write_site(Options(root / SUB_PATH, None))
    shutil.copytree(PYODIDE, root / "bare")
    shutil.copytree(archives(), root / "bare", dirs_exist_ok=True)
    (root / "bare" / "worker.js").write_text(BARE_WORKER)
    (root / "bare" / "index.html").touch()


def weight(site, paths):
    contents = [(site.folder / path).read_bytes() for path in set(paths) if (site.folder / path).is_file()]
    return sum(map(len, contents)) / 1e6, sum(len(gzip.compress(each, 6)) for each in contents) / 1e6


def first_visit(site, context):
    page = context.new_page()
    page.goto(site.url)
    page.locator("#play").wait_for()
    fetched = "performance.getEntriesByType('resource').filter((e) => e.startTime < 1000 * seen['#play'])"
    home = [
        "index.html",
        *(each["name"].removeprefix(site.url) for each in page.evaluate(f"{fetched}.map((e) => e.toJSON())")),
    ]
    print("First page: {:.0f} KB, {:.0f} KB compressed".format(*(1000 * size for size in weight(site, home))))
    site.refuses = lambda path: path.endswith("files.json")  # saving the rest is not what a move waits for
    page.click("#play")
    play_move(page, "draw")
    page.locator(".hand button").nth(7).wait_for()
    print("Needed for the first move: {:.2f} MB, {:.2f} MB compressed".format(*weight(site, site.sent)))
    site.refuses = lambda path: False
    page.goto(f"{site.url}#/")
    wait_until_saved(page)
    print("In all: {:.2f} MB, {:.2f} MB compressed".format(*weight(site, site.sent)))
    page.close()


def later_visit(site, context):
    """The seconds to the first screen, and to the hand that its Play leads to."""
    with context.new_page() as page:
        page.goto(f"{site.url}?play")
        page.locator(".hand button").first.wait_for()
        seen = page.evaluate("seen")
        wait_for(lambda: stored_data(page, "dealt"), 300)  # as it is in the first seconds of any game
        return seen["#play"], seen[".hand button"]


def forget_tables(site, context):
    """So that Play starts a game, where it would resume one."""
    with context.new_page() as page:
        page.goto(site.url)
        page.evaluate(FORGET_TABLES)
        wait_for(lambda: stored_data(page, "dealt"), 300)


def visits(chromium, folder, runs):
    build(folder / "www")
    site = FileServer(folder / "www")
    options = {"executable_path": chromium_path(), "args": FLAGS}
    with chromium.launch_persistent_context(folder / "profile", **PHONE, **options) as context:
        context.set_default_timeout(300_000)
        context.add_init_script(WATCH)
        first_visit(site, context)
        times = {"new": [], "saved": []}
        for _ in range(runs):
            forget_tables(site, context)
            for found in times.values():
                found.append(later_visit(site, context))
    for kind, found in times.items():
        screen, hand = map(median, zip(*found, strict=True))
        ratios = [hand / screen for screen, hand in found]
        print(
            f"A later visit, to a {kind} game's hand: {hand:.2f} s, and to the first screen {screen:.2f} s: "
            f"{median(ratios):.1f} times as long (median of {runs}, worst {max(ratios):.1f})"
        )


def master_turns(site, browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(site.url.replace(SUB_PATH, "bare/"))
        page.evaluate(START_BARE)
        source = Path(_master_moves.__file__).read_text()
        code = f"{source}\nimport json\njson.dumps([turn_times(2), turn_times(4)])"
        found = json.loads(page.evaluate(ASK_BARE, code))
    for players, there in zip((2, 4), found, strict=True):
        here = _master_moves.turn_times(players)
        print(f"master's turn, {players} players: {mean_and_worst(there)}; native {mean_and_worst(here)}")
        print(f"  {fmean(there) / fmean(here):.1f} times as long, over {len(here)} turns")


def mean_and_worst(seconds):
    return f"{1000 * fmean(seconds):.1f} ms, worst {1000 * max(seconds):.0f}"


def at_a_table(site, context, profile):
    def tab_memory():
        renderers = [
            process.memory_full_info()
            for process in psutil.Process().children(recursive=True)
            if "--type=renderer" in (command := " ".join(process.cmdline())) and profile in command
        ]
        return max((each.uss / 1e6, each.rss / 1e6) for each in renderers)

    page = context.new_page()
    page.goto(site.url)
    host, waits = BrowserHost(page), []
    for seed in range(4):
        deal = Round.deal(2, seed)
        table = Seated(host, "me", "bot:master", setup={"deck": deal.deck, "dealer": 1})
        waits += page.evaluate(WAITS, [table.id, table.tokens[0]])
    print(f"Waiting for master's first turn, which loads the engine: {waits[0]:.1f} s")
    print(f"Waiting for its other turns: {mean_and_worst(waits[1:])}")
    page.evaluate("(code) => (location.hash = `#/review/${code}`)", round_code(random_play(deal)[-1]))
    most = tab_memory()
    while not page.locator(".review-grade").count():
        most = max(most, tab_memory())
        page.wait_for_timeout(100)
    print(f"The tab, with master and a review: {most[0]:.0f} MB private, {most[1]:.0f} MB resident")


def master(chromium, folder, _runs):
    build(folder / "www")
    site, profile = FileServer(folder / "www"), str(folder / "profile")
    options = {"executable_path": chromium_path(), "args": FLAGS}
    with chromium.launch(**options) as browser:
        master_turns(site, browser)
    with chromium.launch_persistent_context(profile, locale="en", **options) as context:
        context.set_default_timeout(300_000)
        at_a_table(site, context, profile)


def full_hand():
    """A round for two in which seat 0, after ten links or more, holds 14 cards and can lay a double."""
    for seed in range(1000):
        round = Round.deal(2, seed)
        while not round.over:
            legal = round.legal_moves()
            due = round.turn == 0 and sum(bool(move.card) for _, move in round.history) >= 10
            double = next((move for move in legal if "=" in move), None)
            if due and double and not round.linked and len(round.hands[0]) == 14:
                return round, double
            round = round.play("draw" if due and "draw" in legal else legal[0])
    raise LookupError("No such round")


def time_tap(page, target, answer):
    page.locator(CAN_MOVE).wait_for()
    page.wait_for_timeout(500)
    page.evaluate(TIME_TAP, answer)
    page.tap(target)
    return page.evaluate("tapped")


def taps(chromium, folder, runs):
    round, double = full_hand()
    steps = {
        "a card": (f'.hand [data-card="{min(double[2:], double[:1:-1])}"]', ".place"),
        "a place": (f'[data-move="{double}"]', "[data-end][data-drafted]"),
        "Undo": (".undo", ".board:not(:has([data-end][data-drafted]))"),
    }
    server = Server(folder).start()
    try:
        with chromium.launch(executable_path=chromium_path(), args=FLAGS) as browser:
            page = browser.new_page(**PHONE, device_scale_factor=2)
            page.goto(server.url)
            open_table(page, round, "me", "bot:tips")
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            times = [[time_tap(page, *step) for step in steps.values()] for _ in range(4 * runs)]
    finally:
        server.kill()
    print(f"With 14 cards and the CPU slowed {SLOWDOWN} times, over {len(times)} taps of each kind:")
    for name, found in zip(steps, zip(*times, strict=True), strict=True):
        ninth = quantiles(found, n=10, method="inclusive")[-1]
        print(f"  {name}: median {median(found):.0f} ms, nine in ten {ninth:.0f}, worst {max(found):.0f}")


if __name__ == "__main__":
    parts = {"visits": visits, "taps": taps, "master": master}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("runs", type=int, nargs="?", default=5)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        parts[given.part](playwright.chromium, Path(folder), given.runs)
