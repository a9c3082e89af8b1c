"""The static site's weight and speed, in Chromium: PYTHONPATH=scripts python -m benchmarks.phone [RUNS]"""

import gzip
import json
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import fmean, median

import psutil
from playwright.sync_api import sync_playwright

from benchmarks import _master_moves
from space_dominoes import Round
from space_dominoes.records.code import round_code
from static_site.__main__ import write_site
from static_site.ingredients import PYODIDE, archives
from static_site.options import Options
from tests.support.browser import CAN_MOVE, FLAGS, chromium_path, play_move
from tests.support.browser_host import BrowserHost
from tests.support.rounds import random_play
from tests.support.seated import Seated
from tests.support.static_site import SUB_PATH, FileServer, wait_until_saved

# Notes when each thing first shows, counted from the start of the navigation. It can also press Play.
WATCH = """window.seen = {};
new MutationObserver(() => {
  for (const part of ["#play", ".hand button", ".hand.active"]) {
    if (document.querySelector(part)) seen[part] ??= performance.now() / 1000;
  }
  if (location.search === "?play" && seen["#play"] && !window.pressed) {
    window.pressed = true;
    document.querySelector("#play").click();
  }
}).observe(document, { subtree: true, childList: true, attributes: true });"""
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
    """Gives the address of a table at which it is our turn."""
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
    table, site.refuses = page.url, lambda path: False
    page.goto(f"{site.url}#/")
    wait_until_saved(page)
    print("In all: {:.2f} MB, {:.2f} MB compressed".format(*weight(site, site.sent)))
    page.close()
    return table


def seconds_until(page, part):
    page.locator(part).first.wait_for()
    return page.evaluate("(part) => seen[part]", part)


def starts(site, context, table, runs):
    times = {"new": [], "resumed": [], "reload": []}
    for _ in range(runs):
        with context.new_page() as page:
            page.goto(f"{site.url}?play")
            times["new"].append(seconds_until(page, ".hand button"))
        with context.new_page() as page:
            page.goto(table)
            times["resumed"].append(seconds_until(page, ".hand.active"))
            page.locator(CAN_MOVE).wait_for()
            page.reload()
            times["reload"].append(seconds_until(page, ".hand.active"))
    new, resumed, reload = map(median, times.values())
    print(f"A later visit, to a new game's hand: {new:.2f} s")
    print(f"A later visit, to a saved game's hand: {resumed:.2f} s")
    print(f"A reload in mid-game, to the table: {reload:.2f} s")


def master(site, browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(site.url.replace(SUB_PATH, "bare/"))
        page.evaluate(START_BARE)
        source = Path(_master_moves.__file__).read_text()
        code = f"{source}\nimport json\njson.dumps([choice_times(2), choice_times(4)])"
        found = json.loads(page.evaluate(ASK_BARE, code))
    for players, there in zip((2, 4), found, strict=True):
        here = _master_moves.choice_times(players)
        print(f"master's choice, {players} players: {mean_and_worst(there)}; native {mean_and_worst(here)}")
        print(f"  {fmean(there) / fmean(here):.1f} times as long, over {len(here)} choices")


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
    print(f"Waiting for master's whole turn at a table: {mean_and_worst(waits)}")
    page.evaluate("(code) => (location.hash = `#/review/${code}`)", round_code(random_play(deal)[-1]))
    most = tab_memory()
    while not page.locator(".review-grade").count():
        most = max(most, tab_memory())
        page.wait_for_timeout(100)
    print(f"The tab, with master and a review: {most[0]:.0f} MB private, {most[1]:.0f} MB resident")


def main(runs):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build(root := Path(folder, "www"))
        site, profile = FileServer(root), str(Path(folder, "profile"))
        options = {"executable_path": chromium_path(), "args": FLAGS}
        with (
            playwright.chromium.launch(**options) as browser,
            playwright.chromium.launch_persistent_context(profile, locale="en", **options) as context,
        ):
            context.set_default_timeout(300_000)
            context.add_init_script(WATCH)
            starts(site, context, first_visit(site, context), runs)
            master(site, browser)
            at_a_table(site, context, profile)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
