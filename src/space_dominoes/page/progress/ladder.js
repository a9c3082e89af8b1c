// This device's matches against the ladder. They are kept apart from My games, so that tidying that loses no progress.
import { options } from "../core/options.js";
import { store } from "../core/store.js";

/**
 * @typedef {object} Duel A whole match to the usual target, between one person and one of the ladder's opponents.
 * @property {string} id The table's id and the match's number.
 * @property {number} date When it ended, in milliseconds.
 * @property {string} level
 * @property {boolean} won
 * @property {boolean} rated It had the usual rules, and no hint or take-back.
 */

const saved = store("ladder", /** @type {Duel[]} */ ([]));

/** Oldest first. */
export const duels = saved.read;
export const watchDuels = saved.watch;

/** A match that is known already stays as it is. False if the browser has no room. @param {Duel[]} more */
export const addDuels = (more) =>
  saved.update((kept) =>
    [...new Map([...more, ...kept].map((duel) => [duel.id, duel])).values()].sort((a, b) => a.date - b.date),
  );

/** Weakest first. */
export const rungs = () => Object.keys(options.ladder);

/** How many rungs are climbed: up to the strongest opponent that has been beaten. */
export const climbed = () =>
  duels().reduce((most, { level, won }) => Math.max(most, won ? rungs().indexOf(level) + 1 : 0), 0);

export const nextOpponent = () => rungs()[Math.min(climbed(), rungs().length - 1)];

/** The opponent nearest to a rung who is not at the table yet. @param {(string | null)[]} seated */
export function anotherOpponent(seated, near = nextOpponent()) {
  const distance = (/** @type {string} */ level) => Math.abs(rungs().indexOf(level) - rungs().indexOf(near));
  return rungs()
    .filter((level) => !seated.includes(level))
    .sort((a, b) => distance(a) - distance(b))[0];
}
