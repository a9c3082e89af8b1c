// The other rounds of the match under review, and the page that it was opened from. A link does not carry them.
import { store } from "./store.js";

/** @typedef {{codes: string[], back: string}} Siblings */

const saved = store("reviewed", /** @type {Siblings} */ ({ codes: [], back: "" }));

/** @param {Siblings} siblings */
export const keepSiblings = (siblings) => saved.update(() => siblings);

/** @param {string} code */
export function siblingsOf(code) {
  const siblings = saved.read();
  return siblings.codes.includes(code) ? siblings : null;
}

/** @param {string[]} codes The rounds of a match that is being removed. */
export const forgetSiblings = (codes) => codes.some(siblingsOf) && keepSiblings({ codes: [], back: "" });
