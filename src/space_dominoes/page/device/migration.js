// Moves the history that earlier releases kept in localStorage to the archive. It is deleted there only once it is
// stored here, and merging twice changes nothing, so a move that is cut short is simply made again.
import { write } from "./archive.js";
import { mergeHistory } from "./merge.js";
import { scorepad } from "./scorepad.js";
import { FORMER_HISTORY, formerText, removeFormer } from "./store.js";
import { followMatch, savedTables } from "./tables.js";

/** @typedef {import("./matches.js").PastMatch} PastMatch */

/**
 * An entry's data, unless it is damaged.
 * @param {string} name
 */
function former(name) {
  /** @type {Record<string, (data: any) => boolean>} */
  const isWhole = {
    games: (all) => all.every((/** @type {any} */ { id, players, mine, rounds }) => id && players && mine && rounds),
    ladder: (all) => all.every((/** @type {any} */ { id }) => id),
    daily: (all) => all.every((/** @type {any} */ { day }) => day),
    puzzles: ({ solved, days }) => [solved, days].every(Array.isArray),
    scorekeeper: ({ sheets }) => Array.isArray(sheets),
    removed: () => true,
  };
  try {
    const { version, data } = JSON.parse(formerText(name) ?? "");
    return version === 1 && isWhole[name](data) ? data : undefined;
  } catch {
    return undefined;
  }
}

/** @param {(matches: PastMatch[]) => import("./progress.js").Duel[]} duelsIn For wins from before there was a ladder. */
export async function moveHistory(duelsIn) {
  const found = Object.fromEntries(FORMER_HISTORY.map((name) => [name, former(name)]));
  const { games: matches = [], ladder = duelsIn(matches), daily, puzzles, scorekeeper } = found;
  const moved = await write(async (writing) => {
    await mergeHistory(writing, { matches, ladder, daily, puzzles });
    if (!scorekeeper) return;
    await scorepad.updateIn(writing, ({ sheets }) => {
      const ids = new Set(scorekeeper.sheets.map((/** @type {{id: number}} */ { id }) => id));
      return { ...scorekeeper, sheets: [...scorekeeper.sheets, ...sheets.filter(({ id }) => !ids.has(id))] };
    });
  });
  if (!moved) return;
  for (const name of FORMER_HISTORY) removeFormer(name, { damaged: found[name] === undefined });
  // The end of a match that is unfinished here may have been missed.
  const shared = new Set(savedTables().flatMap(({ id, company }) => (company ? [id] : [])));
  for (const { id, mine, rounds, winners } of /** @type {PastMatch[]} */ (matches)) {
    const [table, match] = id.split("/");
    if (!winners && shared.has(table)) followMatch(table, Number(match), { mine, company: true }, rounds.length);
  }
}
