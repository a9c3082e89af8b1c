// The tutorial: one round on the real table, with a fixed deal and a lesson for each move.
import { spell } from "../../board/card.js";
import { isDouble } from "../../board/layout.js";
import { saveSettings } from "../../device/settings.js";
import { savedTable } from "../../device/tables.js";
import { keepTyped, typedIn } from "../../device/typed.js";
import { askTable } from "../../hosts/tables.js";
import { failedWith } from "../../hosts/transport.js";
import { showPractice, startPractice } from "../../table/practice.js";
import { start, USUAL } from "../../table/start/start.js";
import { fill, h } from "../../ui/dom.js";
import { announce } from "../../ui/notices.js";
import { say } from "../../ui/words.js";
import { drawBanner } from "./banner.js";
import { lessonAt, LESSONS, OPPONENT, READING, SETUP } from "./lessons.js";

/**
 * @typedef {import("../../generated/view.js").View} View
 * @typedef {import("./lessons.js").Lesson} Lesson
 * @typedef {{hasRead: boolean}} Learner
 */

export const words = ["tutorial", "home"];
export const styles = ["screens/tutorial/tutorial.css"];

/** @param {HTMLElement} root @param {import("../../ui/visit.js").Visit} visit */
export async function show(root, visit) {
  saveSettings({ welcomed: true });
  const id = (await underWay(visit.path[0])) ?? (await startPractice(["me", `bot:${OPPONENT}`], SETUP));
  if (visit.signal.aborted) return;
  // A reload then carries on from the same lesson.
  history.replaceState(null, "", `#/tutorial/${id}`);
  const learner = { hasRead: typedIn("tutorial") === id };
  return showPractice(root, visit, {
    id,
    name: () => say("tutorial.title"),
    hints: false,
    narrow: (view) => view.legal.filter((move) => move === lessonAt(view)?.move),
    refuse: (tried, view) => refuse(tried, view, lessonFor(view, learner) ?? READING),
    extend: (table) => teach(table, learner),
  });
}

/** This table, if it is this device's and has kept to the script. @param {string} id */
async function underWay(id) {
  if (!savedTable(id)) return null;
  /** @type {View | null} */
  const view = await askTable(id).catch((error) => (failedWith(error, "no_such_table") ? null : Promise.reject(error)));
  const made = view?.history.filter(([seat]) => seat === 0);
  return made?.every(([, move], nth) => move === LESSONS[nth]?.move) ? id : null;
}

/** @param {View} view @param {Learner} learner */
const lessonFor = (view, { hasRead }) => (lessonAt(view) === LESSONS[0] && !hasRead ? READING : lessonAt(view));

/** @param {Lesson} lesson */
function sayTask({ name, move }) {
  if (name === READING.name) return say("tutorial.task.find");
  if (move === "draw" || move === "stop") return say(`tutorial.task.${move}`);
  return say(`tutorial.task.${move[0]}`, { card: spell(move.slice(2)) });
}

/**
 * Why not a move that the rules allow.
 * @param {string} tried A card, or "draw". @param {View} view @param {Lesson} lesson
 */
function refuse(tried, view, lesson) {
  const { move } = lesson;
  const endsTurn = isDouble(move) && !view.fits[tried]?.some(isDouble);
  const reason = tried === "draw" ? "draw" : move === "stop" ? "keep" : endsTurn ? "single" : "other";
  return `${say(`tutorial.refusal.${reason}`, { card: spell(tried) })} ${sayTask(lesson)}`;
}

/** @param {import("../../table/page.js").Table} table @param {Learner} learner */
function teach({ id, board, slots, onView, view }, learner) {
  const skip = h("a", { class: "button quiet skip-tutorial", href: "#/" });
  let spoken = "";

  function drawLesson() {
    const now = view();
    const lesson = lessonFor(now, learner);
    const learnersTurn = now.turn === now.seat && !now.result;
    const points = now.result?.points[now.seat ?? 0];
    const text = say(now.result ? "tutorial.score" : `tutorial.${learnersTurn ? lesson?.name : "watch"}`, {
      points,
      name: say(`level.${OPPONENT}`),
    });
    fill(slots.banner, drawBanner(text, now, lesson, learnersTurn));
    if (text !== spoken) announce((spoken = text));
    if (lesson && learnersTurn) board.say(() => sayTask(lesson));
    fill(slots.result, now.result && drawOnward());
    fill(skip, say("tutorial.skip")).hidden = Boolean(now.result);
  }

  // Picking up the card that the first lesson names is what finishes that lesson.
  for (const type of ["pointerdown", "click"]) {
    board.element.addEventListener(type, ({ target }) => {
      if (learner.hasRead || !(/** @type {Element} */ (target).closest(".hand .fits"))) return;
      learner.hasRead = true;
      keepTyped("tutorial", id);
      drawLesson();
    });
  }
  slots.tools.append(skip);
  onView(drawLesson);
}

function drawOnward() {
  const play = h(
    "button",
    { id: "first-match", class: "button primary", onclick: () => start(USUAL, play) },
    say("tutorial.play"),
  );
  return h(
    "div",
    { class: "row center" },
    play,
    h("a", { id: "all-rules", class: "button", href: "#/rules" }, say("home.link.rules")),
  );
}
