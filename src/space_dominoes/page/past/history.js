// This device's past matches. A round is kept as its code, which holds the whole of it.
import { store } from "../core/store.js";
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
 * @property {PastRound[]} rounds
 * @property {import("./address.js").Against} [against] If it is a try at a friend's deal.
 */

const saved = store("games", /** @type {PastMatch[]} */ ([]));

/** Newest first. */
export const pastMatches = () => saved.read();

/** @param {PastMatch} match */
const progress = ({ rounds, winners }) => rounds.length + (winners ? 1 : 0);

/**
 * Of two copies of a match, the one that got further, with the reviews of both.
 * @param {PastMatch[]} copies
 */
function merged(...copies) {
  const [ahead, behind] = copies.sort((a, b) => progress(b) - progress(a));
  const judged = new Map(behind.rounds.map((round) => [round.code, round.judged]));
  return {
    ...ahead,
    rounds: ahead.rounds.map((round) => ({ ...round, judged: round.judged ?? judged.get(round.code) })),
  };
}

/** Adds matches and loses none. False if the browser has no room for them. @param {PastMatch[]} matches */
export function addMatches(matches) {
  return saved.update((kept) => {
    const byId = new Map(kept.map((match) => [match.id, match]));
    for (const match of matches) {
      const old = byId.get(match.id);
      byId.set(match.id, old ? merged(old, match) : match);
    }
    return [...byId.values()].sort((a, b) => b.date - a.date);
  });
}

/** @param {string} id */
export const forgetMatch = (id) => saved.update((kept) => kept.filter((match) => match.id !== id));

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
    scores: view.scores,
    winners: view.winners,
    rounds: replay.rounds.flatMap(({ code, result }) =>
      result ? [{ code, winners: result.winners, points: result.points }] : [],
    ),
  };
}

/**
 * Keeps a match whose round has just ended. A set-up deal is practice, and is not kept.
 * @param {import("../generated/view.js").View} view
 */
export async function remember(view) {
  noteDuel(view);
  if (view.seat === null || view.set_up || !view.result) return;
  const old = pastMatches().find(({ id }) => id === `${view.id}/${view.match}`);
  if (old && old.rounds.length >= view.round && Boolean(old.winners) === Boolean(view.winners)) return;
  // If the line is down, the next view brings this round too.
  const replay = await replayOfTable(view.id, view.match).catch(() => null);
  if (replay) addMatches([pastMatch(view, replay)]);
}

/**
 * Keeps a finished try at a friend's deal.
 * @param {import("../generated/view.js").View} view @param {import("./requests.js").Replay} replay
 * @param {import("./address.js").Against} against
 */
export const rememberTry = (view, replay, against) => addMatches([{ ...pastMatch(view, replay), against }]);
