// How a review opens: the stars, the worst mistake, one good move and one lesson. Each leads to its moment.
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { drawStars } from "../../ui/stars.js";
import { say } from "../../ui/words.js";
import { sayPoints } from "./study.js";

const GRADES = 5;
const ICONS = /** @type {const} */ ({ thrown: "compass", slip: "compass", good: "check", lesson: "bulb" });

/**
 * @param {import("./study.js").Study} study
 * @param {import("../../history/requests.js").Summary} summary
 * @param {(step: number) => void} visit
 */
export function drawOpening(study, { grade, turning_point: turn, good_move: good, lessons: [lesson] }, visit) {
  if (grade === null) return null;
  /**
   * @param {keyof typeof ICONS} name
   * @param {string} text
   * @param {number} step
   */
  const moment = (name, text, step) =>
    h(
      "button",
      { id: `moment-${name}`, class: "moment", onclick: () => visit(step) },
      icon(ICONS[name]),
      h("span", {}, h("b", {}, say(`review.moment.${name}`)), " ", text),
      icon("next"),
    );
  const times = lesson?.steps.length > 1 ? ` ${say("review.times", { count: lesson.steps.length })}` : "";
  const kind = turn?.kind === "thrown" ? "thrown" : "slip";
  return [
    h("h2", { class: "review-grade" }, drawStars(grade, GRADES), " ", say(`review.grade.${grade}`)),
    turn && moment(kind, say(`review.turn.${kind}`, { points: sayPoints(-turn.points) }), turn.step),
    good && moment("good", say(`review.good.${good.kind}`, { count: good.cards }), good.step),
    lesson && moment("lesson", say(`review.lesson.${lesson.topic}`) + times, lesson.steps[0]),
    lesson?.topic === "draw" &&
      study.round.players === 2 &&
      h("a", { id: "drawing-lesson", class: "button", href: "#/drawing" }, say("review.learn_drawing")),
  ];
}
