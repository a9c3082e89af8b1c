"""Which controls a finger cannot reach on a small phone."""

from playwright.sync_api import expect

SMALL = [(320, 568), (360, 512), (640, 360)]
# Scrolls as a finger can: the page, and boxes that are meant to scroll. Then looks at what lies on top.
UNREACHABLE = """() => {
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const controls = [...scope.querySelectorAll("button, a, input, select, textarea, summary")];
  const root = document.documentElement;
  const scrolls = (box) => box === root || /auto|scroll/.test(getComputedStyle(box).overflowY);
  const faults = controls.filter((control) => {
    if (!control.checkVisibility({ visibilityProperty: true })) return false;
    for (let box = control.parentElement; box; box = box.parentElement) {
      const frame = box === root ? { top: 0, height: innerHeight } : box.getBoundingClientRect();
      if (scrolls(box)) box.scrollTop += control.getBoundingClientRect().top - frame.top - frame.height / 2;
    }
    const [{ left, right, top, bottom }] = control.getClientRects();
    const foot = Math.min(bottom, top + 44);
    const inside = left > -1 && right < innerWidth + 1 && top > -1 && foot < innerHeight + 1;
    const onTop = document.elementFromPoint((left + right) / 2, (top + foot) / 2);
    return !inside || !control.contains(onTop);
  });
  const sideways = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
  const cut = [...document.querySelectorAll("h1")].filter((h1) => h1.scrollWidth > h1.clientWidth + 1);
  return [...sideways, ...[...faults, ...cut].map((each) => each.outerHTML.slice(0, 120))];
}"""
NEXT_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def unreachable(page, sizes=SMALL):
    expect(page.locator(".settling")).to_have_count(0)
    found = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(NEXT_FRAMES)
        if faults := page.evaluate(UNREACHABLE):
            found[width, height] = faults
    return found


def unreachable_at_any_text_size(page):
    """Also with the browser's own text size at 200%."""
    found = unreachable(page)
    browser = page.context.new_cdp_session(page)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.wait_for_function("() => parseFloat(getComputedStyle(document.documentElement).fontSize) > 24")
    if faults := unreachable(page, [(360, 512)]):
        found["200%"] = faults
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
    browser.detach()
    return found
