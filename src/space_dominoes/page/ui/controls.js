// Buttons that talk to the server, and redrawing under a person's finger.
import { ownName, saveSettings } from "../device/settings.js";
import { keepTyped, typedIn } from "../device/typed.js";
import { fill, h } from "./dom.js";
import { report } from "./failure.js";
import { field } from "./forms.js";
import { say } from "./words.js";

const LONGEST_NAME = 40;

/**
 * A listener that runs one at a time, and says why if it fails.
 * @param {() => unknown} action @returns {(event?: Event) => Promise<void>}
 */
export function attempt(action) {
  let busy = false;
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await action();
    } catch (error) {
      report(error);
    }
    busy = false;
  };
}

/** @param {string} label @param {() => unknown} action @param {string} [kind] */
export const actionButton = (label, action, kind = "") =>
  h("button", { class: `button ${kind}`, type: "button", onclick: attempt(action) }, label);

/**
 * Like `fill`, but leaves alone what would look the same, and gives the focus back to the control of the same name.
 * @param {HTMLElement} element @param {import("./dom.js").Child[]} children
 */
export function refill(element, ...children) {
  const fresh = fill(/** @type {HTMLElement} */ (element.cloneNode()), ...children);
  if (fresh.isEqualNode(element)) return;
  const nameOf = (/** @type {Element} */ control) => control.getAttribute("aria-label") ?? control.textContent;
  const focused = element.contains(document.activeElement) && document.activeElement;
  element.replaceChildren(...fresh.childNodes);
  const controls = /** @type {HTMLElement[]} */ ([...element.querySelectorAll("button, select, a")]);
  if (focused) controls.find((control) => nameOf(control) === nameOf(focused))?.focus();
}

/**
 * Asks for the person's name, and remembers it.
 * @param {string} label @param {(name: string) => Promise<unknown>} onName @param {HTMLElement} [more]
 */
export function nameForm(label, onName, more) {
  const input = h("input", {
    value: typedIn("name") ?? ownName(),
    required: true,
    maxlength: LONGEST_NAME,
    autocomplete: "nickname",
    enterkeyhint: "go",
    oninput: () => keepTyped("name", input.value),
  });
  const onsubmit = attempt(async () => {
    await onName(input.value);
    saveSettings({ name: input.value.trim() });
    keepTyped("name");
  });
  return h(
    "form",
    { class: "panel stack", onsubmit },
    field(say("friends.your_name"), input),
    more,
    h("button", { class: "button primary big" }, label),
  );
}
