// Keeps a held or repeated press from falling through to the next move or screen.

const SETTLE_MS = 350;
/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/** Makes an element that has just changed ignore presses for a moment. @param {Element} element */
export function settle(element) {
  element.classList.add("settling");
  clearTimeout(timers.get(element));
  timers.set(
    element,
    setTimeout(() => element.classList.remove("settling"), SETTLE_MS),
  );
}

export function guardPresses() {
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
