// Why the round came out as it did: luck, skill, the costly decisions, and the expected points along the way.
import { barTable, lineChart, pointsTag } from "../../board/figures.js";
import { h } from "../../ui/dom.js";
import { say, signed } from "../../ui/words.js";
import { sayPoints, slipsOf, verdictSign } from "./study.js";

/**
 * @typedef {import("./study.js").Study} Study
 * @typedef {import("../../history/requests.js").Review} Review
 */

const PARTS = /** @type {const} */ (["luck", "skill", "order", "rest"]);

/** @param {number} points */
const outcome = (points) => (points > 0 ? "won" : points < 0 ? "lost" : "even");

/** @param {Study} study */
export function sayOutcome({ round, seat }) {
  if (!round.result) return say("review.title");
  const points = round.result.points[seat];
  return say(`review.${outcome(points)}`, { count: Math.abs(points) });
}

/**
 * One sentence on the seat's own play.
 * @param {Study} study
 * @param {Review} review
 */
export function sayHeadline({ seat }, { seats, summaries }) {
  const { decisions, mistakes, given_up: givenUp } = seats[seat];
  const [, play] = summaries[seat].headline.split(".");
  return say(`review.headline.${play}`, { count: mistakes || decisions, points: sayPoints(givenUp) });
}

/** @param {Study} study @param {Review} review */
export function drawAccount({ seat }, review) {
  const account = review.seats[seat];
  const parts = PARTS.map((part) => ({
    label: say(`review.part.${part}`),
    about: say(`review.part.${part}.about`),
    value: account[part],
    unsure: part === "rest",
  }));
  return [
    h("h2", {}, say("review.luck_and_skill")),
    barTable([...parts, { label: say("review.part.points"), value: account.points }]),
    h(
      "details",
      { class: "small method" },
      h("summary", {}, say("review.how")),
      PARTS.map((part) => h("p", { class: "muted" }, say(`review.how.${part}`))),
    ),
  ];
}

/** @param {Study} study @param {Review} review @param {(step: number) => void} visit */
export function drawSlips(study, review, visit) {
  const items = review.summaries[study.seat].lessons.map(({ topic, steps, given_up: cost }) => {
    const worst = review.decisions.find(({ step }) => step === steps[0]);
    const where = say("review.where", { count: steps.length, number: steps[0] });
    return h(
      "li",
      {},
      h(
        "button",
        { class: "slip", "data-step": steps[0], onclick: () => visit(steps[0]) },
        worst && verdictSign(worst),
        h("span", {}, h("b", {}, say(`review.topic.${topic}`)), " ", h("small", { class: "muted" }, where)),
        pointsTag(-cost, 1),
      ),
    );
  });
  return [
    h("h2", {}, say("review.slips")),
    h("p", { class: "muted" }, sayHeadline(study, review)),
    items.length > 0 && h("ul", { class: "slips" }, items),
  ];
}

/** @param {Study} study @param {Review} review @param {import("./study.js").Change} change */
export function drawChart(study, review, change) {
  const { seat, step, names } = study;
  const values = review.expected.map((points) => points[seat]);
  // The smaller side keeps some room, so that the scale's labels stay apart.
  const least = Math.max(1, ...values.map(Math.abs)) / 3;
  const reach = (/** @type {number} */ side) =>
    side * Math.ceil(Math.max(least, ...values.map((value) => side * value)) / 5) * 5;
  const [first, lowest, highest, final] = [
    values[0],
    Math.min(...values),
    Math.max(...values),
    values[values.length - 1],
  ].map((value) => signed(value, 1));
  const label = say("review.chart.about", { first, lowest, highest, final });
  const { element, pin } = lineChart(values, { label, low: reach(-1), high: reach(1), scale: signed });
  // The costliest go on top.
  for (const slip of slipsOf(study).sort((a, b) => a.given_up - b.given_up)) pin(verdictSign(slip), slip.step);
  pin(h("span", { class: slipsOf(study).some((slip) => slip.step === step) ? "now ring" : "now" }), step);
  element.onclick = ({ clientX }) => {
    const { left, width } = element.getBoundingClientRect();
    change({ step: Math.round(((clientX - left) / width) * (values.length - 1)) });
  };
  return [h("h2", {}, say("review.chart", { name: names[seat] }), " ", pointsTag(values[step], 1)), element];
}
