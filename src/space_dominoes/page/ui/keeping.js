// A note for screens that show what this browser keeps, in case it may not.
import { askToKeep } from "../device/store.js";
import { h } from "./dom.js";
import { say } from "./words.js";

/** Asks the browser to keep the site's storage, and shows only if it will not promise to. */
export function keepingNote() {
  const note = h("p", { class: "muted small keeping", hidden: true }, say("app.not_kept"));
  askToKeep().then((kept) => (note.hidden = kept));
  return note;
}
