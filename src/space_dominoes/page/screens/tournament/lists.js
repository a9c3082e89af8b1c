// The standings, the pairings and the stage's heading, for phones and the projector alike.
import { refill } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { nameSeats } from "../../ui/players.js";
import { say, sayError, sayList, signed } from "../../ui/words.js";
import { releasedDeals } from "./live.js";

/**
 * @typedef {import("../../generated/view.js").TournamentView} TournamentView
 * @typedef {import("../../generated/view.js").StandingView} Row
 */

/**
 * Stored standings may hold fractions.
 * @param {number} score
 */
export const sayScore = (score) => signed(score, Number.isInteger(score) ? 0 : 1);

/** @param {number} score */
export const scoreCell = (score) => h("td", { class: `figure ${score > 0 ? "good" : "muted"}` }, sayScore(score));

/**
 * Whether any deal has counted yet.
 * @param {TournamentView} view
 */
export const isScored = ({ stage, released }) => stage > 1 || released > 0;

/** @param {import("../../generated/view.js").Pairing} pairing */
export const namesAt = ({ names, entrants }) =>
  nameSeats(
    names,
    entrants.map((entrant, seat) => (entrant === null ? names[seat] : null)),
  );

/** @param {TournamentView} view */
export function sayStage({ phase, stage, stages, deals, players }) {
  if (phase !== "signup") return say(`tournament.phase.${phase}`, { stage, stages });
  const parts = Object.entries({ players, stages, deals });
  return parts.map(([name, count]) => say(`tournament.summary.${name}`, { count })).join(" · ");
}

/** @param {TournamentView} view */
export function sayWinners(view) {
  const names = view.standings.filter(({ rank }) => rank === 1).map(({ name }) => name);
  if (!isScored(view) || !names.length) return say("tournament.no_winner");
  return say("tournament.winners", { names: sayList(names), count: names.length });
}

/** @param {TournamentView} view @param {(row: Row) => import("../../ui/dom.js").Child} [action] */
export function standings(view, action) {
  const scored = isScored(view);
  /** @param {Row} row */
  const draw = (row) => {
    // A missed deal in which a bot held the seat is told once, as missed.
    const helped = row.bot_deals - Math.max(0, row.deals + row.missed_deals - releasedDeals(view).length);
    const notes = [
      row.entrant === view.entrant && say("friends.you"),
      row.left && say("tournament.left"),
      row.missed_deals > 0 && say("tournament.missed_deals", { count: row.missed_deals }),
      helped > 0 && say("tournament.bot_deals", { count: helped }),
    ].filter(Boolean);
    return h(
      "tr",
      { class: row.entrant === view.entrant && "own" },
      scored && h("td", { class: "rank" }, row.rank === 1 && view.phase === "over" ? icon("trophy") : row.rank),
      h("th", { scope: "row" }, h("bdi", {}, row.name), " ", h("small", {}, notes.join(" · "))),
      scored && scoreCell(row.score),
      action && h("td", { class: "action" }, action(row)),
    );
  };
  const count = view.listed;
  return [
    h("h2", {}, scored ? say("tournament.standings") : say("tournament.entrants", { count })),
    count
      ? h("table", { class: "standings" }, h("tbody", {}, view.standings.map(draw)))
      : h("p", { class: "muted" }, say("tournament.nobody")),
  ];
}

/** @param {TournamentView} view */
export function pairings(view) {
  const rows = view.pairings.map((pairing, nth) => {
    const [done, { deals }] = [view.finished[nth], view];
    const progress = done < deals ? say("tournament.deal_of", { deal: done + 1, deals }) : say("tournament.done");
    return h(
      "tr",
      { class: view.entrant !== null && pairing.entrants.includes(view.entrant) && "own" },
      h("td", { class: "rank" }, pairing.number),
      h("th", { scope: "row" }, sayList(namesAt(pairing))),
      h("td", { class: `progress ${done < deals ? "muted" : "good"}` }, progress),
    );
  });
  return [h("h2", {}, say("tournament.tables")), h("table", { class: "pairings" }, h("tbody", {}, rows))];
}

/** The stage's time left, ticking. Empty while there is no limit. @param {import("./live.js").LiveTournament} live @param {AbortSignal} signal */
export function countdown(live, signal) {
  const element = h("span", { class: "countdown", role: "timer" });
  function tick() {
    const seconds = Math.max(0, Math.ceil((live.deadline - Date.now()) / 1000));
    refill(element, seconds < Infinity && `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`);
  }
  const ticking = setInterval(tick, 250);
  signal.addEventListener("abort", () => clearInterval(ticking));
  tick();
  return element;
}

/** Says so while the server cannot be reached. @param {import("./live.js").LiveTournament} live @param {AbortSignal} signal */
export function lineWarning(live, signal) {
  const element = h("p", { class: "bad small stale", role: "alert" });
  live.watch(() => refill(element, Boolean(live.failure) && sayError(live.failure)), signal);
  return element;
}

/** A phone that locks would miss its stage, and a projector would go dark. @param {AbortSignal} signal */
export function stayAwake(signal) {
  const ask = () =>
    navigator.wakeLock?.request("screen").then(
      (lock) => (signal.aborted ? lock.release() : signal.addEventListener("abort", () => lock.release())),
      () => {},
    );
  document.addEventListener("visibilitychange", ask, { signal });
  ask();
}
