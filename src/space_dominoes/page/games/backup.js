// My games, the ladder, daily deals and puzzles as a file, to carry to another device. It holds no seat's token.
import { dayName } from "../core/days.js";
import { download } from "../core/download.js";
import { options } from "../core/options.js";
import { savedTable } from "../net/saved.js";
import { addMatches, pastMatches } from "../past/history.js";
import { adoptDuels } from "../past/duels.js";
import { addDailyTries, dailyTries } from "../progress/daily.js";
import { addDuels, duels } from "../progress/ladder.js";
import { addProgress, puzzleProgress } from "../puzzles/progress.js";
import { failedWith, request } from "../transport/transport.js";
import { readMailed, writeForMail } from "./mailed.js";

const FORMAT = "space-dominoes-games";
const VERSION = 2;
const LARGEST_MB = 5;
const LATEST_DATE = 8.64e15;

/** @param {string} code @param {object} [params] */
const refusal = (code, params = {}) => Object.assign(new Error(code), { code, params });

export function exportGames() {
  // A table's id is of no use without its token.
  const daily = dailyTries().flatMap(({ day, onTheDay, result }) => (result ? [{ day, onTheDay, result }] : []));
  const [matches, puzzles, ladder] = [pastMatches(), puzzleProgress(), duels()];
  const backup = { format: FORMAT, version: VERSION, matches, puzzles, ladder, daily };
  download(`space-dominoes-${dayName()}.json`, writeForMail(backup), "application/json");
}

/** Adds a file's games to this device's, or none of them if it is damaged. @param {Blob} file */
export async function importGames(file) {
  if (file.size > LARGEST_MB * 2 ** 20) throw refusal("backup_too_large", { limit: LARGEST_MB });
  const { text } = await request("POST", "api/_page/text", { body: file }).catch((error) => {
    throw failedWith(error, "not_text") ? refusal("not_a_backup") : error;
  });
  const backup = readMailed(text);
  if (!backup && text.includes(FORMAT)) throw refusal("backup_damaged");
  if (backup?.format !== FORMAT) throw refusal("not_a_backup");
  if (backup.version > VERSION) throw refusal("backup_newer");
  const { matches, puzzles, ladder = [], daily = [] } = backup;
  if (!listOf(matches, isMatch) || !listOf(puzzles?.solved, isText) || !listOf(puzzles.days, isText)) {
    throw refusal("backup_damaged");
  }
  if (!listOf(ladder, isDuel) || !listOf(daily, isDailyTry)) throw refusal("backup_damaged");
  const before = pastMatches().length;
  const own = matches.map(ownFields).map(fromOwnSeat);
  if (!addMatches(own) || !addProgress(puzzles)) throw refusal("device_full");
  const kept = [addDuels(ladder.map(duelFields)), adoptDuels(own), addDailyTries(daily.map(dailyFields))];
  if (kept.includes(false)) throw refusal("device_full");
  return pastMatches().length - before;
}

/** @param {unknown} value */
const isText = (value) => typeof value === "string";
/** @param {unknown} list @param {(item: any) => boolean} isItem */
const listOf = (list, isItem) => Array.isArray(list) && list.every(isItem);

/** @param {any} match */
function isMatch(match) {
  const seats = match?.players?.length;
  /** @param {any} list @param {(item: any) => boolean} isItem */
  const bySeat = (list, isItem) => listOf(list, isItem) && list.length === seats;
  const isSeat = (/** @type {number} */ seat) => Number.isInteger(seat) && seat >= 0 && seat < seats;
  const isPlayer = (/** @type {any} */ player) =>
    player?.bot ? options.levels.includes(player.bot) : isText(player?.name);
  const isJudged = (/** @type {any} */ seat) => Number.isFinite(seat?.given_up) && Number.isInteger(seat.decisions);
  const isRound = (/** @type {any} */ round) =>
    isText(round?.code) &&
    /^\w+$/.test(round.code) &&
    listOf(round.winners, isSeat) &&
    bySeat(round.points, Number.isInteger) &&
    (round.judged === undefined || bySeat(round.judged, isJudged));
  return (
    isText(match?.id) &&
    Number.isFinite(match.date) &&
    Math.abs(match.date) < LATEST_DATE &&
    listOf(match.players, isPlayer) &&
    listOf(match.mine, isSeat) &&
    match.mine.length > 0 &&
    bySeat(match.scores, Number.isInteger) &&
    (match.winners === null || listOf(match.winners, isSeat)) &&
    listOf(match.helped ?? [], isSeat) &&
    listOf(match.rounds, isRound) &&
    (!match.against ||
      (isText(match.against.name) && Number.isInteger(match.against.points) && match.rounds.length > 0))
  );
}

/** @param {any} match @returns {import("../past/history.js").PastMatch} */
const ownFields = ({ id, date, players, mine, helped, scores, winners, rounds, against }) => ({
  id,
  date,
  players: players.map((/** @type {any} */ { bot, name }) => (bot ? { bot } : { name })),
  mine,
  helped,
  scores,
  winners,
  against: against && { name: against.name, points: against.points },
  rounds: rounds.map((/** @type {any} */ { code, winners, points, judged }) => ({
    code,
    winners,
    points,
    judged,
  })),
});

/** @param {any} duel */
const isDuel = (duel) =>
  isText(duel?.id) && Number.isFinite(duel.date) && isText(duel.level) && [duel.won, duel.rated].every(isFlag);
/** @param {any} duel */
const duelFields = ({ id, date, level, won, rated }) => ({ id, date, level, won, rated });

/** @param {any} played */
const isDailyTry = (played) =>
  isText(played?.day) &&
  isFlag(played.onTheDay) &&
  [played.result?.points, played.result?.par].every(Number.isInteger) &&
  isText(played.result.code);
/** @param {any} played */
const dailyFields = ({ day, onTheDay, result: { points, par, code } }) => ({
  day,
  onTheDay,
  result: { points, par, code },
});

/** @param {unknown} value */
const isFlag = (value) => typeof value === "boolean";

/** Another player's copy of a match at which this device holds a seat. @param {import("../past/history.js").PastMatch} match */
function fromOwnSeat(match) {
  const held = Object.keys(savedTable(match.id.split("/")[0])?.tokens ?? {}).map(Number);
  return held.length && held.every((seat) => seat < match.players.length) ? { ...match, mine: held } : match;
}
