// The table's menu.
import { recordOf } from "../hosts/tables.js";
import { attempt } from "../ui/controls.js";
import { dayName } from "../ui/days.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { say } from "../ui/words.js";
import { moveList } from "./moves.js";

/** @typedef {import("../generated/view.js").View} View */

/** The match's finished rounds, as a file. @param {View} view */
function recordButton({ id, match }) {
  async function save() {
    const [{ download }, record] = await Promise.all([import("../ui/download.js"), recordOf(id, match)]);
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
