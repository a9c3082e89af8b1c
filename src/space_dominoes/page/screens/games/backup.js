// My games, the ladder, daily deals and puzzles as a file, to carry to another device. It holds no seat's token.
import { write } from "../../device/archive.js";
import { pastMatches } from "../../device/matches.js";
import { mergeHistory } from "../../device/merge.js";
import * as progress from "../../device/progress.js";
import { askToKeep } from "../../device/store.js";
import { savedTables } from "../../device/tables.js";
import { duelsIn } from "../../history/duels.js";
import { dayName } from "../../ui/days.js";
import { download } from "../../ui/download.js";
import { options } from "../../ui/options.js";

/** @typedef {import("../../device/matches.js").PastMatch} PastMatch */

const FORMAT = "space-dominoes-games";
const VERSION = 2;
/** A browser can neither write nor read a much longer text. */
const LARGEST_MB = 512;
const LATEST_DATE = 8.64e15;

/** @param {string} code @param {object} [params] */
const refusal = (code, params = {}) => Object.assign(new Error(code), { code, params });

/** So that the file reads the same in whatever encoding it is saved again. @param {string} json */
const inAscii = (json) =>
  json.replace(/[^ -~]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);

export async function exportGames() {
  const [matches] = await Promise.all([pastMatches(), progress.loadProgress()]);
  // A table's id is of no use without its token.
  const daily = progress.daily
    .read()
    .flatMap(({ day, onTheDay, result }) => (result ? [{ day, onTheDay, result }] : []));
  const [puzzles, ladder] = [progress.puzzles.read(), progress.ladder.read()];
  const backup = { format: FORMAT, version: VERSION, matches, puzzles, ladder, daily };
  await download(`space-dominoes-${dayName()}.json`, inAscii(JSON.stringify(backup)), "application/json");
}

/**
 * Unlike `file.text()`, a `FileReader` follows a byte order mark.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
const textOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`);
    reader.onerror = () => reject(refusal("backup_damaged"));
    reader.readAsText(file);
  });

/** @param {string} text */
function parse(text) {
  if (!text.includes(FORMAT)) throw refusal("not_a_backup");
  if (text.includes("\ufffd")) throw refusal("backup_encoding");
  try {
    return JSON.parse(text);
  } catch {
    throw refusal("backup_not_json");
  }
}

/**
 * Adds all of a file to this device's history, or none of it. Gives the number of matches that are new.
 * @param {Blob} file
 */
export async function importGames(file) {
  if (file.size > LARGEST_MB * 2 ** 20) throw refusal("backup_too_large", { limit: LARGEST_MB });
  const backup = parse(await textOf(file));
  if (backup?.format !== FORMAT) throw refusal("not_a_backup");
  if (backup.version > VERSION) throw refusal("backup_newer");
  const { matches, puzzles, ladder = [], daily = [] } = backup;
  if (!listOf(matches, isMatch) || !listOf(puzzles?.solved, isText) || !listOf(puzzles.days, isText)) {
    throw refusal("backup_damaged");
  }
  if (!listOf(ladder, isDuel) || !listOf(daily, isDailyTry)) throw refusal("backup_damaged");
  const own = fromOwnSeats(matches.map(ownFields));
  const history = {
    matches: own,
    puzzles,
    ladder: [...duelsIn(own), ...ladder.map(duelFields)],
    daily: daily.map(dailyFields),
  };
  askToKeep();
  let added = 0;
  if (!(await write(async (writing) => (added = await mergeHistory(writing, history))))) throw refusal("device_full");
  return added;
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
    (!match.against || (isText(match.against.name) && Number.isInteger(match.against.points)))
  );
}

/** @param {any} match @returns {PastMatch} */
const ownFields = ({ id, date, players, mine, helped, gaveUp, scores, winners, rounds, against }) => ({
  id,
  date,
  players: players.map((/** @type {any} */ { bot, name }) => (bot ? { bot } : { name })),
  mine,
  helped,
  gaveUp: gaveUp === true || undefined,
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

/**
 * A file may hold another player's copy of a match at which this device has a seat.
 * @param {PastMatch[]} matches
 */
function fromOwnSeats(matches) {
  const tables = new Map(savedTables().map((table) => [table.id, table]));
  return matches.map((match) => {
    const [id, number] = match.id.split("/");
    const { tokens = {}, match: playing = Number(number) } = tables.get(id) ?? {};
    const held = playing === Number(number) ? Object.keys(tokens).map(Number) : [];
    return held.length && held.every((seat) => seat < match.players.length) ? { ...match, mine: held } : match;
  });
}
