// The tables at which this device holds a seat, and the matches whose results it has yet to store.
import { store } from "./store.js";

/**
 * @typedef {object} SavedTable
 * @property {string} id
 * @property {string} [host] A key of `HOSTS`; with none, the table is on the server.
 * @property {Record<number, string>} tokens By seat.
 * @property {(string | null)[]} names
 * @property {(string | null)[]} bots Each seat's level, or null.
 * @property {number[]} scores
 * @property {number} [match]
 * @property {number} round 0 in the lobby.
 * @property {boolean} over
 * @property {boolean} setUp
 * @property {string} [route] The screen that shows it, if not the plain table.
 * @property {number} [helped] The latest match in which a hint was used.
 * @property {boolean} [company] People on other devices sit here, or may yet.
 * @property {boolean} [left] This device has handed its seat to a bot, and is not following.
 * @property {boolean} [unsettled] Others are moving, or a round has ended and is not yet in My games.
 * @property {string} [kept] From earlier releases: the latest `endingOf` that went into My games.
 * @property {import("./progress.js").Duel} [stake] The loss that giving up its match would be.
 * @property {import("./matches.js").Against} [against] If it is the first try at a friend's deal.
 * @property {string} [club] The id of the club whose game it is.
 * @property {boolean} [slow] It takes days, so it is followed only while it is on screen.
 * @property {{round: number, redeals: number, moves: number}} [shown] How far a slow game has been shown here.
 * @property {Wish | null} [wish]
 * @property {Laid} [laid]
 * @property {number} created
 * @property {number} updated
 *
 * @typedef {object} OpenMatch It outlasts the seat, which a rematch may move or drop while this device is away.
 * @property {string} id The table's.
 * @property {number} match
 * @property {number[]} mine This device's seats in that match.
 * @property {boolean} company
 * @property {number} scored The `progressAt` up to which its scores are in the history.
 * @property {number} kept The same for its rounds.
 */

/**
 * @typedef {import("../generated/view.js").View} View
 * @typedef {"turn" | "dealt" | "stood_in" | "next" | "rematch" | "start"} Wish What a table wants of this device.
 * @typedef {Pick<View, "id" | "version" | "match" | "round" | "redeals" | "history" | "seat">} Seen
 * @typedef {{move: string, seen: Seen, due: number}} Laid A move that stands, but that the host may not have yet.
 */

/** Of each `kindOf` table, so that years of play cannot fill localStorage. */
const MOST_KEPT = 200;
const MOST_FOLLOWED = 4;
const saved = store("tables", /** @type {SavedTable[]} */ ([]));

const open = store("open", /** @type {OpenMatch[]} */ ([]));

/** Newest first. */
export const savedTables = () => saved.read();

/** @param {string} id */
export const savedTable = (id) => savedTables().find((table) => table.id === id);

/** @param {string} id */
export const tokenFor = (id) => Object.values(savedTable(id)?.tokens ?? {})[0] ?? null;

/** Calls back whenever they change, in any tab. */
export const watchTables = saved.watch;

/**
 * The result of a match that was played there is still fetched.
 * @param {string} id
 */
export const dropTable = (id) => saved.update((tables) => tables.filter((table) => table.id !== id));

/** @param {SavedTable} table */
const kindOf = ({ over, setUp, company, stake }) => (over ? "over" : company || stake ? "awaited" : `${setUp}`);

/** @param {string} id @param {Partial<SavedTable>} changes */
export function saveTable(id, changes) {
  const now = Date.now();
  saved.update((tables) => {
    const old = tables.find((table) => table.id === id);
    const blank = { tokens: {}, names: [], bots: [], scores: [], round: 0, over: false, setUp: false, created: now };
    const table = { id, ...blank, updated: now, ...old, ...changes };
    if (JSON.stringify(table) === JSON.stringify(old)) return tables;
    let alike = 0;
    const others = tables.filter((other) => other !== old && (kindOf(other) !== kindOf(table) || ++alike < MOST_KEPT));
    return [{ ...table, updated: now, ...changes }, ...others].sort((a, b) => b.updated - a.updated);
  });
}

/** Whether other people wait on this table. @param {View} view */
export const hasCompany = ({ seats, tournament, club }) =>
  Boolean(tournament || club) || seats.some(({ kind, mine }) => kind !== "bot" && !mine);

/** @param {View} view */
export const endingOf = ({ match, round, phase }) => `${match}/${round}/${phase}`;

/** @param {View} view @param {number} seat @returns {Wish | null} */
function whatIsWanted({ phase, seats, turn, history, clock, can_host: canHost }, seat) {
  const others = seats.filter(({ kind, mine, stand_in: standIn }) => kind === "person" && !mine && !standIn);
  const { ready, left, stand_in: standIn } = seats[seat];
  if (phase === "lobby") return canHost && others.length ? "start" : null;
  if (phase === "playing") {
    if (standIn || seats[turn ?? seat].mine) return standIn ? "stood_in" : "turn";
    return history.some(([mover]) => mover === seat) ? null : "dealt";
  }
  if (left || (ready && !standIn) || !(clock || others.some((other) => other.ready))) return null;
  return phase === "match_over" ? "rematch" : "next";
}

