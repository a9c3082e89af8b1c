// The tutorial: one round on the real board, with a fixed deal and a lesson for each move.
import { spell } from "../../board/card.js";
import { isDouble } from "../../board/draft.js";
import { shownHand } from "../../board/shown-hand.js";
import { saveSettings } from "../../device/settings.js";
import { start, USUAL } from "../../table/start/start.js";
import { fill, h } from "../../ui/dom.js";
import { announce } from "../../ui/notices.js";
import { say } from "../../ui/words.js";
import { drawBanner } from "./banner.js";
import { LESSONS, READING, REDOING, UNDOING } from "./lessons.js";
import { createScripted } from "./scripted.js";

/** @typedef {import("./scripted.js").Progress} Progress */

export const words = ["tutorial", "home", "board", "table", "rules", "review"];
export const styles = ["board/board.css", "board/figures.css", "table/result.css", "screens/tutorial/tutorial.css"];

/**
 * @param {HTMLElement} root
 * @param {import("../../ui/visit.js").Visit} visit
 */
export async function show(root, { signal, tools }) {
  const banner = h("div");
  let hasRead = false;
  /** @type {"to come" | "asked" | "done"} */
  let undoing = "to come";
  let spoken = "";
  const holdsBack = () => undoing === "asked";
  const scripted = await createScripted({ name: "tutorial", rows: 1, onProgress, explain, holdsBack }, signal);
  const { board, script, opponent } = scripted;
  const moveOf = (/** @type {Progress} */ { ahead }) => ahead[board.draft().length] ?? "";

  /** @param {Progress} progress */
  function lessonAt({ made }) {
    if (made === 0 && !hasRead) return READING;
    if (undoing === "asked") return UNDOING;
    return undoing === "done" && made === UNDOING.after - 1 ? REDOING : LESSONS.at(made);
  }

  /** @param {Progress} progress */
  function sayTask(progress) {
    const [lesson, move] = [lessonAt(progress), moveOf(progress)];
    if (lesson === READING || lesson === UNDOING) return say(`tutorial.task.${lesson.name}`);
    if (move === "draw" || move === "stop") return say(`tutorial.task.${move}`);
    return say(`tutorial.task.${move[0]}`, { card: spell(move.slice(2)) });
  }

  /**
   * @param {string} tried
   * @param {Progress} progress
   */
  function explain(tried, progress) {
    const move = moveOf(progress);
    const links = board.linksOf(tried);
    let reason = isDouble(move) && !links.some(isDouble) ? "single" : "other";
    if (move === "stop") reason = "keep";
    if (!links.length) reason = "no_fit";
    if (tried === "draw") reason = "draw";
    if (tried === "stop" || holdsBack()) reason = "not_yet";
    return `${say(`tutorial.refusal.${reason}`, { card: spell(tried) })} ${sayTask(progress)}`;
  }

  /**
   * @param {Progress} progress
   * @param {string | null} chosen
   */
  function onProgress(progress, chosen) {
    const { made, learnersTurn, over } = progress;
    hasRead ||= chosen === READING.card;
    if (undoing !== "done" && made === UNDOING.after) undoing = "asked";
    else if (undoing === "asked") undoing = "done";
    const lesson = lessonAt(progress);
    const key = over ? "score" : learnersTurn ? lesson?.name : "watch";
    const text = say(`tutorial.${key}`, { points: script.points, name: opponent() });
    fill(banner, drawBanner(text, lesson, learnersTurn && !holdsBack() ? moveOf(progress) : "", board.ends()));
    if (text !== spoken) announce((spoken = text));
    board.say(learnersTurn ? () => sayTask(progress) : "");
    board.element.classList.toggle("urges-undo", holdsBack());
    const skip = h("a", { class: "button quiet skip-tutorial", href: "#/", onclick: welcome }, say("tutorial.skip"));
    fill(tools, h("h1", { class: "scripted-title" }, say("tutorial.title")), !over && skip);
    if (!over) return;
    welcome();
    fill(board.notes, shownHand(opponent(), script.left));
    fill(board.cover, drawOnward());
  }

  if (signal.aborted) return;
  scripted.element.prepend(banner);
  fill(root, scripted.element);
  scripted.begin();
  board.focus();
  return scripted.draw;
}

const welcome = () => saveSettings({ welcomed: true });

function drawOnward() {
  const onclick = () => start(USUAL, play);
  const play = h("button", { id: "first-match", class: "button primary", onclick }, say("tutorial.play"));
  return [play, h("a", { id: "all-rules", class: "button", href: "#/rules" }, say("home.link.rules"))];
}
