// Figures from past matches. A match that several people played on this device, or that a bot helped with, counts for none.
// Nor does a try at a friend's deal, which is one round.
import { options } from "../core/options.js";

/** @typedef {import("../past/history.js").PastMatch} PastMatch */

export const WINDOW = 10;

/** @param {PastMatch[]} matches */
const own = (matches) =>
  matches.filter(({ mine, helped, against }) => mine.length === 1 && !against && !helped?.includes(mine[0]));

/** A tie of all the players is won by nobody. @param {import("../past/history.js").PastRound} round @param {number} seat */
const wonBy = ({ winners, points }, seat) => winners.includes(seat) && winners.length < points.length;

/** @param {boolean[]} wins */
const tally = (wins) => ({ won: wins.filter(Boolean).length, played: wins.length });

/** For each level that has been met, weakest first. @param {PastMatch[]} matches */
export function recordByLevel(matches) {
  const records = options.levels.map((level) => {
    const met = own(matches).filter(({ players }) => players.some((player) => "bot" in player && player.bot === level));
    return {
      level,
      matches: tally(met.flatMap(({ winners, mine }) => (winners ? [winners.includes(mine[0])] : []))),
      rounds: tally(met.flatMap(({ rounds, mine }) => rounds.map((round) => wonBy(round, mine[0])))),
    };
  });
  return records.filter(({ rounds }) => rounds.played > 0);
}

/**
 * Points given up a decision after each reviewed round, oldest first, over the latest `WINDOW` rounds.
 * @param {PastMatch[]} matches
 */
export function trend(matches) {
  const rounds = own(matches)
    .reverse()
    .flatMap(({ rounds: played, mine, date }) =>
      played.flatMap(({ judged }) => (judged?.[mine[0]].decisions ? [{ ...judged[mine[0]], date }] : [])),
    );
  return rounds.map(({ date }, index) => {
    const recent = rounds.slice(Math.max(0, index + 1 - WINDOW), index + 1);
    const total = (/** @type {"given_up" | "decisions"} */ key) => recent.reduce((sum, round) => sum + round[key], 0);
    return { date, value: total("given_up") / total("decisions") };
  });
}

/** The codes of the rounds that the trend still lacks, newest first. @param {PastMatch[]} matches */
export const unreviewed = (matches) =>
  own(matches).flatMap(({ rounds }) => rounds.flatMap(({ code, judged }) => (judged ? [] : [code])).reverse());
