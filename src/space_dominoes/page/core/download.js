import { h } from "./dom.js";

/** Hands text to the person as a file. @param {string} filename @param {string} text @param {string} [type] */
export function download(filename, text, type = "text/plain") {
  const href = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
