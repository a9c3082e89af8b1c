// One tournament, kept up to date by asking every few seconds. It also does this browser's part in the deals.
import { scaled } from "../../device/settings.js";
import { openMatches, savedTable, saveTable } from "../../device/tables.js";
import { savedTournament, saveTournament } from "../../device/tournaments.js";
import { checkDeal, noteStage } from "../../fair/tournament.js";
import { SHARED_HOST } from "../../hosts/hosts.js";
import { failedWith, request } from "../../hosts/transport.js";

/** @typedef {import("../../generated/view.js").TournamentView} TournamentView */

/** A large field asks less often, since it makes more callers. */
const [PAUSE_MS, PAUSE_MS_AN_ENTRANT] = [2000, 10];
const NOTED_EVERY_MS = 600_000;

/** @param {string} id @param {(string | number)[]} rest */
export const routeOf = (id, ...rest) => ["#/tournament", id, ...rest].join("/");

/** @param {string} id @param {string} [rest] */
export const tournamentPath = (id, rest = "") =>
  `api/tournaments/${encodeURIComponent(id)}${/^\w/.test(rest) ? "/" : ""}${rest}`;

/** @param {string} id @param {string} [rest] @param {import("../../hosts/transport.js").Options} [options] */
export const askTournament = (id, rest, options) =>
  request(options?.body ? "POST" : "GET", tournamentPath(id, rest), { host: SHARED_HOST, ...options });

/** @param {string} id @param {number} stage @param {number} deal @returns {Promise<import("../../generated/view.js").DealView>} */
export const fetchDeal = (id, stage, deal) => askTournament(id, `stages/${stage}/deals/${deal}`);

/** The caller's row of the standings. @param {TournamentView} view */
export const ownRow = ({ standings, entrant }) => standings.find((row) => row.entrant === entrant);

/** Every deal that all tables have finished, in order, as its stage and its number. @param {TournamentView} view */
export const releasedDeals = ({ stage, deals, released }) =>
  Array.from({ length: stage && (stage - 1) * deals + released }, (_, nth) => [
    Math.floor(nth / deals) + 1,
    (nth % deals) + 1,
  ]);

export class LiveTournament {
  /** @type {TournamentView | null} */
  view = null;
  /** Why the latest request failed, if it did. @type {unknown} */
  failure;
  /** When the stage closes by itself. */
  deadline = Infinity;
  /** Whether to ask for every row of the standings, and not only the leaders' and one's own. */
  whole = false;
  /** @type {Set<() => void>} */
  #listeners = new Set();
  /** Requests go one at a time, so that an older answer never follows a newer. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #timer = 0;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    document.addEventListener("visibilitychange", () => this.#listeners.size && !document.hidden && this.refresh());
  }

  /** Calls back after each answer or failure. @param {(view: TournamentView) => void} listener @param {AbortSignal} signal */
  watch(listener, signal) {
    const tell = () => this.view && !signal.aborted && listener(this.view);
    if (signal.aborted) return;
    if (!this.#listeners.size) this.#askLater();
    this.#listeners.add(tell);
    signal.addEventListener("abort", () => this.#listeners.delete(tell));
    tell();
  }

  refresh() {
    return (this.#queue = this.#queue.then(() => this.#ask()));
  }

  /** @param {string} command @param {string | undefined} token @param {object} [body] */
  async send(command, token, body = {}) {
    const sent = this.#queue.then(() => askTournament(this.id, command, { body, token }));
    this.#queue = sent.catch(() => {});
    await sent.finally(() => this.refresh());
  }

  #askLater() {
    clearTimeout(this.#timer);
    const pause = PAUSE_MS + PAUSE_MS_AN_ENTRANT * (this.view?.listed ?? 0);
    this.#timer = window.setTimeout(() => this.#listeners.size && this.refresh(), scaled(pause));
  }

  async #ask() {
    try {
      const view = await this.#fetch();
      await this.#contribute(view);
      [this.view, this.failure] = [view, undefined];
      this.deadline = Date.now() + (view.seconds_left ?? Infinity) * 1000;
      keep(view);
      await checkDeals(view);
    } catch (error) {
      this.failure = error;
    }
    for (const listener of this.#listeners) queueMicrotask(listener);
    if (failedWith(this.failure, "no_such_tournament")) saveTournament(this.id, { over: true });
    else if (this.failure || this.view?.phase !== "over") this.#askLater();
  }

  /** @returns {Promise<TournamentView>} */
  async #fetch() {
    const { token, organiser } = savedTournament(this.id);
    const query = this.whole || organiser ? "" : "?brief=true";
    try {
      return await askTournament(this.id, query, { token });
    } catch (error) {
      if (!failedWith(error, "bad_token")) throw error;
      saveTournament(this.id, { token: undefined, removed: true });
      return askTournament(this.id, query);
    }
  }

  /**
   * Not for someone who has left, whom it would bring back.
   * @param {TournamentView} view
   */
  async #contribute(view) {
    const next = noteStage(view);
    if (!next || next.received !== undefined || (ownRow(view)?.left ?? true)) return;
    const [body, { token }] = [{ contribution: next.contribution, brief: true }, savedTournament(this.id)];
    noteStage(await askTournament(this.id, "ready", { body, token }));
  }
}

/** Saves its summary, and this device's seat at its table. @param {TournamentView} view */
function keep({ id, title, phase, table, pairings, entrant }) {
  const { updated = 0 } = savedTournament(id);
  const noted = Date.now() - updated < NOTED_EVERY_MS ? updated : Date.now();
  saveTournament(id, { title, over: phase === "over", updated: noted });
  if (!table || savedTable(table.id)) return;
  const { entrants = [], names = [] } = pairings.find((pairing) => pairing.id === table.id) ?? {};
  const bots = entrants.map((each, seat) => (each === null ? names[seat] : null));
  const [tokens, route] = [{ [entrants.indexOf(entrant)]: table.token }, routeOf(id, "table", table.id)];
  saveTable(table.id, { host: SHARED_HOST, tokens, route, names, bots, round: 1, company: true });
}

/** @param {TournamentView} view */
async function checkDeals(view) {
  const before = savedTournament(view.id).checked;
  for (const [nth, [stage, deal]] of releasedDeals(view).entries()) {
    if (nth < (savedTournament(view.id).checked ?? 0)) continue;
    const checked = checkDeal(await fetchDeal(view.id, stage, deal), view);
    if (checked.verdict?.state === "failed") await (await import("../../fair/mark.js")).explainDeal(checked);
    saveTournament(view.id, { checked: nth + 1 });
  }
  if (savedTournament(view.id).checked === before) return;
  // A round's cards can be had only now that its deal is out.
  const own = openMatches().filter(({ id }) => savedTable(id)?.route?.startsWith(routeOf(view.id, "")));
  await (await import("../../history/results.js")).fetchResults(own, 0);
}

/** @type {Map<string, LiveTournament>} */
const known = new Map();

/** All of a page's screens share one. @param {string} id */
export function liveTournament(id) {
  const live = known.get(id) ?? new LiveTournament(id);
  known.set(id, live);
  return live;
}
