// The chain as it would lie on a real table, with its corners. The starter is centred on the cell (0, 0) of a grid
// of sections. The right end snakes downward and the left end upward, so the two never meet.
import { svg } from "../ui/dom.js";
import { say } from "../ui/words.js";
import { cardFace, SECTION } from "./card.js";
import { endsOf, isDouble, sideOf } from "./draft.js";
import { sayEnds } from "./speech.js";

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
 * @property {number} row Which way the latest row ran: 1 or -1.
 * @property {number} side Which way this end moves between rows.
 * @property {number} rise Cells since it left that row.
 */

const ROW_GAP = 2;

/** @type {(cell: Cell, direction: Cell, count?: number) => Cell} */
const step = ([x, y], [dx, dy], count = 1) => [x + dx * count, y + dy * count];

/** @param {Cell} direction */
const degrees = ([dx, dy]) => (Math.atan2(dy, dx) * 180) / Math.PI;

/** @type {(cell: Cell, angle: number) => string} */
const lyingAt = ([x, y], angle) => `translate(${x * SECTION} ${y * SECTION}) rotate(${angle})`;

/**
 * The cells of a card's three sections.
 * @param {Placement} card
 */
export const cellsOf = ({ at, toward, from }) => [step(at, from, -1), at, step(at, toward)];

/**
 * @param {string} starter
 * @param {string[]} links
 * @param {number} reach The furthest column on either side; at least 2.
 */
export function layOut(starter, links, reach) {
  /** @type {(way: number) => End} */
  const first = (way) => ({ at: [way, 0], toward: [way, 0], row: way, side: way, rise: 0 });
  const ends = { L: first(-1), R: first(1) };
  /** @type {Placement[]} */
  const cards = [{ digits: starter, at: [0, 0], toward: [1, 0], from: [1, 0] }];
  for (const link of links) {
    const { at, toward: from, row, side, rise } = ends[sideOf(link)];
    const [digits, gain] = [link.slice(2), isDouble(link) ? 1 : 2];
    let toward = from;
    if (rise >= ROW_GAP) toward = [-row, 0];
    else if (!rise && at[0] * row + gain > reach) toward = [0, side];
    cards.push(isDouble(link) ? { digits, at, toward, from } : { digits, at: step(at, toward), toward, from: toward });
    const next = { at: step(at, toward, gain), toward, row: toward[0] || row, side };
    ends[sideOf(link)] = { ...next, rise: toward[0] ? 0 : rise + gain };
  }
  return { cards, ends };
}

/**
 * @param {string} starter
 * @param {string[]} links
 * @param {number} [reach]
 */
export function chainPicture(starter, links, reach = 4) {
  const { cards, ends } = layOut(starter, links, reach);
  const rows = cards.flatMap(cellsOf).map(([, y]) => y);
  const [top, bottom] = [Math.min(...rows) - 1, Math.max(...rows) + 1];
  const viewBox = [-reach - 1, top, 2 * reach + 2, bottom - top].map((cells) => cells * SECTION).join(" ");
  const label = `${say("board.chain", { count: cards.length })} ${sayEnds(endsOf(starter, links))}`;
  return svg(
    "svg",
    { class: "chain-picture", viewBox, role: "img", "aria-label": label },
    cards.map(({ digits, at, toward, from }, nth) => {
      // A slight tilt lets a covered card's edge show.
      const tilt = nth && ((nth * 7) % 5) - 2;
      return svg(
        "g",
        { transform: lyingAt(at, degrees(toward) + tilt) },
        cardFace(digits, degrees(from) - degrees(toward)),
      );
    }),
    Object.entries(ends).map(([side, { at, toward }]) =>
      svg("path", {
        class: `track at-${side}`,
        d: "M-116-59H38q16 0 16 16v86q0 16-16 16H-116",
        transform: lyingAt(at, degrees(toward)),
      }),
    ),
  );
}
