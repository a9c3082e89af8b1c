// A short lesson on drawing by choice to build one long run. `#/drawing/FROM` leads back to the table FROM.
import { saveSettings } from "../../device/settings.js";
import { savedTable } from "../../device/tables.js";
import { nextOpponent } from "../../history/ladder.js";
import { duelButton } from "../../table/start/duel.js";
import { fill, h } from "../../ui/dom.js";
import { say } from "../../ui/words.js";
import { createScripted } from "../tutorial/scripted.js";

export const words = ["drawing", "home", "board", "table", "rules"];
export const styles = ["board/board.css", "table/result.css", "screens/tutorial/tutorial.css"];

/** Before each draw, and before the run: what is said, as `drawing.NAME`, and the longest turn so far. */
const STEPS = [
  { name: "why", run: ["R=231", "R=310", "R-020"] },
  { name: "bridge", run: ["R=231", "R=310", "R=102", "R=020", "R=200", "R-033"] },
  { name: "run", run: [] },
];

/**
 * @param {HTMLElement} root
 * @param {import("../../ui/visit.js").Visit} visit
 */
export async function show(root, { path: [from], signal, tools }) {
  const scripted = await createScripted({ name: "drawing", rows: 2, onProgress, explain }, signal);
  const { board, script } = scripted;

  /**
   * @param {string} _
   * @param {import("../tutorial/scripted.js").Progress} progress
   */
  function explain(_, { ahead }) {
    return `${say("drawing.not_yet")} ${say(ahead[0] === "draw" ? "drawing.task.draw" : "drawing.task.lay")}`;
  }

  function drawOnward() {
    if (savedTable(from))
      return h("a", { id: "leave", class: "button primary", href: `#/t/${from}` }, say("drawing.back"));
    return duelButton(nextOpponent(), { id: "leave", class: "button primary" }, say("drawing.play"));
  }

  /** @param {import("../tutorial/scripted.js").Progress} progress */
  function onProgress({ made, ahead, over }) {
    const step = STEPS.at(made);
    fill(tools, h("h1", { class: "scripted-title" }, say("drawing.title")));
    if (over) {
      saveSettings({ knowsDrawing: true });
      fill(board.cover, h("p", {}, say("drawing.moral", { points: script.points })), drawOnward());
      return;
    }
    board.suggest(ahead[0] === "draw" ? ["draw", ...(step?.run ?? [])] : ahead);
    if (step) board.say(() => say(`drawing.${step.name}`));
  }

  if (signal.aborted) return;
  fill(root, scripted.element);
  scripted.begin();
  board.focus();
  return scripted.draw;
}
