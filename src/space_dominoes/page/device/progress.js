// The ladder, daily deals and puzzles. They are kept apart from My games, so that tidying that loses no progress.
import { entry } from "./archive.js";

/**
 * @typedef {object} Duel A match to the usual target, between one person and one of the ladder's opponents.
 * @property {string} id The table's id and the match's number.
 * @property {number} date When it ended, in milliseconds.
 * @property {string} level
 * @property {boolean} won
 * @property {boolean} rated It had the usual rules, and no hint.
 *
 * @typedef {object} DailyTry The first try at a day's deal, which is the one that counts.
 * @property {string} day Such as "2027-01-31".
 * @property {boolean} onTheDay It was begun on its own day, and so counts for the streak.
 * @property {string} [table] Where it is played.
 * @property {number} [par] Until there is a result.
 * @property {{points: number, par: number, code: string}} [result] The code is empty until it has been fetched.
 *
 * @typedef {{solved: string[], days: string[]}} Puzzles `days` are those whose daily puzzle was solved on the day.
 *
 * @typedef {{ladder?: Duel[], daily?: DailyTry[], puzzles?: Puzzles}} Progress
 */

/** Oldest first. */
export const ladder = entry("ladder", /** @type {Duel[]} */ ([]));
export const daily = entry("daily", /** @type {DailyTry[]} */ ([]));
export const puzzles = entry("puzzles", /** @type {Puzzles} */ ({ solved: [], days: [] }));

export const loadProgress = () => Promise.all([ladder.load(), daily.load(), puzzles.load()]);

/**
 * A match that is known already stays as it is.
 * @param {Duel[]} more
 */
const withDuels = (more) => (/** @type {Duel[]} */ kept) =>
  [...new Map([...more, ...kept].map((duel) => [duel.id, duel])).values()].sort((a, b) => a.date - b.date);

/**
 * A finished try is never replaced, though it may gain its code.
 * @param {DailyTry[]} more
 */
export const withTries = (more) => (/** @type {DailyTry[]} */ kept) => {
  const byDay = new Map(kept.map((each) => [each.day, each]));
  for (const each of more) {
    const old = byDay.get(each.day);
    if (!old?.result || (!old.result.code && each.result && each.table === old.table)) byDay.set(each.day, each);
  }
  return [...byDay.values()];
};

/** @param {Puzzles} more */
export const withPuzzles = (more) => (/** @type {Puzzles} */ kept) => ({
  solved: [...new Set([...kept.solved, ...more.solved])],
  days: [...new Set([...kept.days, ...more.days])],
});

/**
 * @param {import("./archive.js").Writing} writing
 * @param {Progress} more
 */
export async function addProgress(writing, more) {
  if (more.ladder?.length) await ladder.updateIn(writing, withDuels(more.ladder));
  if (more.daily?.length) await daily.updateIn(writing, withTries(more.daily));
  if (more.puzzles) await puzzles.updateIn(writing, withPuzzles(more.puzzles));
}
