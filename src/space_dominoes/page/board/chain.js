// The chain on the table, with its two ends marked and any ghost cards.
import { paced } from "../device/settings.js";
import { fill, h, patch, prefersStillness, set, svg } from "../ui/dom.js";
import { say } from "../ui/words.js";
import { bestLayout, frame, project } from "./camera.js";
import { SECTION, cardFace, cardOf, spell } from "./card.js";
import { beyond, cellsOf, extend, isDouble, placeChoices, step, withRoomToGrow } from "./layout.js";
import { sayLink } from "./speech.js";

/**
 * @typedef {import("./layout.js").Placement} Placement
 * @typedef {import("./layout.js").Cell} Cell
 *
 * @typedef {object} Picture
 * @property {string} starter
 * @property {string[]} moves Moves that are not links are ignored.
 * @property {string[]} [ghosts] Links to come, one after another.
 * @property {string[]} [choices] The links of one card, to choose between.
 * @property {boolean} [playable] Whether the first ghost can be pressed.
 * @property {(Mark | null)[]} [marks] For each card after the starter.
 *
 * @typedef {{seat: number, tag: string}} Mark Who laid a card.
 */

/** @type {Cell[]} */
const SIDES = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
];

/** @param {Cell} direction */
const degrees = ([dx, dy]) => (Math.atan2(dy, dx) * 180) / Math.PI;
/** A matrix, so that a card that moves turns the short way round. @param {Cell} cell @param {number} angle */
const lyingAt = ([x, y], angle) => `${new DOMMatrix().translate(x * SECTION, y * SECTION).rotate(angle)}`;

/** @param {SVGGElement} group @param {Placement} card */
function drawCard(group, { digits, at, toward, from }, tilt = 0) {
  group.style.transform = lyingAt(at, degrees(toward) + tilt);
  return patch(group, [cardFace(digits, degrees(from) - degrees(toward))]);
}

/** Beside the card's last section, on a side where it hides no dots. @param {Placement} card @param {Mark} mark @param {Placement[]} cards */
function drawMark({ at, toward }, { seat, tag }, cards) {
  const [last, taken] = [step(at, toward), cards.flatMap(cellsOf).map(String)];
  const edge = step(last, SIDES.find((side) => !taken.includes(`${step(last, side)}`)) ?? SIDES[0], 0.72);
  const disc = [svg("circle", { r: 23 }), svg("text", {}, tag)];
  return svg("g", { class: `laid-by seat-${seat}`, style: { transform: lyingAt(edge, 0) } }, disc);
}

/** @param {string} side @param {import("./layout.js").End} end @param {number | false} reach False if a ghost lies there. */
function drawEnd(side, end, reach) {
  const bracket = { transform: lyingAt(end.at, degrees(end.toward)) };
  return svg(
    "g",
    { class: `end end-${side}` },
    svg("path", { d: "M-116-59H38q16 0 16 16v86q0 16-16 16H-116", style: bracket }),
    reach && svg("text", { style: { transform: lyingAt(beyond(end, reach), 0) } }, say(`board.letter.${side}`)),
  );
}

