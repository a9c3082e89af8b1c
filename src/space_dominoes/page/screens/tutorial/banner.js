// The strip above the tutorial's table: how far along it is, the lesson, and a diagram of the link.
import { SECTION, WIDTH, cardFace, cardPicture } from "../../board/card.js";
import { isDouble } from "../../board/layout.js";
import { h, svg } from "../../ui/dom.js";
import { say } from "../../ui/words.js";
import { CHAPTERS, READING } from "./lessons.js";

/** @typedef {import("./lessons.js").Lesson} Lesson */

const ROW = WIDTH + 16;

/**
 * The chain's end above the new card, with a frame round the sections that match.
 * @param {string} link @param {number[][]} ends
 */
function linkDiagram(link, ends) {
  const right = link[0] === "R";
  const covered = isDouble(link) ? 2 : 1;
  const [end, card] = [ends[right ? 1 : 0].join(""), link.slice(2)];
  /**
   * Sections are counted outward, which is leftward at the left end.
   * @param {string} digits @param {number} from @param {number} row
   */
  const lay = (digits, from, row) =>
    svg(
      "g",
      { transform: `translate(${(right ? from + 1 : -from - digits.length + 2) * SECTION} ${row * ROW})` },
      cardFace(right ? digits : [...digits].reverse().join("")),
    );
  const frame = {
    x: ((right ? 2 - covered : -1) - 0.5) * SECTION - 4,
    y: -58,
    width: covered * SECTION + 8,
    height: ROW + 116,
    rx: 14,
  };
  const middle = ((right ? 1 : -1) * (4 - covered) * SECTION) / 2;
  return svg(
    "svg",
    { class: "diagram", viewBox: `${middle - 170} -66 340 ${ROW + 132}`, "aria-hidden": true },
    lay(end, 0, 0),
    lay(card, 2 - covered, 1),
    svg("rect", { class: "covered", ...frame }),
  );
}

/** @param {Lesson} lesson @param {number[][]} ends */
function illustrate(lesson, ends) {
  if (lesson === READING) {
    const digits = [...READING.card].map((digit) => h("b", {}, digit));
    return h("div", { class: "diagram reading", "aria-hidden": true }, cardPicture(READING.card), h("p", {}, digits));
  }
  return lesson.move === "draw" || lesson.move === "stop" ? null : linkDiagram(lesson.move, ends);
}

/**
 * @param {string} text
 * @param {import("../../generated/view.js").View} view
 * @param {Lesson | undefined} lesson
 * @param {boolean} illustrated
 */
export function drawBanner(text, view, lesson, illustrated) {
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
    lesson && illustrated && illustrate(lesson, view.ends),
  );
}
