// Keeps a held, repeated or resting press from falling through to the next move or screen.
import { scaled } from "../device/settings.js";

const SETTLE_MS = 350;
const CONTROLS = "button, a, summary, [role=button]";
/** A browser gives a tap to a control this near to it. */
const REACH = 24;
const CLICK_MS = 500;
/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/** Makes an element that has just changed ignore presses for a moment. @param {Element} element */
export function settle(element) {
  element.classList.add("settling");
  clearTimeout(timers.get(element));
  timers.set(
    element,
    setTimeout(() => element.classList.remove("settling"), scaled(SETTLE_MS)),
  );
}

/** What a control would do, roughly: it may be drawn again under a finger, and still be the same. @param {Element} control */
const meaning = (control) =>
  ["aria-disabled", "value", "href", "data-move"].map((name) => control.getAttribute(name)) +
  (control.getAttribute("aria-label") && !control.hasAttribute("value")
    ? `${control.getAttribute("aria-label")}`
    : `${control.textContent}`.replace(/\d/g, ""));

/** @param {PointerEvent} event */
const controlsAt = ({ clientX: x, clientY: y }) =>
  [...document.querySelectorAll(CONTROLS)].filter((control) => {
    const { left, right, top, bottom, width } = control.getBoundingClientRect();
    return width && Math.max(left - x, x - right, top - y, y - bottom) < REACH;
  });

/** Only a touch that began on a control presses it. */
function guardTouches() {
  /** What lay under each finger as it came down. @type {Map<number, string[]>} */
  const resting = new Map();
  /** @type {string[] | undefined} */
  let lifted;
  let timer = 0;
  addEventListener("pointerdown", (event) => resting.set(event.pointerId, controlsAt(event).map(meaning)), true);
  addEventListener("pointercancel", ({ pointerId }) => resting.delete(pointerId), true);
  addEventListener(
    "pointerup",
    ({ pointerId }) => {
      lifted = resting.get(pointerId);
      resting.delete(pointerId);
      clearTimeout(timer);
      timer = setTimeout(() => (lifted = undefined), CLICK_MS);
    },
    true,
  );
  addEventListener(
    "click",
    (event) => {
      const [control, began] = [/** @type {Element} */ (event.target).closest(CONTROLS), lifted];
      lifted = undefined;
      if (!control || !began || !event.detail || began.includes(meaning(control))) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
}

export function guardPresses() {
  guardTouches();
  const { classList } = document.documentElement;
  addEventListener("pointerdown", () => classList.remove("keyboard"), true);
  addEventListener(
    "keydown",
    (event) => {
      classList.add("keyboard");
      const { key, repeat, target } = event;
      if (!(target instanceof Element) || !(key === "Enter" || key === " ")) return;
      if (!target.closest("button, a, [role=button]") || !(repeat || target.closest(".settling"))) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
}
