// Where the chain's cards lie, on a grid with a cell for each section. The starter is centred on (0, 0). The right
// end snakes downward and the left end upward, between the columns -reach and +reach, so the two never meet.

/**
 * @typedef {[number, number]} Cell Also a direction.
 *
 * @typedef {object} Placement
 * @property {string} digits
 * @property {Cell} at The cell of the middle section.
 * @property {Cell} toward The direction from there to the last section.
 * @property {Cell} from The direction from the first section to the middle one. It differs from `toward`
 *   only for a double link that turns a corner, which must still cover two sections.
 *
 * @typedef {object} End
 * @property {Cell} at The outer section's cell.
 * @property {Cell} toward
 * @property {string} shows The inner and the outer section.
 * @property {number} row Which way the latest row ran: 1 or -1.
 * @property {number} side Which way this end moves between rows.
 * @property {number} rise Cells since it left that row.
 *
 * @typedef {{cards: Placement[], ends: Record<string, End>, reach: number}} Layout
 */

const ROW_GAP = 2;

/** @param {Cell} cell @param {Cell} direction @returns {Cell} */
export const step = ([x, y], [dx, dy], count = 1) => [x + dx * count, y + dy * count];
/** @param {string} link */
export const isDouble = (link) => link[1] === "=";
/** @param {string} link */
const gain = (link) => (isDouble(link) ? 1 : 2);
/** @param {Cell} a @param {Cell} b */
const same = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @param {End} end @param {string} link @param {number} reach @returns {Cell} */
function wayOn({ at, toward, row, side, rise }, link, reach) {
  if (rise) return rise < ROW_GAP ? toward : [-row, 0];
  return at[0] * row + gain(link) > reach ? [0, side] : toward;
}

/** @param {End} end @param {string} link @param {Cell} toward @returns {Placement} */
function place(end, link, toward) {
  const digits = link.slice(2);
  if (isDouble(link)) return { digits, at: end.at, toward, from: end.toward };
  return { digits, at: step(end.at, toward), toward, from: toward };
}

/** @param {Layout} layout @param {string} link @returns {Layout} */
export function extend({ cards, ends, reach }, link) {
  const end = ends[link[0]];
  const toward = wayOn(end, link, reach);
  const rise = toward[0] ? 0 : end.rise + gain(link);
  const next = {
    ...end,
    at: step(end.at, toward, gain(link)),
    toward,
    shows: link.slice(3),
    row: toward[0] || end.row,
    rise,
  };
  return { cards: [...cards, place(end, link, toward)], ends: { ...ends, [link[0]]: next }, reach };
}

/** @param {string} starter @param {string[]} links @param {number} reach At least 2. */
export function layOut(starter, links, reach) {
  /** @param {number} way @param {string} shows @returns {End} */
  const end = (way, shows) => ({ at: [way, 0], toward: [way, 0], shows, row: way, side: way, rise: 0 });
  /** @type {Layout} */
  const start = {
    cards: [{ digits: starter, at: [0, 0], toward: [1, 0], from: [1, 0] }],
    ends: { L: end(-1, starter[1] + starter[0]), R: end(1, starter.slice(1)) },
    reach,
  };
  return links.reduce(extend, start);
}

/**
 * Where each of one card's links would go. A single link swings aside if a double link wants the same cells.
 * @param {Layout} layout @param {string[]} links
 */
export function placeChoices({ ends, reach }, links) {
  return links.map((link) => {
    const end = ends[link[0]];
    const way = wayOn(end, link, reach);
    const rival = links.find((other) => other[0] === link[0] && isDouble(other));
    if (isDouble(link) || !rival || !same(way, wayOn(end, rival, reach))) return place(end, link, way);
    if (!same(way, end.toward)) return place(end, link, end.toward);
    return place(end, link, end.rise ? [end.row, 0] : [0, end.side]);
  });
}

/** A free spot just beyond an end, inside the room to grow. @param {End} end @param {number} reach */
export const beyond = (end, reach) => step(end.at, wayOn(end, "R=", reach), 1.15);

/** The cells of a card's three sections. @param {Placement} card */
export const cellsOf = ({ at, toward, from }) => [step(at, from, -1), at, step(at, toward)];

/** The chain's cards, and the places that the next one could take. @param {Layout} layout */
export const withRoomToGrow = (layout) => [
  ...layout.cards,
  ...["L-", "L=", "R-", "R="].flatMap((link) => placeChoices(layout, [link])),
];

/** The middle of some cards, and how many columns and rows lie between the furthest. @param {Placement[]} cards */
export function extent(cards) {
  const cells = cards.flatMap(cellsOf);
  const [[x, columns], [y, rows]] = [0, 1].map((axis) => {
    const values = cells.map((cell) => cell[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return [(low + high) / 2, high - low];
  });
  return { x, y, columns, rows };
}
