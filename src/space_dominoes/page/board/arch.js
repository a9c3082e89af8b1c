// The whole chain in miniature, on an arch from one end to the other. It shrinks as it grows.
import { h, patch, set, svg } from "../ui/dom.js";
import { SECTION, WIDTH } from "./card.js";
import { isDouble } from "./draft.js";
import { sectionPicture } from "./section.js";

/**
 * @typedef {object} Link
 * @property {string} move
 * @property {string} mark The class that colours what it added, if that is news.
 *
 * @typedef {{left: number, right: number, top: number, foot: number, radius: number}} Arch In pixels.
 */

const THINNEST = 14;
const AFTER_THE_TAP_MS = 200;

/**
 * From left to right.
 * @param {string} starter
 * @param {Link[]} links
 */
function sectionsOf(starter, links) {
  const sections = [...starter].map((dots) => ({ dots, mark: "" }));
  for (const { move, mark } of links) {
    for (const dots of move.slice(isDouble(move) ? 4 : 3)) {
      if (move[0] === "L") sections.unshift({ dots, mark });
      else sections.push({ dots, mark });
    }
  }
  return sections;
}

/**
 * The point this far from the top of the arch, rightward, and its slope in degrees.
 * @param {Arch} arch
 * @param {number} along
 */
function pointAt({ left, right, top, radius }, along) {
  const flat = (right - left) / 2 - radius;
  const far = Math.abs(along);
  const turn = Math.min(Math.max(far - flat, 0) / radius, Math.PI / 2);
  const x = Math.min(far, flat) + radius * Math.sin(turn);
  const y = radius * (1 - Math.cos(turn)) + Math.max(far - flat - (radius * Math.PI) / 2, 0);
  const way = Math.sign(along);
  return [(left + right) / 2 + way * x, top + y, (way * turn * 180) / Math.PI];
}

/** @param {{onclick: () => void}} gestures */
export function createArch({ onclick }) {
  const [left, right] = ["L", "R"].map((side) => svg("path", { class: `track at-${side}` }));
  const laid = svg("g", { class: "laid" });
  const drawing = svg("svg", { "aria-hidden": true }, left, right, laid);
  const button = h("button", { class: "whole-chain", onclick });
  /** @type {Arch} */
  let arch = { left: 0, right: 0, top: 0, foot: 0, radius: 1 };
  let thickness = THINNEST;
  let timer = 0;
  /** @type {ReturnType<typeof sectionsOf>} */
  let sections = [];

  function draw() {
    const { foot, top, radius } = arch;
    const flat = arch.right - arch.left - 2 * radius;
    const bends = radius > thickness;
    const room = bends ? flat + Math.PI * radius + 2 * (foot - top - radius) - thickness : flat;
    const step = Math.max(Math.min((thickness * SECTION) / WIDTH, room / sections.length), 0);
    // On a straight line, a long chain keeps some height, so that its colours still show.
    const across = bends ? step / SECTION : Math.min(2 * step, thickness) / WIDTH;
    const drawn = sections.map(({ dots, mark }, nth) => {
      const [x, y, slope] = pointAt(arch, (nth - (sections.length - 1) / 2) * step);
      const transform = `translate(${x} ${y}) rotate(${slope}) scale(${step / SECTION} ${across})`;
      const frame = svg("rect", { x: -SECTION / 2, y: -WIDTH / 2 - 4, width: SECTION + 1, height: WIDTH + 8 });
      return svg("g", { class: mark, transform }, frame, sectionPicture(dots));
    });
    patch(laid, drawn);
  }

  return {
    elements: [drawing, button],
    /**
     * Stands it on the two ends, and says how far down its top reaches.
     * @param {number} width Of the room that it has.
     * @param {HTMLElement} end The left one.
     */
    fit(width, { offsetLeft, offsetTop: foot, offsetWidth: card }) {
      thickness = Math.min(Math.max(foot - 5, THINNEST), 0.8 * card);
      const [x, top] = [offsetLeft + card / 2, thickness / 2 + 2];
      const radius = Math.max(Math.min(foot - top, 2 * card, width / 2 - x), 1);
      arch = { left: x, right: width - x, top, foot, radius };
      const rise = `V${top + radius}a${radius} ${radius} 0 0`;
      set(left, { d: `M${x} ${foot}${rise} 1 ${radius} ${-radius}H${width / 2}` });
      set(right, { d: `M${width - x} ${foot}${rise} 0 ${-radius} ${-radius}H${width / 2}` });
      draw();
      return thickness + 4;
    },
    /**
     * @param {string} starter
     * @param {Link[]} links
     * @param {string} label
     */
    show(starter, links, label) {
      const next = sectionsOf(starter, links);
      set(button, { "aria-label": label, title: label });
      if (JSON.stringify(next) === JSON.stringify(sections)) return;
      sections = next;
      // It is the slowest part to draw, so it lets the ends and the hand answer a tap first.
      clearTimeout(timer);
      timer = window.setTimeout(draw, AFTER_THE_TAP_MS);
    },
  };
}
