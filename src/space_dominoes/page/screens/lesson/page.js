// A short lesson on drawing by choice to build one long run. `#/drawing/FROM/TABLE` leads back to the table FROM.
import { saveSettings } from "../../device/settings.js";
import { savedTable } from "../../device/tables.js";
import { showPractice, startPractice } from "../../table/practice.js";
import { fill, h } from "../../ui/dom.js";
import { announce } from "../../ui/notices.js";
import { say } from "../../ui/words.js";
import { MOVES, OPPONENT, RUNS, SETUP, STEPS } from "./script.js";

/** @typedef {import("../../generated/view.js").View} View */

export const words = ["drawing", "home"];
export const styles = ["screens/tutorial/tutorial.css"];

/** @param {View} view */
const movesLeft = ({ history }) => MOVES.slice(history.length);

/** @param {View} view */
const sayTask = (view) => say(movesLeft(view)[0] === "draw" ? "drawing.task.draw" : "drawing.task.lay");

/** @param {HTMLElement} root @param {import("../../ui/visit.js").Visit} visit */
export async function show(root, visit) {
  const [from = "home", begun] = visit.path;
  const id = savedTable(begun)?.id ?? (await startPractice(["me", `bot:${OPPONENT}`], SETUP));
  if (visit.signal.aborted) return;
  history.replaceState(null, "", `#/drawing/${from}/${id}`);
  return showPractice(root, visit, {
    id,
    name: () => say("drawing.name"),
    hints: false,
    takeBacks: false,
    narrow: (view) => view.legal.filter((move) => move === movesLeft(view)[0]),
    refuse: (_, view) => `${say("drawing.not_yet")} ${sayTask(view)}`,
    extend: (table) => teach(table, savedTable(from) && `#/t/${from}`),
  });
}

/** @param {import("../../table/page.js").Table} table @param {string | undefined} game */
function teach({ board, slots, onView }, game) {
  let spoken = "";
  onView((view) => {
    const done = view.result ? STEPS.length : Math.min(view.history.length, STEPS.length - 1);
    const text = say(`drawing.${STEPS[done] ?? "moral"}`, { points: view.result?.points[0] });
    const style = { "--done": `${((done + 1) / (STEPS.length + 1)) * 100}%`, "min-height": "0" };
    fill(slots.banner, h("section", { class: "lesson", style }, h("h2", {}, say("drawing.title")), h("p", {}, text)));
    if (text !== spoken) announce((spoken = text));
    const onward = h(
      "a",
      { id: "leave", class: "button primary", href: game ?? "#/" },
      say(game ? "drawing.back" : "drawing.play"),
    );
    fill(slots.standing, view.result && h("p", { class: "row center" }, onward));
    if (view.result) saveSettings({ knowsDrawing: true });
    else {
      board.ghosts([movesLeft(view)[0], ...(RUNS[view.history.length] ?? [])]);
      board.say(() => sayTask(view));
    }
  });
}
