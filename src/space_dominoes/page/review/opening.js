// How a review opens: a grade, the turning point, one good move and one lesson. Each leads to its moment.
import { spell } from "../board/card.js";
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { icon } from "../widgets/icons.js";
import { drawStars } from "../widgets/stars.js";

/**
 * @typedef {import("./study.js").Study} Study
 * @typedef {import("../past/requests.js").Summary} Summary
 */

const GRADES = 5;

/** @param {Study} study @param {NonNullable<Summary["turning_point"]>} point */
function sayTurningPoint({ seat, names, round }, { kind, step, seat: mover, points }) {
  const own = mover === seat;
  const luck = ["card", "deal"].includes(kind) ? (points > 0 ? ".good" : ".bad") : "";
  // Another seat's card stays hidden, as it does on the table.
  const card = own && kind === "card" ? spell(`${round.steps[step].card}`) : "";
  return say(`review.turn.${kind}.${own ? "own" : "other"}${luck}`, {
    name: names[mover],
    card,
    count: Math.max(1, Math.round(Math.abs(points))),
  });
}

/** @param {Study} study @param {Summary} summary @param {(step: number, seat?: number) => void} visit */
export function drawOpening(study, { grade, turning_point: turn, good_move: good, lessons: [lesson] }, visit) {
  /** @param {"turn" | "good" | "lesson"} name @param {string} text @param {() => void} onclick */
  const moment = (name, text, onclick) =>
    h(
      "button",
      { id: `moment-${name}`, class: "moment", onclick },
      icon(/** @type {const} */ ({ turn: "compass", good: "check", lesson: "bulb" })[name]),
      h("span", {}, h("b", {}, say(`review.moment.${name}`)), " ", text),
      icon("next"),
    );
  const times = lesson?.steps.length > 1 ? ` ${say("review.times", { count: lesson.steps.length })}` : "";
  return [
    grade === null
      ? h("p", { class: "muted" }, say("review.all_forced"))
      : h("h2", { class: "review-grade" }, drawStars(grade, GRADES), " ", say(`review.grade.${grade}`)),
    turn && moment("turn", sayTurningPoint(study, turn), () => visit(turn.step, turn.seat)),
    good && moment("good", say(`review.good.${good.kind}`, { count: good.cards }), () => visit(good.step)),
    lesson && moment("lesson", say(`review.lesson.${lesson.topic}`) + times, () => visit(lesson.steps[0])),
    lesson?.topic === "draw" &&
      study.round.players === 2 &&
      h("a", { id: "drawing-lesson", class: "button", href: "#/drawing" }, say("review.learn_drawing")),
    lesson === undefined && grade !== null && h("p", { class: "muted small" }, say("review.no_lesson")),
  ];
}
