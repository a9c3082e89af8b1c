// Adding a history from elsewhere, such as an export, to this device's.
import { answerTo } from "./database.js";
import { changeMatches, progressOf, withReviews } from "./matches.js";
import { addProgress } from "./progress.js";

/** @typedef {import("./matches.js").PastMatch} PastMatch */

/**
 * Of two copies of a match, the one that got further, with the reviews of both. Its seats are those of `own`,
 * because the other may be another player's copy.
 * @param {PastMatch | undefined} own
 * @param {PastMatch} other
 */
function merged(own, other) {
  if (!own || own.players.length !== other.players.length) return own ?? other;
  const [ahead, behind] = progressOf(other) > progressOf(own) ? [other, own] : [own, other];
  const { date, scores, winners, helped, gaveUp } = ahead;
  return { ...own, date, scores, winners, helped, gaveUp, rounds: withReviews(ahead.rounds, behind.rounds) };
}

/**
 * Loses nothing of either history. Gives the number of matches that are new.
 * @param {import("./archive.js").Writing} writing
 * @param {{matches: PastMatch[]} & import("./progress.js").Progress} history
 */
export async function mergeHistory(writing, { matches, ...progress }) {
  /** @type {Parameters<typeof changeMatches>[1]} */
  const changes = new Map();
  for (const match of matches) {
    const earlier = changes.get(match.id);
    changes.set(match.id, (old) => merged(earlier ? earlier(old) : old, match));
  }
  const before = await answerTo(writing.matches.count());
  await changeMatches(writing, changes);
  await addProgress(writing, progress);
  return (await answerTo(writing.matches.count())) - before;
}