/** @param {{onChoose?: (link: string) => void}} [options] */
export function createChain({ onChoose } = {}) {
  const [brackets, laid, planned] = [svg("g"), svg("g", { class: "laid" }), svg("g")];
  // Ghosts slide under the chain, so that the sections which they match stay in sight.
  const world = svg("g", { class: "world" }, planned, laid, brackets);
  const drawing = svg("svg", { role: "img" }, world);
  const labels = h("div", { class: "labels" });
  const element = h("div", { class: "chain" }, drawing, labels);
  /** @type {Picture | undefined} */
  let picture;
  /** @type {import("./layout.js").Layout | undefined} */
  let layout;
  let camera = { scale: 1, x: 0, y: 0 };
  let room = { width: 0, height: 0 };

  function draw() {
    if (!picture) return;
    const { starter, moves, choices = [], marks = [] } = picture;
    const ghosts = choices.length ? choices : (picture.ghosts ?? []).filter(cardOf);
    room = { width: element.clientWidth || 1, height: element.clientHeight || 1 };
    layout = bestLayout(starter, moves.filter(cardOf), room, layout?.reach);
    const { cards, ends, reach } = layout;
    const places = choices.length
      ? placeChoices(layout, choices)
      : ghosts.reduce(extend, layout).cards.slice(cards.length);
    aim(withRoomToGrow(layout), places);
    drawLaid(cards, moves.filter(cardOf), marks);
    fill(
      brackets,
      Object.entries(ends).map(([side, end]) => drawEnd(side, end, !ghosts.some((link) => link[0] === side) && reach)),
      marks.map((mark, index) => mark && drawMark(cards[index + 1], mark, cards)),
    );
    fill(
      planned,
      places.map((place, index) => drawGhost(place, ghosts[index], choices.length > 0 || isNext(index))),
    );
    drawLabels(places, ghosts, choices.length > 0);
    set(drawing, { "aria-label": `${say("board.chain", { count: cards.length })} ${sayEnds()}` });
  }

  /**
   * The camera holds still for ghosts that it can already see.
   * @param {Placement[]} cards @param {Placement[]} ghosts
   */
  function aim(cards, ghosts) {
    camera = frame(cards, room);
    const edge = (camera.scale * SECTION) / 2;
    const points = ghosts.flatMap(cellsOf).map((cell) => project(camera, cell));
    if (points.some(([x, y]) => Math.min(x, y, room.width - x, room.height - y) < edge)) {
      camera = frame([...cards, ...ghosts], room);
    }
    world.style.transform = `translate(${camera.x}px, ${camera.y}px) scale(${camera.scale})`;
  }

  /** @param {number} index A ghost's. */
  const isNext = (index) => index === 0 && Boolean(picture?.playable && cardOf(picture.ghosts?.[0] ?? ""));

  /** @param {Placement[]} cards @param {string[]} links @param {(Mark | null)[]} marks */
  function drawLaid(cards, links, marks) {
    const outermost = ["L", "R"].map((side) => links.map((link) => link[0]).lastIndexOf(side) + 1);
    while (laid.children.length > cards.length) laid.lastChild?.remove();
    for (const [index, card] of cards.entries()) {
      const group = /** @type {SVGGElement} */ (laid.children[index] ?? laid.appendChild(svg("g")));
      const mark = marks[index - 1];
      set(group, { class: `${outermost.includes(index) ? "" : "inner"} ${mark ? `recent seat-${mark.seat}` : ""}` });
      // A slight tilt lets a covered card's edge show.
      drawCard(group, card, index && ((index * 7) % 5) - 2);
    }
  }

  /** @param {Placement} place @param {string} link @param {boolean} choosable */
  function drawGhost(place, link, choosable) {
    const group = svg("g", { class: `ghost ${isDouble(link) ? "double" : "single"}` });
    return drawCard(choosable ? set(group, { "data-ghost": link, onclick: () => onChoose?.(link) }) : group, place);
  }

  /** @param {Placement[]} places @param {string[]} links @param {boolean} choosable */
  function drawLabels(places, links, choosable) {
    const focused = [...labels.children].findIndex((label) => label === document.activeElement);
    const drawn = places.map(({ at, toward }, index) => {
      const [link, [x, y]] = [links[index], project(camera, step(at, toward))];
      const style = { "--x": `${x}px`, "--y": `${y}px`, "--size": `${camera.scale * 100}px` };
      const pressing = { style, "aria-label": sayLink(link), onclick: () => onChoose?.(link) };
      if (!choosable && isNext(index)) return h("button", { class: "order", ...pressing }, 1);
      if (!choosable) return h("span", { class: "order", style, "aria-hidden": true }, index + 1);
      const kind = isDouble(link) ? "double" : "single";
      // A single link swings down at the right end, so a double's label gives way to it there.
      const above = toward[1] < 0 || (toward[1] === 0 && link.startsWith("R="));
      return h(
        "button",
        { class: `place ${kind} ${above ? "above" : ""}`, "data-move": link, ...pressing },
        h("span", { "data-planned": link === picture?.ghosts?.[0] }, say(`board.${kind}`)),
      );
    });
    fill(labels, drawn);
    drawn[focused]?.focus();
  }

  /** @param {DOMRect} source */
  function flyIn(source) {
    const [card, box] = [/** @type {SVGGElement} */ (laid.lastChild), element.getBoundingClientRect()];
    const x = (source.x + source.width / 2 - box.x - camera.x) / camera.scale;
    const y = (source.y + source.height / 2 - box.y - camera.y) / camera.scale;
    const start = { transform: `translate(${x}px, ${y}px) rotate(90deg)`, opacity: 0.4, offset: 0 };
    card.animate([start], { duration: paced(420), easing: "cubic-bezier(.2,.8,.3,1)" });
  }

  const sayEnds = () =>
    say("board.ends", { left: spell(layout?.ends.L.shows ?? ""), right: spell(layout?.ends.R.shows ?? "") });

  const resizing = new ResizeObserver(() => {
    if (element.clientWidth === room.width && element.clientHeight === room.height) return;
    // A picture drawn before the chain had a size is replaced at once, not moved into place.
    const unsized = room.width <= 1;
    if (unsized) layout = undefined;
    draw();
    if (unsized) for (const animation of drawing.getAnimations({ subtree: true })) animation.cancel();
  });
  resizing.observe(element);

  return {
    element,
    sayEnds,
    destroy: () => resizing.disconnect(),
    /** @param {Picture} next @param {DOMRect} [source] Where on the screen one new card comes from. */
    show(next, source) {
      const before = laid.children.length;
      picture = next;
      draw();
      if (source && laid.children.length === before + 1 && !prefersStillness()) flyIn(source);
    },
    /** The buttons of the choices shown. */
    places: () => [...labels.querySelectorAll("button")].filter((button) => button.matches(".place")),
    /**
     * Lights the choice nearest to a dragged card, and returns its link. Off the chain there is none.
     * @param {number} x @param {number} y
     */
    hover(x, y) {
      const box = element.getBoundingClientRect();
      const distances = this.places().map((place) => {
        const { left, top, width, height } = place.getBoundingClientRect();
        return Math.hypot(left + width / 2 - x, top + height / 2 - y);
      });
      const over = x > box.left && x < box.right && y > box.top && y < box.bottom;
      const link = over ? picture?.choices?.[distances.indexOf(Math.min(...distances))] : undefined;
      for (const ghost of planned.children) ghost.classList.toggle("near", ghost.getAttribute("data-ghost") === link);
      return link;
    },
  };
}
