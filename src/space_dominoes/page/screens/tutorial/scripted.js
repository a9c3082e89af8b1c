// A round whose every move is known beforehand. Its positions are data, so it needs no host and no Python.
import { createBoard } from "../../board/board.js";
import { spell } from "../../board/card.js";
import { sayMove, soundMove } from "../../board/speech.js";
import { keptHands, lessonPlaces } from "../../device/entries.js";
import { paced } from "../../device/settings.js";
import { fireworks } from "../../table/celebration.js";
import { h } from "../../ui/dom.js";
import { loadData } from "../../ui/load.js";
import { announce } from "../../ui/notices.js";
import { playSound } from "../../ui/sound.js";
import { say } from "../../ui/words.js";

/**
 * @typedef {object} Script As `service/page_data.py` writes it. The learner has seat 0.
 * @property {string} opponent
 * @property {import("../../board/draft.js").Position[]} positions At the deal, and after every move.
 * @property {string[]} left The opponent's last cards.
 * @property {number} points
 *
 * @typedef {object} Progress
 * @property {number} made How many of the learner's moves have been made, those of the draft included.
 * @property {string[]} ahead The learner's moves to come, from the start of the draft.
 * @property {boolean} learnersTurn
 * @property {boolean} over
 *
 * @typedef {object} Teacher
 * @property {string} name Of its data.
 * @property {number} rows
 * @property {(progress: Progress, chosen: string | null) => void} onProgress
 * @property {(tried: string, progress: Progress) => string} explain Why not a card, or "draw".
 * @property {() => boolean} [holdsBack] Whether even the next move must wait.
 */

const MOVE_MS = 1200;

/**
 * It goes on where the learner left it.
 * @param {Teacher} teacher
 * @param {AbortSignal} signal
 */
export async function createScripted({ name, rows, onProgress, explain, holdsBack }, signal) {
  /** @type {Script} */
  const script = await loadData(name);
  const { positions } = script;
  const moves = positions[positions.length - 1].history;
  const own = (/** @type {[number, string][]} */ some) => some.flatMap(([seat, move]) => (seat ? [] : [move]));
  let at = Math.min(lessonPlaces.read()[name] ?? 0, moves.length);
  let timer = 0;
  const board = createBoard({
    rows,
    memory: keptHands,
    onTurn: (turn) => go(at + turn.length),
    onDraft: (_, chosen) => onProgress(progress(), chosen),
    allows: (move, draft) => move === moves[at + draft.length]?.[1] && !holdsBack?.(),
    explain: (tried) => explain(tried, progress()),
  });
  const opponent = () => say(`level.${script.opponent}`);

  /** @returns {Progress} */
  function progress() {
    const made = own(moves.slice(0, at)).length + board.draft().length;
    return { made, ahead: own(moves.slice(at)), learnersTurn: moves[at]?.[0] === 0, over: at === moves.length };
  }

  function draw() {
    const advice = moves[at]?.[0] ? say("table.turn_of", { name: opponent() }) : "";
    const from = document.querySelector("#top") ?? undefined;
    board.show({ ...positions[at], id: name }, { names: ["", opponent()], advice, from });
    onProgress(progress(), null);
  }

  /** @param {number} to */
  function go(to) {
    const before = positions[at];
    at = to;
    lessonPlaces.update((places) => ({ ...places, [name]: at < moves.length ? at : 0 }));
    for (const card of positions[at].hand.filter((each) => !before.hand.includes(each)))
      announce(say("table.took", { digits: spell(card) }));
    draw();
    if (moves[at]?.[0]) timer = window.setTimeout(answer, paced(MOVE_MS));
    if (at < moves.length) return;
    playSound("win");
    board.notes.append(fireworks());
    /** @type {HTMLElement | null} */ (board.cover.querySelector(".primary"))?.focus();
  }

  function answer() {
    const [, move] = moves[at];
    soundMove(move);
    announce(sayMove(opponent(), move));
    go(at + 1);
  }

  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    board.destroy();
  });
  return {
    board,
    script,
    opponent,
    draw,
    begin: () => go(at),
    element: h("div", { class: "scripted" }, board.element),
  };
}
