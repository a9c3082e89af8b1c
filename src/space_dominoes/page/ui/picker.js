import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * A button that asks for a file.
 * @param {string} look @param {(file: File) => void} onFile @param {string} label
 */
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
