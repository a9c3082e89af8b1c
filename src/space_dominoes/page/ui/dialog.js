// Modal dialogs. Escape, the cross and leaving the page all close one.
import { h } from "./dom.js";
import { iconButton } from "./icons.js";
import { settle } from "./presses.js";
import { say } from "./words.js";

/** @param {string} title @param {import("./dom.js").Child[]} children */
export function openDialog(title, ...children) {
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    { class: "panel", "aria-label": title, onclose: () => dialog.remove() },
    h("div", { class: "dialog-title" }, h("h2", {}, title), iconButton("close", say("app.close"), close)),
    h("div", { class: "stack" }, ...children),
  );
  document.body.append(dialog);
  addEventListener("hashchange", close, { once: true });
  dialog.showModal();
  settle(dialog);
  return dialog;
}

/**
 * Asks before something that is hard to undo.
 * @param {string} title
 * @param {string} text
 * @param {string} yes
 * @param {import("./dom.js").Child} [no] The better choice, in place of Cancel.
 * @returns {Promise<boolean>}
 */
export function confirmDialog(title, text, yes, no) {
  const dialog = openDialog(
    title,
    h("p", {}, text),
    h(
      "form",
      { class: "row end", method: "dialog" },
      no || h("button", { class: "button" }, say("app.cancel")),
      h("button", { class: no ? "button" : "button primary", value: "yes" }, yes),
    ),
  );
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}
