// This device's past matches. A round is kept as its code, which holds the whole of it.
import { entry, readMatches, write } from "./archive.js";
import { answerTo } from "./database.js";
import { addProgress } from "./progress.js";
import { askToKeep } from "./store.js";

/**
 * @typedef {{name: string} | {bot: string}} Player
 * @typedef {{name: string, points: number}} Against The friend who sent the deal, and that friend's result.
 *
 * @typedef {object} PastRound
 * @property {string} code
 * @property {number[]} winners
 * @property {number[]} points By seat.
 * @property {{given_up: number, decisions: number}[]} [judged] By seat, once the coach has reviewed the round.
 *
 * @typedef {object} PastMatch
 * @property {string} id The table's id and the match's number.
 * @property {number} date When its latest round ended, in milliseconds.
 * @property {Player[]} players
 * @property {number[]} mine This device's seats.
 * @property {number[]} scores
 * @property {number[] | null} winners Null until the match is over.
 * @property {number[]} [helped] The seats in which a bot played for a person.
 * @property {boolean} [gaveUp]
 * @property {PastRound[]} rounds
 * @property {Against} [against] If it is a try at a friend's deal.
 *
 * @typedef {{won: number, played: number}} Tally
 * @typedef {Record<string, {matches: Tally, rounds: Tally}>} Totals Against each level of bot.
 */

/** How many matches My games reads when it opens, and draws its trend from. */
export const RECENT = 50;

/** It is written with every change to a match, so that no screen has to read them all. Watch it to hear of one. */
export const totals = entry("totals", /** @type {Totals} */ ({}));

/**
 * Whether a match says how its player plays. One that several shared or a bot helped with does not, nor a friend's deal.
 * @param {PastMatch} match
 */
export const isOwnPlay = ({ mine, helped, against }) => mine.length === 1 && !against && !helped?.includes(mine[0]);

/**
 * @param {Totals} all
 * @param {PastMatch | undefined} match
 * @param {1 | -1} sign
 */
function count(all, match, sign) {
  if (!match || !isOwnPlay(match)) return;
  const { players, mine, winners, rounds } = match;
  /** A tie of all the players is won by nobody. @type {(tally: Tally, winners: number[]) => void} */
  const add = (tally, seats) => {
    tally.played += sign;
    if (seats.includes(mine[0]) && seats.length < players.length) tally.won += sign;
  };
  for (const level of new Set(players.flatMap((player) => ("bot" in player ? [player.bot] : [])))) {
    all[level] ??= { matches: { won: 0, played: 0 }, rounds: { won: 0, played: 0 } };
    if (winners) add(all[level].matches, winners);
    for (const round of rounds) add(all[level].rounds, round.winners);
  }
}

/**
 * The one way to change matches. A change is given the stored match, if any, and gives nothing to remove it.
 * @param {import("./archive.js").Writing} writing
 * @param {Map<string, (old?: PastMatch) => PastMatch | undefined>} changes By the match's id.
 */
export async function changeMatches(writing, changes) {
  const { matches } = writing;
  const olds = await Promise.all([...changes.keys()].map((id) => answerTo(matches.get(id))));
  await totals.updateIn(writing, (all) => {
    for (const [nth, [id, change]] of [...changes].entries()) {
      const match = change(olds[nth]);
      if (match === olds[nth]) continue;
      count(all, olds[nth], -1);
      count(all, match, 1);
      if (match) matches.put(match);
      else matches.delete(id);
    }
    return all;
  });
}

/**
 * Changes one match, together with the progress that it brings. False if the browser refuses.
 * @param {string} id
 * @param {(old?: PastMatch) => PastMatch | undefined} change
 * @param {import("./progress.js").Progress} [progress]
 */
export function changeMatch(id, change, progress = {}) {
  askToKeep();
  return write(async (writing) => {
    await changeMatches(writing, new Map([[id, change]]));
    await addProgress(writing, progress);
  });
}

/**
 * How far a match has got, as `progressAt` counts it.
 * @param {PastMatch} match
 */
export const progressOf = ({ rounds, winners }) => rounds.length + (winners ? 1 : 0);

/**
 * These rounds, with the reviews that another copy has of them.
 * @param {PastRound[]} rounds
 * @param {PastRound[]} others
 */
export function withReviews(rounds, others) {
  const judged = new Map(others.map((round) => [round.code, round.judged]));
  return rounds.map((round) => ({ ...round, judged: round.judged ?? judged.get(round.code) }));
}

/**
 * Newest first.
 * @param {number} [most]
 * @returns {Promise<PastMatch[]>}
 */
export const pastMatches = (most) =>
  readMatches(async (matches) => {
    const byDate = matches.index("date");
    const request = most ? byDate.openKeyCursor(null, "prev") : null;
    let oldest = request && (await answerTo(request));
    if (request && oldest) {
      oldest.advance(Number(most));
      oldest = await answerTo(request);
    }
    const found = await answerTo(byDate.getAll(oldest && IDBKeyRange.lowerBound(oldest.key)));
    return found.reverse().slice(0, most);
  });

/**
 * Notes the coach's figures, if the round is in a recent match.
 * @param {string} code
 * @param {{seats: {given_up: number, decisions: number}[]}} review
 */
export async function noteReview(code, { seats }) {
  const judged = seats.map(({ given_up, decisions }) => ({ given_up, decisions }));
  const note = (/** @type {PastRound} */ round) => (round.code === code ? { ...round, judged } : round);
  for (const { id, rounds } of await pastMatches(RECENT).catch(() => [])) {
    if (rounds.some((round) => round.code === code))
      await changeMatch(id, (old) => old && { ...old, rounds: old.rounds.map(note) });
  }
}
