// This device's past matches. A round is kept as its code, which holds the whole of it.
import { askToKeep, store } from "../core/store.js";
import { endingOf, savedTable, saveTable } from "../net/saved.js";
import { playersAt } from "./address.js";
import { noteDuel } from "./duels.js";
import { replayOfTable } from "./requests.js";

/**
 * @typedef {object} PastRound
 * @property {string} code
 * @property {number[]} winners
 * @property {number[]} points By seat.
 * @property {{given_up: number, decisions: number}[]} [judged] By seat, once the coach has reviewed the round.
 *
 * @typedef {object} PastMatch
 * @property {string} id The table's id and the match's number.
 * @property {number} date When its latest round ended, in milliseconds.
 * @property {import("./address.js").Player[]} players
 * @property {number[]} mine This device's seats.
 * @property {number[]} scores
 * @property {number[] | null} winners Null until the match is over.
 * @property {number[]} [helped] The seats in which a bot played for a person.
 * @property {PastRound[]} rounds
 * @property {import("./address.js").Against} [against] If it is a try at a friend's deal.
 */

const saved = store("games", /** @type {PastMatch[]} */ ([]));
/** How far each removed match had got, so that only playing on brings it back. */
const removed = store("removed", /** @type {Record<string, number>} */ ({}));

/** Newest first. */
export const pastMatches = () => saved.read();
export const watchMatches = saved.watch;

/** @param {PastMatch} match */
const progress = ({ rounds, winners }) => rounds.length + (winners ? 1 : 0);

/**
 * Of two copies of a match, the one that got further, with the reviews of both. Its seats are those of `own`.
 * @param {PastMatch} own @param {PastMatch} other
 */
function merged(own, other) {
  if (own.players.length !== other.players.length) return own;
  const [ahead, behind] = progress(other) > progress(own) ? [other, own] : [own, other];
  const judged = new Map(behind.rounds.map((round) => [round.code, round.judged]));
  const rounds = ahead.rounds.map((round) => ({ ...round, judged: round.judged ?? judged.get(round.code) }));
  return { ...own, date: ahead.date, scores: ahead.scores, winners: ahead.winners, helped: ahead.helped, rounds };
}

/**
 * Adds matches and loses none. False if the browser has no room for them.
 * @param {PastMatch[]} matches @param {boolean} [played] On this device. A file may be another player's copy.
 */
export function addMatches(matches, played = false) {
  askToKeep();
  return saved.update((kept) => {
    const byId = new Map(kept.map((match) => [match.id, match]));
    for (const match of matches) {
      const old = byId.get(match.id);
      byId.set(match.id, !old ? match : played ? merged({ ...old, ...match }, old) : merged(old, match));
    }
    return [...byId.values()].sort((a, b) => b.date - a.date);
  });
}

/** @param {PastMatch} match */
export function forgetMatch(match) {
  removed.update((all) => ({ ...all, [match.id]: progress(match) }));
  saved.update((kept) => kept.filter(({ id }) => id !== match.id));
}

/** @param {string} code @param {import("./requests.js").Review} review */
export function noteReview(code, { seats }) {
  const judged = seats.map(({ given_up, decisions }) => ({ given_up, decisions }));
  const note = (/** @type {PastRound} */ round) => (round.code === code ? { ...round, judged } : round);
  saved.update((kept) => kept.map((match) => ({ ...match, rounds: match.rounds.map(note) })));
}

/** @param {import("../generated/view.js").View} view @param {import("./requests.js").Replay} replay */
function pastMatch(view, replay) {
  return {
    id: `${view.id}/${view.match}`,
    date: Date.now(),
    players: playersAt(view),
    mine: view.seats.flatMap(({ mine }, seat) => (mine ? [seat] : [])),
    helped: view.seats.flatMap((seat, number) => (seat.bot_helped ? [number] : [])),
    scores: view.scores,
    winners: view.winners,
    rounds: replay.rounds
      .slice(0, view.round)
      .flatMap(({ code, result }) => (result ? [{ code, winners: result.winners, points: result.points }] : [])),
  };
}

/**
 * Keeps a match whose round has just ended. A set-up deal is practice, and is not kept.
 * @param {import("../generated/view.js").View} view
 */
export async function remember(view) {
  noteDuel(view);
  const [id, ending] = [`${view.id}/${view.match}`, endingOf(view)];
  if (view.set_up || view.sealed || !view.result || !savedTable(view.id)) return;
  const old = pastMatches().find((match) => match.id === id);
  const known = Math.max(old ? progress(old) : 0, removed.read()[id] ?? 0);
  if (view.seat !== null && known < view.round + (view.winners ? 1 : 0)) {
    // If the line is down, the table stays unsettled, and its next view brings this round too.
    const replay = await replayOfTable(view.id, view.match).catch(() => null);
    if (!replay) return;
    addMatches([pastMatch(view, replay)], true);
  }
  const table = savedTable(view.id);
  if (table) saveTable(view.id, { kept: ending, unsettled: table.unsettled && table.round !== view.round });
}

/**
 * Keeps a finished try at a friend's deal.
 * @param {import("../generated/view.js").View} view @param {import("./requests.js").Replay} replay
 * @param {import("./address.js").Against} against
 */
export const rememberTry = (view, replay, against) => addMatches([{ ...pastMatch(view, replay), against }]);
