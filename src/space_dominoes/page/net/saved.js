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
 * @property {boolean} [company] People on other devices sit here, or may yet.
 * @property {boolean} [left] This device has handed its seat to a bot, and is not following.
 * @property {boolean} [unsettled] Others are moving, or a round has ended and is not yet in My games.
 * @property {string} [kept] The latest `endingOf` that went into My games.
 * @property {Wish | null} [wish]
 * @property {Laid} [laid]
 * @property {number} created
 * @property {number} updated
 */

/**
 * @typedef {import("../generated/view.js").View} View
 * @typedef {"turn" | "dealt" | "stood_in" | "next" | "rematch" | "start"} Wish What a table wants of this device.
 * @typedef {Pick<View, "id" | "version" | "match" | "round" | "history" | "seat">} Seen
 * @typedef {{move: string, seen: Seen, due: number}} Laid A move that stands, but that the host may not have yet.
 */

const FINISHED_KEPT = 200;
const MOST_FOLLOWED = 4;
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

/** Whether other people wait on this table. @param {View} view */
export const hasCompany = ({ seats, tournament }) =>
  Boolean(tournament) || seats.some(({ kind, mine }) => kind !== "bot" && !mine);

/** @param {View} view */
export const endingOf = ({ match, round, phase }) => `${match}/${round}/${phase}`;

/** @param {View} view @param {number} seat @returns {Wish | null} */
function wishOf({ phase, seats, turn, history, clock, can_host: canHost }, seat) {
  const others = seats.filter(({ kind, mine, stand_in: standIn }) => kind === "person" && !mine && !standIn);
  const { ready, stand_in: standIn } = seats[seat];
  if (phase === "lobby") return canHost && others.length ? "start" : null;
  if (phase === "playing") {
    if (standIn || seats[turn ?? seat].mine) return standIn ? "stood_in" : "turn";
    return history.some(([mover]) => mover === seat) ? null : "dealt";
  }
  if ((ready && !standIn) || !(clock || others.some((other) => other.ready))) return null;
  return phase === "match_over" ? "rematch" : "next";
}

/** Keeps the summary fresh, and follows a seat that moved in the lobby. @param {View} view */
export function saveView(view) {
  const { id, seats, names, scores, round, phase, turn, set_up: setUp } = view;
  const [table, seat] = [savedTable(id), view.seat ?? view.awaited_seat];
  const held = Object.values(table?.tokens ?? {});
  if (seat === null || !held.length) return;
  const company = hasCompany(view);
  saveTable(id, {
    ...{ names, bots: seats.map(({ level }) => level), scores, round, over: phase === "match_over", setUp, company },
    ...(held.length === 1 && { tokens: { [seat]: held[0] } }),
    wish: company && view.seat !== null ? wishOf(view, seat) : null,
    unsettled: !setUp && (view.result ? table?.kept !== endingOf(view) : turn !== null && !seats[turn].mine),
  });
}

/** The tables that are on this page's screen. @type {Set<string>} */
export const attended = new Set();

/** Whether people have been playing here lately. @param {SavedTable} table */
export const isLively = ({ company, updated, over }) => company && Date.now() - updated < (over ? 1 : 12) * 3600_000;

/** The tables to follow from other screens. A hidden tab leaves a game against bots to the tab that is playing it. */
export function tablesToFollow() {
  const due = savedTables().filter((table) => isLively(table) || (!document.hidden && (table.laid || table.unsettled)));
  return due.filter(({ id, left }) => !left && !attended.has(id)).slice(0, MOST_FOLLOWED);
}

/** Drops a token that the server no longer takes. @param {string} id @param {string} token */
export function dropToken(id, token) {
  const kept = Object.entries(savedTable(id)?.tokens ?? {}).filter(([, held]) => held !== token);
  if (kept.length) saveTable(id, { tokens: Object.fromEntries(kept) });
  else forgetTable(id);
}
