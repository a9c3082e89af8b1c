// Today's puzzle, the next one to try, and all of them by grade.
import { cardPicture } from "../../board/card.js";
import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { keepingNote } from "../../ui/keeping.js";
import { drawStars } from "../../ui/stars.js";
import { say } from "../../ui/words.js";
import { nextUnsolved, puzzleProgress, streak } from "./progress.js";

/** @typedef {import("./page.js").Collection} Collection */

const GRADES = [1, 2, 3, 4, 5];

/** @param {number} grade */
export const gradeTag = (grade) =>
  h("span", { class: "grade" }, drawStars(grade, GRADES.length), say(`puzzles.grade.${grade}`));

/** @param {HTMLElement} root @param {Collection} collection */
export function showList(root, collection) {
  const { puzzles } = collection;
  const solved = new Set(puzzleProgress().solved);
  const next = nextUnsolved(puzzles);
  const count = puzzles.filter(({ id }) => solved.has(id)).length;
  fill(
    root,
    h(
      "div",
      { class: "prose stack" },
      h("h1", {}, say("puzzles.title")),
      h("p", { class: "muted" }, say("puzzles.about")),
      drawDaily(collection),
      h(
        "div",
        { class: "row spread" },
        h("h2", {}, say("puzzles.solved_of", { solved: count, total: puzzles.length })),
        next &&
          h(
            "a",
            { class: "button", href: `#/puzzles/${next.id}` },
            say(count ? "puzzles.next" : "puzzles.first"),
            icon("next"),
          ),
      ),
      GRADES.map((grade) => drawGrade(grade, collection, solved)),
      count > 0 && keepingNote(),
    ),
  );
}

/** @param {Collection} collection */
function drawDaily({ daily, day, puzzles }) {
  const puzzle = puzzles.find(({ id }) => id === daily);
  if (!puzzle) return null;
  const [done, count] = [puzzleProgress().days.includes(day), streak()];
  return h(
    "section",
    { class: "panel daily" },
    h(
      "div",
      { class: "card-fan", "aria-hidden": true },
      ["123", "232", "321"].map((card) => cardPicture(card, { upright: true })),
    ),
    h(
      "div",
      {},
      h("h2", {}, h("span", { class: "kicker" }, say("puzzles.daily"), " "), say(`puzzles.goal.${puzzle.kind}`)),
      h("p", {}, gradeTag(puzzle.grade)),
      count > 0 && h("p", { class: "good" }, say("puzzles.streak", { count })),
    ),
    h(
      "a",
      { class: done ? "button" : "button primary", href: `#/puzzles/${daily}` },
      icon(done ? "check" : "play"),
      say(done ? "puzzles.daily.done" : "puzzles.daily.play"),
    ),
  );
}

/** @param {number} grade @param {Collection} collection @param {Set<string>} solved */
function drawGrade(grade, { puzzles }, solved) {
  const own = puzzles.filter((puzzle) => puzzle.grade === grade);
  const count = own.filter(({ id }) => solved.has(id)).length;
  const tiles = own.map((puzzle) => {
    const [number, done] = [puzzles.indexOf(puzzle) + 1, solved.has(puzzle.id)];
    const label = say(done ? "puzzles.tile.solved" : "puzzles.tile", {
      number,
      goal: say(`puzzles.goal.${puzzle.kind}`),
    });
    return h(
      "li",
      {},
      h(
        "a",
        { class: done && "done", href: `#/puzzles/${puzzle.id}`, "aria-label": label, title: label },
        number,
        done && icon("check"),
      ),
    );
  });
  return h(
    "details",
    { class: "panel shelf", style: { "--done": `${(count / own.length) * 100}%` } },
    h("summary", {}, gradeTag(grade), h("span", { class: "muted" }, `${count} / ${own.length}`), icon("next")),
    h("ol", {}, tiles),
  );
}
