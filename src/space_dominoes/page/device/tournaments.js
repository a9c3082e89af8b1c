// The tournaments that this device organises, plays in or has looked at.
import { store } from "./store.js";

/**
 * @typedef {object} SavedTournament
 * @property {string} id
 * @property {string} title
 * @property {number} updated
 * @property {string} [organiser] The organiser's token.
 * @property {string} [token] An entrant's.
 * @property {boolean} [removed] The organiser has taken this device's entrant out.
 * @property {boolean} [over]
 * @property {string} [visited] The latest table to which this device has been taken.
 * @property {number} [checked] How many of its deals this browser has checked, in order.
 */

const MOST_KEPT = 100;
const LIVELY_MS = 12 * 3600_000;
const saved = store("tournaments", /** @type {SavedTournament[]} */ ([]));

export const watchTournaments = saved.watch;

/** @param {string} id @returns {Partial<SavedTournament>} */
export const savedTournament = (id) => saved.read().find((each) => each.id === id) ?? {};

/** Those in which this device has a part, newest first. */
export const ownTournaments = () => saved.read().filter(({ organiser, token }) => organiser || token);

/** Those that are being played about now. */
export const livelyTournaments = () =>
  ownTournaments().filter(({ over, updated }) => !over && Date.now() - updated < LIVELY_MS);

/** @param {string} id @param {Partial<SavedTournament>} changes */
export const saveTournament = (id, changes) =>
  saved.update((all) =>
    all.some((each) => each.id === id)
      ? all.map((each) => (each.id === id ? { ...each, ...changes } : each))
      : [{ id, title: "", updated: Date.now(), ...changes }, ...all].slice(0, MOST_KEPT),
  );
