// The picture of one section: a sun, two blue planets or three red ones in a window on space, or else plain dots.
// Each is drawn once, as a pattern: a table shows about a hundred, and so many shapes would make every tap slow.
import { svg } from "../ui/dom.js";

const BOX = { x: -39, y: -44.5, width: 78, height: 89 };
const WINDOW = `<rect x="-39" y="-44.5" width="78" height="89" rx="6"`;

/** By number of dots: the sky behind them, their light and colour, their radius, that of a plain dot, and their places. */
const SKIES = [
  { sky: "#34327c", light: "", colour: "", radius: 0, plain: 0, places: [] },
  { sky: "#85591c", light: "#fffbe0", colour: "#ffc825", radius: 21, plain: 27, places: [0] },
  { sky: "#1a55ab", light: "#dcf4ff", colour: "#3fb0ff", radius: 16.5, plain: 20.5, places: [-0.72, 0.72] },
  { sky: "#7d2150", light: "#ffd2c2", colour: "#ff5450", radius: 13, plain: 15.5, places: [-1.04, 0, 1.04] },
];

/** What each dot wears. An empty section has the first. */
const TRIMMINGS = [
  `<circle r="17" stroke="#6d6fc4" stroke-width="1.5" stroke-dasharray="4 4.9"/>`,
  `<circle r="27" stroke="#ffc825" stroke-width="5" stroke-dasharray="2 8.6"/>`,
  `<path d="M-16 3q-13 10 2 7t30-12q11-8-1-6" stroke="#dcf4ff" stroke-width="2"/>`,
  `<path d="M5 3h0M-3 7h0" stroke="#b3262f" stroke-width="4" stroke-linecap="round"/>`,
];

/** @type {(id: string, inner: string, outer: string, shape: string) => string} */
const glow = (id, inner, outer, shape) =>
  `<radialGradient id="${id}" ${shape}><stop stop-color="${inner}"/><stop offset="1" stop-color="${outer}"/></radialGradient>`;

/** @param {number} dots */
function inSpace(dots) {
  const { sky, light, colour, radius, places } = SKIES[dots];
  const planet = `<circle r="${radius}" fill="url(#planet-${dots})"/>${TRIMMINGS[dots]}`;
  const corners = [1, -1].flatMap((side) =>
    places.map((_, nth) => `<circle cx="${side * (31 - nth * 7)}" cy="${side * -37}" r="2.6" fill="${colour}"/>`),
  );
  return [
    glow(`sky-${dots}`, sky, "#191848", `r=".75"`),
    dots ? glow(`planet-${dots}`, light, colour, `cx=".35" cy=".3" r=".5"`) : "",
    `${WINDOW} fill="url(#sky-${dots})"/>`,
    dots ? "" : TRIMMINGS[0],
    ...places.map((place) => `<g transform="translate(${place * 15} ${place * 25})">${planet}</g>`),
    ...corners,
  ];
}

/** @param {number} dots */
function plainly(dots) {
  const { colour, plain, places } = SKIES[dots];
  return [
    `${WINDOW} fill="#0e1030" stroke="#8f93cc" stroke-width="2"/>`,
    ...places.map((place) => `<circle cx="${place * 19}" cy="${place * 26}" r="${plain}" fill="${colour}"/>`),
  ];
}

const patterns = svg("defs");
document.body.append(svg("svg", { class: "sr-only", "aria-hidden": true }, patterns));

/** All of this markup is ours, with nobody's text in it. */
function drawPatterns() {
  const draw = document.documentElement.dataset.cards === "plain" ? plainly : inSpace;
  const box = `width="1" height="1" viewBox="${Object.values(BOX).join(" ")}" fill="none"`;
  patterns.innerHTML = SKIES.map(
    (_, dots) => `<pattern id="section-${dots}" ${box}>${draw(dots).join("")}</pattern>`,
  ).join("");
}

drawPatterns();
new MutationObserver(drawPatterns).observe(document.documentElement, { attributeFilter: ["data-cards"] });

/**
 * Centred on the origin, unless a transform moves it.
 * @param {string} dots
 * @param {string} [transform]
 */
export const sectionPicture = (dots, transform) => svg("rect", { ...BOX, fill: `url(#section-${dots})`, transform });
