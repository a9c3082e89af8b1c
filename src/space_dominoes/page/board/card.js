// The picture of a card, and its name.
import { svg } from "../ui/dom.js";
import { cardName } from "./deck.js";
import { sectionPicture } from "./section.js";

/** A section's size along the card, and across it. */
export const SECTION = 80;
export const WIDTH = 100;
const FRAME = 5;

/**
 * A card that lies along the x axis, with its middle section at the origin.
 * @param {string} digits All three sections, or just the first one or two.
 * @param {number} [bend] Degrees by which the first section is turned, to follow a corner of the chain.
 */
export function cardFace(digits, bend = 0) {
  const transform = `rotate(${bend})`;
  /** The card's outline, grown by `margin`. @param {number} margin @param {object} paint */
  function shape(margin, paint) {
    const [side, tip] = [WIDTH / 2 + margin, 1.5 * SECTION + FRAME + margin];
    const bar = { y: -side, height: 2 * side, rx: 11 + margin, ...paint };
    if (!bend) return [svg("rect", { ...bar, x: -tip, width: digits.length * SECTION + 2 * (FRAME + margin) })];
    const arm = { ...bar, width: tip + side };
    return [svg("rect", { ...arm, x: -tip, transform }), svg("rect", { ...arm, x: -side })];
  }
  const sections = [...digits].map((dots, index) =>
    sectionPicture(dots, `${index ? "" : transform} translate(${(index - 1) * SECTION})`),
  );
  return svg(
    "g",
    {},
    shape(4, { fill: "#04051a", opacity: 0.55 }),
    shape(0, { class: "frame", fill: "#f1edff" }),
    shape(-FRAME, { fill: "#07081f" }),
    sections,
  );
}

/** A card face down. */
export const cardBack = () =>
  svg(
    "svg",
    { class: "card upright", viewBox: "0 0 100 250", "aria-hidden": true },
    svg("rect", { x: 4, y: 4, width: 92, height: 242, rx: 11, fill: "#4a35a8", stroke: "#f1edff", "stroke-width": 8 }),
    svg("path", { d: "M20 125Q50 125 50 85Q50 125 80 125Q50 125 50 165Q50 125 20 125", fill: "#f1edff" }),
  );

/** "013" as it is read aloud. @param {string} digits */
export const spell = (digits) => [...digits].join(" ");

/** @param {string} digits */
export const reversed = (digits) => [...digits].reverse().join("");

/** The name of the card that a link such as "L-310" lays, or null for any other move. @param {string} move */
export const cardOf = (move) => (/\d/.test(move) ? cardName(move.slice(2)) : null);

/**
 * A card on its own, or its first two sections, lying or upright. Size it with CSS.
 * @param {string} digits @param {{upright?: boolean}} [options]
 */
export function cardPicture(digits, { upright = false } = {}) {
  const length = digits.length * SECTION + 2 * FRAME;
  const viewBox = upright ? `-50 -125 100 ${length}` : `-125 -50 ${length} 100`;
  return svg(
    "svg",
    { class: `card ${upright ? "upright" : "lying"}`, viewBox, role: "img", "aria-label": spell(digits) },
    svg("g", { transform: upright && "rotate(90)" }, cardFace(digits)),
  );
}
