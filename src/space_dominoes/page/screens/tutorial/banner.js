// The strip above the tutorial's table: how far along it is, the lesson, and a diagram of the link.
import { SECTION, WIDTH, cardFace, cardOf, cardPicture } from "../../board/card.js";
import { isDouble, sideOf } from "../../board/draft.js";
import { h, svg } from "../../ui/dom.js";
import { say } from "../../ui/words.js";
import { CHAPTERS, READING } from "./lessons.js";

/** @typedef {import("./lessons.js").Lesson} Lesson */

const COLUMN = WIDTH + 16;

/**
 * The end beside the new card, as the board has them, with a frame round the sections that match.
 * @param {string} link
 * @param {string} end
 */
function linkDiagram(link, end) {
  const covered = isDouble(link) ? 2 : 1;
  const [endColumn, cardColumn] = link[0] === "L" ? [0, COLUMN] : [COLUMN, 0];
  /** @type {(digits: string, x: number, from: number) => SVGElement} */
  const stand = (digits, x, from) =>
    svg("g", { transform: `translate(${x} ${(from + 1) * SECTION}) rotate(90)` }, cardFace(digits));
  const frame = {
    x: -58,
    y: (1.5 - covered) * SECTION - 4,
    width: COLUMN + 116,
    height: covered * SECTION + 8,
    rx: 14,
  };
  return svg(
    "svg",
    { class: "diagram", viewBox: `-66 -52 ${COLUMN + 132} 344`, "aria-hidden": true },
    stand(end, endColumn, 0),
    stand(link.slice(2), cardColumn, 2 - covered),
    svg("rect", { class: "covered", ...frame }),
  );
}

/**
 * @param {Lesson} lesson
 * @param {string} move
 * @param {import("../../board/draft.js").Ends} ends
 */
function illustrate(lesson, move, ends) {
  if (lesson !== READING) return cardOf(move) && linkDiagram(move, ends[sideOf(move)]);
  const digits = [...READING.card].map((digit) => h("b", {}, digit));
  const card = cardPicture(READING.card, { upright: true });
  return h("div", { class: "diagram reading", "aria-hidden": true }, card, h("p", {}, digits));
}

/**
 * @param {string} text
 * @param {Lesson | undefined} lesson
 * @param {string} move The one to illustrate, if any.
 * @param {import("../../board/draft.js").Ends} ends
 */
export function drawBanner(text, lesson, move, ends) {
  const chapter = lesson?.chapter ?? "score";
  const number = CHAPTERS.indexOf(chapter) + 1;
  return h(
    "section",
    {
      class: "lesson",
      "data-chapter": chapter,
      "aria-labelledby": "lesson-title",
      style: { "--done": `${(number / CHAPTERS.length) * 100}%` },
    },
    h(
      "h2",
      { id: "lesson-title" },
      h("span", {}, `${number}/${CHAPTERS.length}`),
      " ",
      say(`tutorial.chapter.${chapter}`),
    ),
    h("p", {}, text),
    lesson && move && illustrate(lesson, move, ends),
  );
}
