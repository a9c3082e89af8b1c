// Pictures of numbers and of turns.
import { h, svg } from "../ui/dom.js";
import { say, signed } from "../ui/words.js";
import { cardOf } from "./card.js";
import { linkPicture } from "./recap.js";
import { linkKind, sayTurn } from "./speech.js";

/** Points with their sign, coloured by it. @param {number} points */
export function pointsTag(points, decimals = 0) {
  const text = signed(points, decimals);
  return h("b", { class: `points-tag ${{ "+": "good", "−": "bad" }[text[0]] ?? ""}` }, text);
}

/** A turn as a row of small cards. @param {string[]} moves */
export function turnPicture(moves) {
  const pieces = moves.map((move) =>
    cardOf(move)
      ? h("span", { class: "turn-link" }, linkPicture(move), say(`board.${linkKind(move)}`))
      : h("span", { class: "turn-word" }, say(`board.${move}`)),
  );
  return h("span", { class: "turn-picture", role: "img", "aria-label": sayTurn(moves) }, pieces);
}

/**
 * A table of signed amounts, each with a bar. Bars grow from a line at zero.
 * @param {{label: string, about?: string, value: number, note?: string, unsure?: boolean}[]} rows
 */
export function barTable(rows) {
  const values = rows.map(({ value }) => value);
  const [low, high] = [Math.min(0, ...values), Math.max(0.01, ...values)];
  const share = (/** @type {number} */ amount) => `${(amount / (high - low)) * 100}%`;
  const lines = rows.map(({ label, about, value, note, unsure }) => {
    const style = {
      "--zero": share(-low),
      "--from": share(Math.min(value, 0) - low),
      "--size": share(Math.abs(value)),
    };
    return h(
      "tr",
      { class: unsure && "unsure" },
      h("th", { scope: "row" }, label, about && h("small", { class: "muted" }, " ", about)),
      h("td", {}, h("span", { class: `bar ${value < 0 ? "bad" : "good"}`, style })),
      h("td", {}, pointsTag(value, 1), note && h("small", { class: "muted" }, note)),
    );
  });
  return h("table", { class: "bars" }, h("tbody", {}, lines));
}

/**
 * A line over a band that is filled down or up to zero. `pin` puts an element on the line.
 * @param {number[]} values At least two.
 * @param {{label: string, low: number, high: number, scale: (value: number) => string}} options
 */
export function lineChart(values, { label, low, high, scale }) {
  const x = (/** @type {number} */ index) => (index / (values.length - 1)) * 100;
  const y = (/** @type {number} */ value) => ((high - value) / (high - low)) * 100;
  const points = values.map((value, index) => `${x(index)},${y(value)}`).join(" ");
  /** @param {string} side @param {number} top @param {number} height */
  const band = (side, top, height) =>
    svg(
      "svg",
      { y: top, height, width: 100, viewBox: `0 ${top} 100 ${height}`, preserveAspectRatio: "none" },
      svg("polygon", { class: side, points: `0,${y(0)} ${points} 100,${y(0)}` }),
    );
  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    band("above", 0, y(0)),
    low < 0 && band("below", y(0), 100 - y(0)),
    svg("path", { d: `M0 ${y(0)}H100` }),
    svg("polyline", { points }),
  );
  const ticks = [...new Set([high, 0, low])].map((value) =>
    h("span", { class: "axis", style: { top: `${y(value)}%` } }, scale(value)),
  );
  const element = h("div", { class: "line-chart", role: "img", "aria-label": label }, drawing, ticks);
  return {
    element,
    /** @param {HTMLElement} mark @param {number} index */
    pin(mark, index) {
      mark.style.setProperty("left", `${x(index)}%`);
      mark.style.setProperty("top", `${y(values[index])}%`);
      element.append(mark);
    },
  };
}
