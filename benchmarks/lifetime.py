"""Home and My games with ten years of play, beside an empty device: python -m benchmarks.lifetime"""

import argparse
import json
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks._clients import serving
from tests.support.browser import FLAGS, chromium_path
from tests.support.history import lifetime

# When the screen is whole: on a device with a history, Home has its rating and My games its matches.
SCREENS = {
    "Home": ("", "#play", "#ladder > b:not(:empty)"),
    "My games": ("games", ".card-fan", ".past-match"),
}
WHEN_SHOWN = """new MutationObserver(() => {
  if (document.querySelector(SELECTOR)) window.shownAt ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""


def milliseconds_to_open(context, url, selector):
    page = context.new_page()
    page.add_init_script(WHEN_SHOWN.replace("SELECTOR", json.dumps(selector)))
    page.goto(url)
    shown = page.wait_for_function("() => window.shownAt").json_value()
    page.close()
    return shown


def carry(context, url, file, history):
    """Import the file, and check that an export gives all of it back."""
    page = context.new_page()
    page.goto(f"{url}/#/games")
    start = time.perf_counter()
    page.locator("[type=file]").set_input_files(file)
    page.get_by_text("Imported").wait_for(timeout=600_000)
    imported = time.perf_counter()
    with page.expect_download(timeout=600_000) as download:
        page.get_by_role("button", name="Export").click()
    exported, took = download.value.path(), time.perf_counter() - imported
    assert json.loads(exported.read_bytes()) == history
    size = exported.stat().st_size / 1e6
    print(f"{len(history['matches']):,} matches, {size:.0f} MB")
    print(f"import: {imported - start:.1f} s; export: {took:.1f} s")
    page.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=18_250)
    parser.add_argument("--runs", type=int, default=15)
    given = parser.parse_args()
    with (
        serving("sqlite") as server,
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as folder,
    ):
        # Profiles on disk, as a person's is. A browser keeps a private window's IndexedDB in memory.
        empty, full = (
            playwright.chromium.launch_persistent_context(
                f"{folder}/{name}", executable_path=chromium_path(), args=FLAGS, locale="en"
            )
            for name in ("empty", "full")
        )
        history, file = lifetime(given.matches), Path(folder, "games.json")
        file.write_text(json.dumps(history))
        carry(full, server.url, file, history)
        for screen, (route, *selectors) in SCREENS.items():
            url = f"{server.url}/#/{route}"
            runs = [
                [
                    milliseconds_to_open(each, url, shown)
                    for each, shown in zip((empty, full), selectors, strict=True)
                ]
                for _ in range(given.runs + 1)
            ]
            without, with_history = map(median, zip(*runs[1:], strict=True))
            print(
                f"{screen}: {with_history:.0f} ms; empty {without:.0f} ms; {with_history / without:.2f} times"
            )
        empty.close()
        full.close()


if __name__ == "__main__":
    main()
