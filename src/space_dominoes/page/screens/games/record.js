// Figures from past matches.
import { isOwnPlay, RECENT, totals } from "../../device/matches.js";
import { options } from "../../ui/options.js";

/** @typedef {import("../../device/matches.js").PastMatch} PastMatch */

export const WINDOW = 10;

/** @param {PastMatch[]} matches */
const own = (matches) => matches.slice(0, RECENT).filter(isOwnPlay);

/** For each level that has been met, weakest first. */
export const recordByLevel = () =>
  options.levels.flatMap((level) => (totals.read()[level]?.rounds.played ? [{ level, ...totals.read()[level] }] : []));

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
