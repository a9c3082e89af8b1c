// The tables at which this device holds a seat.
import { store } from "../core/store.js";

/**
 * @typedef {object} SavedTable
 * @property {string} id
 * @property {string} [host] A key of `HOSTS`; with none, the table is on the server.
 * @property {Record<number, string>} tokens By seat.
 * @property {(string | null)[]} names
 * @property {(string | null)[]} bots Each seat's level, or null.
 * @property {number[]} scores
 * @property {number} round 0 in the lobby.
 * @property {boolean} over
 * @property {boolean} setUp
 * @property {string} [route] The screen that shows it, if not the plain table.
 * @property {number} [helped] The latest match in which a hint or a take-back was used.
 * @property {number} created
 * @property {number} updated
 */

const FINISHED_KEPT = 200;
const saved = store("tables", /** @type {SavedTable[]} */ ([]));

/** Newest first. */
export const savedTables = () => saved.read();

/** @param {string} id */
export const savedTable = (id) => savedTables().find((table) => table.id === id);

/** @param {string} id */
export const tokenFor = (id) => Object.values(savedTable(id)?.tokens ?? {})[0] ?? null;

/** Calls back whenever they change, in any tab. */
export const watchTables = saved.watch;

/** @param {string} id */
export const forgetTable = (id) => saved.update((tables) => tables.filter((table) => table.id !== id));

/** @param {string} id @param {Partial<SavedTable>} changes */
export function saveTable(id, changes) {
  const now = Date.now();
  saved.update((tables) => {
    const old = tables.find((table) => table.id === id);
    const blank = { tokens: {}, names: [], bots: [], scores: [], round: 0, over: false, setUp: false, created: now };
    const table = { id, ...blank, updated: now, ...old, ...changes };
    if (JSON.stringify(table) === JSON.stringify(old)) return tables;
    let finished = 0;
    const others = tables.filter((other) => other !== old && !(other.over && ++finished > FINISHED_KEPT));
    return [{ ...table, updated: now, ...changes }, ...others].sort((a, b) => b.updated - a.updated);
  });
}

/** Keeps the summary fresh, and follows a seat that moved in the lobby. @param {import("../generated/view.js").View} view */
export function saveView({ id, seat, seats, names, scores, round, phase, set_up: setUp }) {
  const held = Object.values(savedTable(id)?.tokens ?? {});
  if (seat === null || !held.length) return;
  const summary = { names, bots: seats.map(({ level }) => level), scores, round, over: phase === "match_over", setUp };
  saveTable(id, held.length === 1 ? { ...summary, tokens: { [seat]: held[0] } } : summary);
}

/** Drops a token that the server no longer takes. @param {string} id @param {string} token */
export function dropToken(id, token) {
  const kept = Object.entries(savedTable(id)?.tokens ?? {}).filter(([, held]) => held !== token);
  if (kept.length) saveTable(id, { tokens: Object.fromEntries(kept) });
  else forgetTable(id);
}
