// The player's rating, and its history as a chart.
import { ladder } from "../../device/progress.js";
import { rungs } from "../../history/ladder.js";
import { ratingHistory, sayRating } from "../../history/rating.js";
import { h, svg } from "../../ui/dom.js";
import { options } from "../../ui/options.js";
import { say } from "../../ui/words.js";

const MATCHES_CHARTED = 100;

export function drawRating() {
  const history = ratingHistory(ladder.read(), options.ladder);
  const now = history.at(-1);
  if (!now) return h("p", { class: "panel rating muted small" }, say("rating.none"));
  const count = ladder.read().filter(({ rated }) => rated).length;
  const distance = (/** @type {string} */ level) => Math.abs(options.ladder[level] - now.rating);
  const [peer] = rungs().sort((a, b) => distance(a) - distance(b));
  return h(
    "section",
    { class: "panel rating" },
    h("h2", {}, h("span", { class: "kicker" }, say("rating.title"), " "), sayRating(now)),
    h(
      "p",
      { class: "muted small" },
      say(now.young ? "rating.young" : "rating.settled", { count, name: say(`level.${peer}`) }),
    ),
    history.length > 1 && drawChart(history.slice(-MATCHES_CHARTED)),
  );
}

/** A line, in a band as wide as its doubt. @param {import("../../history/rating.js").Estimate[]} history */
function drawChart(history) {
  const [tops, bottoms] = [1, -1].map((side) => history.map(({ rating, doubt }) => rating + side * doubt));
  const [low, high] = [Math.floor(Math.min(...bottoms) / 100) * 100, Math.ceil(Math.max(...tops) / 100) * 100];
  const y = (/** @type {number} */ value) => ((high - value) / (high - low)) * 100;
  const points = (/** @type {number[]} */ values) =>
    values.map((value, at) => `${(at / (values.length - 1)) * 100},${y(value)}`);
  const ratings = history.map(({ rating }) => rating);
  const [first, last] = [ratings[0], ratings[ratings.length - 1]];
  return h(
    "div",
    { class: "line-chart", role: "img", "aria-label": say("rating.chart", { first, last, count: history.length }) },
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("polygon", { class: "doubt", points: [...points(tops), ...points(bottoms).reverse()].join(" ") }),
      svg("polyline", { points: points(ratings).join(" ") }),
    ),
    [high, (high + low) / 2, low].map((value) => h("span", { class: "axis", style: { top: `${y(value)}%` } }, value)),
    h("span", { class: "now", style: { left: "100%", top: `${y(last)}%` } }),
  );
}
