// The table's heading, and its menu.
import { dayName } from "../core/days.js";
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { recordOf } from "../net/api.js";
import { attempt } from "../widgets/controls.js";
import { openDialog } from "../widgets/dialog.js";
import { icon } from "../widgets/icons.js";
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

/** The match's finished rounds, as a file. @param {View} view */
function recordButton({ id, match }) {
  async function save() {
    const [{ download }, record] = await Promise.all([import("../widgets/download.js"), recordOf(id, match)]);
    await download(`space-dominoes-${dayName()}.sdr`, record);
  }
  return h("button", { class: "button quiet", onclick: attempt(save) }, icon("download"), say("table.download"));
}

/** @param {View} view @param {HTMLElement} extras */
export function openMenu(view, extras) {
  openDialog(
    say("table.menu"),
    h(
      "div",
      { class: "table-menu" },
      h("a", { class: "button quiet", href: `#/rules/${view.id}` }, icon("book"), say("table.rules")),
      (view.round > 1 || view.result) && recordButton(view),
      extras,
    ),
    moveList(view),
  );
}
