// The table's heading, and its menu.
import { openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { say } from "../core/words.js";
import { tablePath } from "../net/api.js";
import { moveList } from "./moves.js";

/** @typedef {import("../generated/view.js").View} View */

/** @param {View} view */
export function heading({ round, rounds, target, seat }) {
  const notes = [target && say("table.target", { target }), seat === null && say("table.watching")];
  return [
    say(rounds ? "table.round_of" : "table.round", { round, rounds }),
    " ",
    h("small", {}, notes.filter(Boolean).join(" · ")),
  ];
}

/** The match's finished rounds, as a file. @param {View} view @param {string} text */
export const recordLink = ({ id, match }, text) =>
  h(
    "a",
    { class: "button quiet", href: tablePath(id, `record?match=${match}`), download: true },
    icon("download"),
    text,
  );

/** @param {View} view @param {HTMLElement} extras */
export function openMenu(view, extras) {
  openDialog(
    say("table.menu"),
    h(
      "div",
      { class: "table-menu" },
      h("a", { class: "button quiet", href: `#/rules/${view.id}` }, icon("book"), say("table.rules")),
      (view.round > 1 || view.result) && recordLink(view, say("table.download")),
      extras,
    ),
    moveList(view),
  );
}
