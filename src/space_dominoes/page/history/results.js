// Puts the results of this device's matches into its history: first the scores, which need no network and are stored
// before they are shown, and then the rounds' codes. A result that came while the device was away is fetched.
import { changeMatch, progressOf, withReviews } from "../device/matches.js";
import { daily } from "../device/progress.js";
import { noteStored, openMatches, progressAt, savedTable, saveTable, unfollowMatch } from "../device/tables.js";
import { askTable, finishedRound } from "../hosts/tables.js";
import { failedWith, isTemporary } from "../hosts/transport.js";
import { toast } from "../ui/notices.js";
import { namesOf, scoreOf } from "../ui/players.js";
import { say, sayList } from "../ui/words.js";
import { playersAt } from "./address.js";
import { duelAt } from "./duels.js";
import { fetchDailyDeal, replayOfTable } from "./requests.js";

/**
 * @typedef {import("../generated/view.js").View} View
 * @typedef {import("../device/tables.js").OpenMatch} OpenMatch
 * @typedef {import("../device/matches.js").PastMatch} PastMatch
 */

const ASK_AGAIN_MS = 300_000;
/** When each open match was last asked about. @type {Map<string, number>} */
const askedAt = new Map();
/** The latest work on each table, so that its views are dealt with in order. @type {Map<string, Promise<void>>} */
const queues = new Map();

/** @param {{id: string, match: number}} which */
const openMatch = ({ id, match }) => openMatches().find((each) => each.id === id && each.match === match);

/**
 * The day's first try, with its result, if that is what the table is.
 * @param {View} view
 * @param {string} code
 */
async function dailyTries({ id, result }, code) {
  const first = daily.read().find(({ table }) => table === id);
  if (!first || !result) return [];
  const { day, onTheDay, par = first.result?.par ?? (await fetchDailyDeal(day)).par } = first;
  return [{ day, onTheDay, table: id, result: { points: result.points[0], par, code } }];
}

/**
 * Stores what the end of a round shows, once. A set-up deal is practice, unless it is the day's or a friend's.
 * @param {View} view
 */
export async function storeScores(view) {
  const [open, progress] = [openMatch(view), progressAt(view)];
  if (!open || !view.result || open.scored >= progress) return;
  const against = savedTable(view.id)?.against;
  /** @type {PastMatch} */
  const match = {
    id: `${view.id}/${view.match}`,
    date: Date.now(),
    players: playersAt(view),
    mine: open.mine,
    helped: view.seats.flatMap((seat, number) => (seat.bot_helped ? [number] : [])),
    scores: view.scores,
    winners: view.winners,
    against,
    rounds: [],
  };
  const duel = duelAt(match, view);
  /** @param {PastMatch} [old] */
  const isNews = (old) => (!view.set_up || against) && (!old || progressOf(old) < progress);
  const stored = await changeMatch(match.id, (old) => (isNews(old) ? { ...match, rounds: old?.rounds ?? [] } : old), {
    ladder: duel && view.winners ? [duel] : [],
    daily: await dailyTries(view, ""),
  });
  if (!stored) return;
  noteStored(view, { scored: progress });
  if (duel && savedTable(view.id)) saveTable(view.id, { stake: view.winners ? undefined : duel });
}

/**
 * Adds the rounds to a match whose scores are stored. One that has been removed meanwhile stays so.
 * @param {View} view
 * @param {import("./requests.js").Replay} [replay]
 */
async function storeRounds(view, replay) {
  const practice = view.set_up && !savedTable(view.id)?.against && !daily.read().some(({ table }) => table === view.id);
  if (practice) return noteStored(view, { kept: progressAt(view) });
  const rounds = (replay ?? (await replayOfTable(view.id, view.match))).rounds
    .slice(0, view.round)
    .flatMap(({ code, result }) => (result ? [{ code, winners: result.winners, points: result.points }] : []));
  const stored = await changeMatch(
    `${view.id}/${view.match}`,
    (old) => (old && old.rounds.length < rounds.length ? { ...old, rounds: withReviews(rounds, old.rounds) } : old),
    { daily: await dailyTries(view, rounds[0].code) },
  );
  if (stored) noteStored(view, { kept: progressAt(view) });
}

/**
 * The table as it was at the end of a match's latest finished round.
 * @param {View} view As it is now.
 * @param {number} match
 * @param {import("./requests.js").Replay} replay
 * @returns {Promise<View>}
 */
async function endingOf(view, match, { rounds, winners }) {
  const ending = await finishedRound({ id: view.id, match, round: rounds[rounds.length - 1].number });
  const seats = ending.names.map((name, seat) => ({
    ...view.seats[0],
    name,
    level: ending.levels[seat],
    bot_helped: rounds.some((round) => round.bot_played[seat]),
  }));
  return { ...view, ...ending, seats, winners: view.club?.forfeit ? view.winners : winners, sealed: false };
}

/**
 * Brings one match up to date with its table.
 * @param {OpenMatch} open
 * @param {View} view
 */
async function catchUp({ id, match, scored, kept }, view) {
  const missed = match < view.match;
  if (!missed && (match > view.match || kept >= progressAt(view))) return;
  if (view.winners && !view.round) return unfollowMatch(view); // it was given up before any round had ended
  // A tournament gives out no round while one of its deals is sealed.
  if (view.sealed && !view.result) return;
  const replay = missed || !view.result ? await replayOfTable(id, match) : undefined;
  const ending = replay ? await endingOf(view, match, replay) : view;
  await storeScores(ending);
  if (missed && scored < progressAt(ending)) {
    const scores = namesOf(ending).map((name, seat) => `${name} ${scoreOf(ending, seat)}`);
    toast(say("app.missed", { scores: sayList(scores) }));
  }
  if (!ending.sealed && Number(openMatch(ending)?.scored) >= progressAt(ending)) await storeRounds(ending, replay);
}

/**
 * What cannot be had now is asked for again at the table's next view, or on a later visit.
 * @param {{id: string, match: number}} which
 * @param {unknown} error
 */
function giveUpOrWait(which, error) {
  if (failedWith(error, "no_such_table", "no_such_round", "damaged_table")) unfollowMatch(which);
  else if (!isTemporary(error) && !failedWith(error, "not_released")) throw error;
}

/**
 * Stores whatever a table's view shows that the history lacks. It costs nothing when there is nothing new.
 * @param {View} view
 */
export function remember(view) {
  const work = async () => {
    for (const open of openMatches().filter(({ id }) => id === view.id))
      await catchUp(open, view).catch((error) => giveUpOrWait(open, error));
  };
  const done = (queues.get(view.id) ?? Promise.resolve()).then(work, work);
  queues.set(view.id, done);
  return done;
}

/**
 * Asks how these matches stand, at tables that no screen is following.
 * @param {OpenMatch[]} matches
 * @param {number} [pause] How long an answer is good for.
 */
export async function fetchResults(matches, pause = ASK_AGAIN_MS) {
  for (const open of matches) {
    const key = `${open.id}/${open.match}`;
    if (Date.now() - (askedAt.get(key) ?? 0) < pause) continue;
    askedAt.set(key, Date.now());
    await askTable(open.id).then(remember, (error) => giveUpOrWait(open, error));
  }
}
