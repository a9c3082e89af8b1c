// Buttons whose work takes a while.
import { h, set } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { toast } from "../core/notices.js";
import { sayError } from "../core/words.js";

/**
 * Runs its action once however often it is pressed meanwhile, and says why if it fails.
 * @param {string} look @param {() => Promise<unknown>} action @param {import("../core/dom.js").Child[]} label
 */
export function actionButton(look, action, ...label) {
  const button = h("button", { class: look, onclick: run }, ...label);
  async function run() {
    if (button.getAttribute("aria-disabled") === "true") return;
    set(button, { "aria-disabled": true });
    await action().catch((error) => toast(sayError(error), "bad"));
    set(button, { "aria-disabled": null });
  }
  return button;
}

/** A button that asks for a file. @param {string} look @param {(file: File) => void} onFile @param {string} label */
export function filePicker(look, onFile, label) {
  const input = h("input", { type: "file", hidden: true, onchange: take });
  function take() {
    const file = input.files?.[0];
    // The same file can then be chosen again, once it has been corrected.
    input.value = "";
    if (file) onFile(file);
  }
  return [h("button", { class: look, onclick: () => input.click() }, icon("folder"), label), input];
}
