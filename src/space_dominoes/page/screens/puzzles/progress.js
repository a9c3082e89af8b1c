// Which puzzles this device has solved.
import { shownSolutions } from "../../device/entries.js";
import { puzzles as saved } from "../../device/progress.js";
import { dayName, streakOf } from "../../ui/days.js";

export const puzzleProgress = saved.read;

/**
 * A puzzle earns no tick on a day on which its solution was shown.
 * @param {string} id
 */
export function wasShown(id) {
  const { day, puzzles } = shownSolutions.read();
  return day === dayName() && puzzles.includes(id);
}

/** @param {string} id */
export function noteShown(id) {
  const today = dayName();
  shownSolutions.update(({ day, puzzles }) => ({
    day: today,
    puzzles: [...new Set(day === today ? puzzles : []).add(id)],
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
