// Which matches count for the ladder, and which of those are rated.
import { savedTable } from "../device/tables.js";
import { options } from "../ui/options.js";

/**
 * @typedef {import("../device/matches.js").PastMatch} PastMatch
 * @typedef {import("../device/progress.js").Duel} Duel
 */

/** @param {string} term */
export const usual = (term) => Number(options.terms.find(({ name }) => name === term)?.choices[0]);

/**
 * The ladder is played to the usual target, with no house rule.
 * @param {Record<string, unknown>} terms
 */
export const suitLadder = (terms) =>
  options.terms.every(
    ({ name, min, choices: [first] }) => (min && name !== "target") || (terms[name] ?? first) === first,
  );

/**
 * The level of the ladder's opponent, if one person played that opponent alone.
 * @param {PastMatch} match
 */
function opponentIn({ players, mine, helped, against }) {
  const rival = players[1 - mine[0]];
  const alone = players.length === 2 && mine.length === 1 && !helped?.length && !against;
  return alone && "bot" in rival && Object.hasOwn(options.ladder, rival.bot) ? rival.bot : null;
}

/**
 * How a match would count if it ended now. Null if it is not one for the ladder.
 * @param {PastMatch} match
 * @param {import("../generated/view.js").View} view
 * @returns {Duel | null}
 */
export function duelAt(match, view) {
  const [{ id, date, mine, winners }, level] = [match, opponentIn(match)];
  if (!level || view.set_up || !view.target || !suitLadder(view)) return null;
  const rated = view.hand_limit === usual("hand_limit") && savedTable(view.id)?.helped !== view.match;
  return { id, date, level, won: Boolean(winners?.includes(mine[0])), rated };
}

/**
 * Matches from before there was a ladder count as progress, but nobody knows if they had hints.
 * @param {PastMatch[]} matches
 * @returns {Duel[]}
 */
export const duelsIn = (matches) =>
  matches.flatMap((match) => {
    const [{ id, date, mine, scores, winners }, level] = [match, opponentIn(match)];
    const whole = level && winners && Math.max(...scores) >= usual("target");
    return whole ? [{ id, date, level, won: winners.includes(mine[0]), rated: false }] : [];
  });
