// Fits the chain to the room that it has.
import { SECTION, WIDTH } from "./card.js";
import { extent, layOut, withRoomToGrow } from "./layout.js";

/**
 * @typedef {{width: number, height: number}} Room In pixels.
 * @typedef {{scale: number, x: number, y: number}} Camera Pixels for each unit of a card, and where the starter is.
 */

const REACHES = [12, 11, 10, 9, 8, 7, 6, 5, 4, 3];
const MARGIN = 36;
/** Cards move only when that makes them this much bigger. */
const WORTH_MOVING = 1.1;

/** @param {import("./layout.js").Placement[]} cards @param {Room} room @returns {Camera} */
export function frame(cards, { width, height }) {
  const { x, y, columns, rows } = extent(cards);
  /** @param {number} cells @param {number} least */
  const span = (cells, least) => Math.max(cells, least) * SECTION + WIDTH + MARGIN;
  const scale = Math.min(width / span(columns, 7), height / span(rows, height < 300 ? 2 : 4));
  return { scale, x: width / 2 - x * SECTION * scale, y: height / 2 - y * SECTION * scale };
}

/**
 * The layout with the biggest cards, which is the straightest one if several are as good.
 * @param {string} starter @param {string[]} links @param {Room} room @param {number} [presentReach]
 */
export function bestLayout(starter, links, room, presentReach) {
  const layouts = REACHES.map((reach) => layOut(starter, links, reach));
  const merits = layouts.map(
    (layout) => frame(withRoomToGrow(layout), room).scale * (layout.reach === presentReach ? WORTH_MOVING : 1),
  );
  return layouts[merits.indexOf(Math.max(...merits))];
}

/** A cell's centre in pixels. @param {Camera} camera @param {import("./layout.js").Cell} cell */
export const project = ({ scale, x, y }, [column, row]) => [x + column * SECTION * scale, y + row * SECTION * scale];
