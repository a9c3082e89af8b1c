// Which puzzles this device has solved.
import { streakOf } from "../core/days.js";
import { store } from "../core/store.js";

/**
 * @typedef {{solved: string[], days: string[]}} Progress `days` are those whose daily puzzle was solved on the day.
 */

const saved = store("puzzles", /** @type {Progress} */ ({ solved: [], days: [] }));

export const puzzleProgress = () => saved.read();

/** False if the browser has no room. @param {Progress} more */
export function addProgress({ solved, days }) {
  return saved.update((old) => ({
    solved: [...new Set([...old.solved, ...solved])],
    days: [...new Set([...old.days, ...days])],
  }));
}

export const streak = () => streakOf(puzzleProgress().days);

/**
 * The first unsolved puzzle after `from`, going round to the start.
 * @template {{id: string}} P @param {P[]} puzzles @param {P} [from]
 */
export function nextUnsolved(puzzles, from) {
  const solved = new Set([...puzzleProgress().solved, from?.id]);
  return [...puzzles.slice(from ? puzzles.indexOf(from) : 0), ...puzzles].find(({ id }) => !solved.has(id));
}
