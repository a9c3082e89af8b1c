// Which matches count for the ladder, and which of those are rated.
import { options } from "../core/options.js";
import { savedTable } from "../net/saved.js";
import { addDuels } from "../progress/ladder.js";
import { playersAt } from "./address.js";

/** @typedef {Pick<import("./history.js").PastMatch, "id" | "date" | "players" | "mine" | "scores" | "winners">} Match */

/** @param {string} term */
const usual = (term) => Number(options.terms.find(({ name }) => name === term)?.choices[0]);

/** @param {Match} match @param {boolean} rated @returns {import("../progress/ladder.js").Duel[]} */
function duelOf({ id, date, players, mine, scores, winners }, rated) {
  const rival = players[1 - mine[0]];
  const whole = players.length === 2 && mine.length === 1 && winners && Math.max(...scores) >= usual("target");
  return whole && "bot" in rival && rival.bot in options.ladder
    ? [{ id, date, level: rival.bot, won: winners.includes(mine[0]), rated }]
    : [];
}

/** Counts the match, if it has just ended and is one for the ladder. @param {import("../generated/view.js").View} view */
export function noteDuel(view) {
  const { id, match, seat, seats, scores, winners } = view;
  if (seat === null || view.set_up || view.target !== usual("target") || seats[seat].bot_helped) return;
  const rated = view.hand_limit === usual("hand_limit") && savedTable(id)?.helped !== match;
  const ended = { id: `${id}/${match}`, date: Date.now(), players: playersAt(view), mine: [seat], scores, winners };
  addDuels(duelOf(ended, rated));
}

/** Matches from before there was a ladder count as progress, but nobody knows if they had hints. @param {Match[]} matches */
export const adoptDuels = (matches) => addDuels(matches.flatMap((match) => duelOf(match, false)));
