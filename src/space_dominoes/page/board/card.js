// The picture of a card: one sun, two blue planets or three red ones in each of three windows on space.
import { svg } from "../ui/dom.js";
import { cardName } from "./deck.js";

/** A section's size along the card, and across it. */
export const SECTION = 80;
export const WIDTH = 100;
const FRAME = 5;
const WINDOW = { x: -39, y: -44.5, width: 78, height: 89, rx: 6 };

/** By number of dots: the sky behind them, their light, their colour, their radius and their places. */
const SKIES = [
  { sky: "#34327c", light: "", colour: "", radius: 0, places: [] },
  { sky: "#85591c", light: "#fffbe0", colour: "#ffc825", radius: 21, places: [0] },
  { sky: "#1a55ab", light: "#dcf4ff", colour: "#3fb0ff", radius: 16.5, places: [-0.72, 0.72] },
  { sky: "#7d2150", light: "#ffd2c2", colour: "#ff5450", radius: 13, places: [-1.04, 0, 1.04] },
];

/** The plain cards' dots are as large as a section allows. */
const PLAIN_RADII = [0, 27, 20.5, 15.5];

/** @param {string} id @param {string} inner @param {string} outer @param {object} shape */
const glow = (id, inner, outer, shape) =>
  svg(
    "radialGradient",
    { id, ...shape },
    svg("stop", { "stop-color": inner }),
    svg("stop", { offset: 1, "stop-color": outer }),
  );

/** @param {number} dots */
function drawSection(dots) {
  const { sky, light, colour, radius, places } = SKIES[dots];
  const planets = places.map((place) =>
    svg(
      "g",
      { transform: `translate(${place * 15} ${place * 25})` },
      svg("circle", { r: radius, fill: `url(#planet-${dots})` }),
      dots === 1 &&
        svg("circle", { r: 27, fill: "none", stroke: colour, "stroke-width": 5, "stroke-dasharray": "2 8.6" }),
      dots === 2 &&
        svg("path", { d: "M-16 3q-13 10 2 7t30-12q11-8-1-6", fill: "none", stroke: light, "stroke-width": 2 }),
      dots === 3 &&
        svg("path", { d: "M5 3h0M-3 7h0", stroke: "#b3262f", "stroke-width": 4, "stroke-linecap": "round" }),
    ),
  );
  const corners = [1, -1].flatMap((side) =>
    places.map((_, index) => svg("circle", { cx: side * (31 - index * 7), cy: side * -37, r: 2.6, fill: colour })),
  );
  return [
    glow(`sky-${dots}`, sky, "#191848", { r: 0.75 }),
    dots > 0 && glow(`planet-${dots}`, light, colour, { cx: 0.35, cy: 0.3, r: 0.5 }),
    svg(
      "g",
      { id: `section-${dots}` },
      svg(
        "g",
        { style: { display: "var(--art, inline)" } },
        svg("rect", { ...WINDOW, fill: `url(#sky-${dots})` }),
        dots === 0 &&
          svg("circle", { r: 17, fill: "none", stroke: "#6d6fc4", "stroke-width": 1.5, "stroke-dasharray": "4 4.9" }),
        planets,
        corners,
      ),
      svg(
        "g",
        { style: { display: "var(--plain, none)" } },
        svg("rect", { ...WINDOW, fill: "#0e1030", stroke: "#8f93cc", "stroke-width": 2 }),
        places.map((place) => svg("circle", { cx: place * 19, cy: place * 26, r: PLAIN_RADII[dots], fill: colour })),
      ),
    ),
  ];
}

// Every card on the page points at these four drawings.
document.body.append(
  svg("svg", { class: "sr-only", "aria-hidden": true }, svg("defs", {}, [0, 1, 2, 3].map(drawSection))),
);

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
    svg("use", { href: `#section-${dots}`, x: (index - 1) * SECTION, transform: index === 0 && transform }),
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
