// Where this device stands on the ladder.
import { ladder } from "../device/progress.js";
import { options } from "../ui/options.js";

/** Weakest first. */
export const rungs = () => Object.keys(options.ladder);

/** How many rungs are climbed: up to the strongest opponent that has been beaten. */
export const climbed = () =>
  rungs().findLastIndex((rung) => ladder.read().some(({ level, won }) => won && level === rung)) + 1;

export const nextOpponent = () => rungs()[Math.min(climbed(), rungs().length - 1)];

/** The opponent nearest to a rung who is not at the table yet. @param {(string | null)[]} seated */
export function anotherOpponent(seated, near = nextOpponent()) {
  const distance = (/** @type {string} */ level) => Math.abs(rungs().indexOf(level) - rungs().indexOf(near));
  return rungs()
    .filter((level) => !seated.includes(level))
    .sort((a, b) => distance(a) - distance(b))[0];
}