/**
 * How far a match has got: its finished rounds, and one more once it is over.
 * @param {View} view
 */
export const progressAt = ({ round, result, winners }) => (winners ? round + 1 : result ? round : round - 1);

/** Newest first. */
export const openMatches = () => open.read();

/** @type {(a: {id: string, match: number}, b: {id: string, match: number}) => boolean} */
const sameMatch = (a, b) => a.id === b.id && a.match === b.match;

/**
 * @param {string} id
 * @param {number} match
 * @param {Pick<OpenMatch, "mine" | "company">} seating
 * @param {number} stored How far the history has it already.
 */
export function followMatch(id, match, seating, stored) {
  const added = { id, match, ...seating, scored: stored, kept: stored };
  const held = new Set(savedTables().map((table) => table.id));
  open.update((all) => {
    const wanted = all.filter((each, nth) => held.has(each.id) || (each.company && nth < MOST_KEPT));
    return all.some((each) => sameMatch(each, added)) ? all : [added, ...wanted];
  });
}

/** @param {{id: string, match: number}} which */
export const unfollowMatch = (which) => open.update((all) => all.filter((each) => !sameMatch(each, which)));

/**
 * Notes that the end of a round has gone into the history.
 * @param {View} view
 * @param {Partial<Pick<OpenMatch, "scored" | "kept">>} progress
 */
export function noteStored(view, progress) {
  open.update((all) => all.map((each) => (sameMatch(each, view) ? { ...each, ...progress } : each)));
  if (!progress.kept) return;
  if (view.winners) unfollowMatch(view);
  const table = savedTable(view.id);
  if (table?.match === view.match && table.round === view.round) saveTable(view.id, { unsettled: false });
}

/**
 * Keeps the summary fresh, and follows seats that moved in the lobby or at a rematch.
 * @param {View} view
 */
export function saveView(view) {
  const { id, match, seats, names, scores, round, phase, turn, set_up: setUp } = view;
  const [table, seat] = [savedTable(id), view.seat ?? view.awaited_seat];
  const held = Object.values(table?.tokens ?? {});
  if (seat === null || !table || !held.length) return;
  const company = hasCompany(view);
  const mine = held.length === 1 ? [seat] : seats.flatMap((each, number) => (each.mine ? [number] : []));
  const playing = view.seat !== null && phase !== "lobby";
  if (playing && table.match !== match) {
    const [keptMatch, keptRound, keptPhase] = table.kept?.split("/") ?? [];
    const known = Number(keptMatch) === match;
    if (!known || keptPhase !== "match_over") followMatch(id, match, { mine, company }, known ? Number(keptRound) : 0);
  }
  const behind = openMatches().some((each) => sameMatch(each, view) && each.kept < progressAt(view));
  saveTable(id, {
    ...{ names, bots: seats.map(({ level }) => level), scores, round, over: phase === "match_over", setUp, company },
    ...(playing && { match }),
    ...(mine.length === held.length && { tokens: Object.fromEntries(mine.map((at, nth) => [at, held[nth]])) }),
    left: seats[seat].left,
    wish: company && view.seat !== null ? whatIsWanted(view, seat) : null,
    unsettled: !table.slow && (view.result ? behind : turn !== null && !seats[turn].mine),
  });
}

/** The tables that are on this page's screen. @type {Set<string>} */
export const attended = new Set();

/** Whether people have been playing here lately. @param {SavedTable} table */
export const isLively = ({ company, slow, updated, over }) =>
  company && !slow && Date.now() - updated < (over ? 1 : 12) * 3600_000;

/** The tables to follow from other screens. A hidden tab leaves a game against bots to the tab that is playing it. */
export function tablesToFollow() {
  // A tournament's table has no rematch, and `fetchResults` asks for the rounds that it releases later.
  const finished = (/** @type {SavedTable} */ { over, route, company }) => over && route && company;
  const due = savedTables().filter((table) => isLively(table) || (!document.hidden && (table.laid || table.unsettled)));
  return due.filter((table) => !table.left && !finished(table) && !attended.has(table.id)).slice(0, MOST_FOLLOWED);
}

/** The matches that can have gone on with no screen following them. */
export function matchesOutOfSight() {
  const followed = new Set([...attended, ...tablesToFollow().map(({ id }) => id)]);
  return openMatches().filter(({ id, company }) => company && !followed.has(id));
}

/**
 * Drops a token that the server no longer takes.
 * @param {string} id
 * @param {string} token
 */
export function dropToken(id, token) {
  const kept = Object.entries(savedTable(id)?.tokens ?? {}).filter(([, held]) => held !== token);
  if (kept.length) saveTable(id, { tokens: Object.fromEntries(kept) });
  else dropTable(id);
}
