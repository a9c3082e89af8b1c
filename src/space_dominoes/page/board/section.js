// The picture of one section: a sun, two blue planets or three red ones in a window on space, or else plain dots.
// Each is drawn once, as a pattern: a table shows about a hundred, and so many shapes would make every tap slow.
import { svg } from "../ui/dom.js";

const BOX = { x: -39, y: -44.5, width: 78, height: 89 };
const WINDOW = { ...BOX, rx: 6 };

/** By number of dots: the sky behind them, their light and colour, their radius, that of a plain dot, and their places. */
const SKIES = [
  { sky: "#34327c", light: "", colour: "", radius: 0, plain: 0, places: [] },
  { sky: "#85591c", light: "#fffbe0", colour: "#ffc825", radius: 21, plain: 27, places: [0] },
  { sky: "#1a55ab", light: "#dcf4ff", colour: "#3fb0ff", radius: 16.5, plain: 20.5, places: [-0.72, 0.72] },
  { sky: "#7d2150", light: "#ffd2c2", colour: "#ff5450", radius: 13, plain: 15.5, places: [-1.04, 0, 1.04] },
];

/** What each dot wears. An empty section has the first. */
const TRIMMINGS = [
  () => svg("circle", { r: 17, stroke: "#6d6fc4", "stroke-width": 1.5, "stroke-dasharray": "4 4.9" }),
  () => svg("circle", { r: 27, stroke: "#ffc825", "stroke-width": 5, "stroke-dasharray": "2 8.6" }),
  () => svg("path", { d: "M-16 3q-13 10 2 7t30-12q11-8-1-6", stroke: "#dcf4ff", "stroke-width": 2 }),
  () => svg("path", { d: "M5 3h0M-3 7h0", stroke: "#b3262f", "stroke-width": 4, "stroke-linecap": "round" }),
];

/** @type {(colours: string[], shape: Record<string, string | number>) => SVGElement} */
const glow = (colours, shape) =>
  svg("radialGradient", shape, ...colours.map((colour, offset) => svg("stop", { offset, "stop-color": colour })));
/** @type {(cx: number, cy: number, r: number, fill: string) => SVGElement} */
const dot = (cx, cy, r, fill) => svg("circle", { cx, cy, r, fill });

/** @param {number} dots */
function inSpace(dots) {
  const { sky, light, colour, radius, places } = SKIES[dots];
  const planet = () => [dot(0, 0, radius, `url(#planet-${dots})`), TRIMMINGS[dots]()];
  return [
    glow([sky, "#191848"], { id: `sky-${dots}`, r: 0.75 }),
    svg("rect", { ...WINDOW, fill: `url(#sky-${dots})` }),
    dots ? glow([light, colour], { id: `planet-${dots}`, cx: 0.35, cy: 0.3, r: 0.5 }) : TRIMMINGS[0](),
    ...places.map((place) => svg("g", { transform: `translate(${place * 15} ${place * 25})` }, ...planet())),
    ...[1, -1].flatMap((side) => places.map((_, nth) => dot(side * (31 - nth * 7), side * -37, 2.6, colour))),
  ];
}

/** @param {number} dots */
function plainly(dots) {
  const { colour, plain, places } = SKIES[dots];
  return [
    svg("rect", { ...WINDOW, fill: "#0e1030", stroke: "#8f93cc", "stroke-width": 2 }),
    ...places.map((place) => dot(place * 19, place * 26, plain, colour)),
  ];
}

const patterns = svg("defs");
document.body.append(svg("svg", { class: "sr-only", "aria-hidden": true }, patterns));

function drawPatterns() {
  const draw = document.documentElement.dataset.cards === "plain" ? plainly : inSpace;
  const box = { width: 1, height: 1, viewBox: Object.values(BOX).join(" "), fill: "none" };
  patterns.replaceChildren(...SKIES.map((_, dots) => svg("pattern", { id: `section-${dots}`, ...box }, ...draw(dots))));
}

drawPatterns();
new MutationObserver(drawPatterns).observe(document.documentElement, { attributeFilter: ["data-cards"] });

/**
 * Centred on the origin, unless a transform moves it.
 * @param {string} dots
 * @param {string} [transform]
 */
export const sectionPicture = (dots, transform) => svg("rect", { ...BOX, fill: `url(#section-${dots})`, transform });
