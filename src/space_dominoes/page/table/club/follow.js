// Keeps this device's clubs up to date while a screen shows them, and tells them what it owes them.
import { changeMembership, keepView, keptView, membershipOf, watchKept } from "../../device/clubs.js";
import { memberships } from "../../device/entries.js";
import { scaled } from "../../device/settings.js";
import { tokenFor } from "../../device/tables.js";
import { saveTournament } from "../../device/tournaments.js";
import { dailyTry } from "../../history/daily.js";
import { askClub, isAsleep } from "../../hosts/clubs.js";
import { onNotice } from "../../hosts/push/push.js";
import { failedWith } from "../../hosts/transport.js";
import { dayName } from "../../ui/days.js";
import { loadStyles, loadWords } from "../../ui/load.js";
import { holdSeat } from "./games.js";
import { renewNotices } from "./notices.js";

/**
 * @typedef {import("../../generated/view.js").BriefClubView} BriefClubView
 * @typedef {import("../../generated/view.js").ClubView} ClubView
 */

const ASK_AGAIN_MS = 8000;
const WAKING_MS = 2500;
/** A page that nobody touches stops asking, so that a free host and its database can sleep. */
const UNATTENDED_MS = 300_000;

/** The latest request about each club. They go one at a time, so that an older answer never follows a newer. */
const queues = /** @type {Map<string, Promise<unknown>>} */ (new Map());
/** The daily tries that have been sent from this page. */
const sentTries = new Set();

export const loadClubs = () =>
  Promise.all([loadWords("club", "terms"), loadStyles("table/ongoing/ongoing.css", "table/club/club.css")]);

/** @param {ClubView} view */
function keep(view) {
  const { id, title, member, tables, challenges, own_results: results, tournaments } = view;
  const { daily_played: played, push_endpoint: endpoint, push_language: language } = view;
  const ids = results.map((result) => result.id);
  // What ended before this device came is no news, and nor is a challenge that its owner turned down.
  const { seen = ids } = membershipOf(id) ?? {};
  const declined = results.filter(
    ({ ending, ranks, members }) => ending === "declined" && ranks[members.indexOf(member)] > 1,
  );
  changeMembership(id, {
    title,
    refused: false,
    seen: ids.filter((each) => seen.includes(each) || declined.some((game) => game.id === each)),
  });
  keepView(id, {
    id,
    title,
    member,
    tables,
    challenges,
    own_results: results,
    tournaments,
    daily_played: played,
    push_endpoint: endpoint,
    push_language: language,
  });
  // Signing the other devices out gives each seat a new token.
  for (const game of tables) if (tokenFor(game.id) && tokenFor(game.id) !== game.token) holdSeat(view, game);
}

/**
 * A tournament's own screens take over once the device has its tokens.
 * @param {import("../../generated/view.js").TournamentLink[]} known
 * @param {BriefClubView} view
 */
function enterNewTournaments(known, { tournaments }) {
  for (const { id, title, token, organiser_token: organiser } of tournaments) {
    if (!known.some((each) => each.id === id && each.token === token) && (token || organiser))
      saveTournament(id, { title, ...(token && { token, removed: false }), ...(organiser && { organiser }) });
  }
}

/**
 * @param {string} id
 * @param {boolean} brief
 * @returns {Promise<ClubView>}
 */
async function fetchView(id, brief) {
  const date = dayName();
  const view = await askClub(id, `?date=${date}&brief=${brief}`);
  const code = dailyTry(date)?.result?.code;
  if (view.daily_played || !code || sentTries.has(`${id}/${date}`)) return view;
  await askClub(id, "/daily", { body: { date, code } }).catch((error) => isAsleep(error) && Promise.reject(error));
  sentTries.add(`${id}/${date}`);
  return fetchView(id, brief);
}

/**
 * @param {string} id
 * @param {{brief?: boolean}} [how] A brief view lacks what only the club's page shows.
 */
export function refreshClub(id, { brief = false } = {}) {
  async function ask() {
    try {
      const view = await fetchView(id, brief);
      enterNewTournaments(keptView(id)?.tournaments ?? [], view);
      keep(view);
      renewNotices(view);
      return view;
    } catch (error) {
      if (failedWith(error, "not_a_member", "no_such_club")) {
        changeMembership(id, { refused: true });
        keepView(id, undefined);
      }
      throw error;
    }
  }
  const answer = (queues.get(id) ?? Promise.resolve()).then(ask, ask);
  queues.set(id, answer);
  return answer;
}

/** Whether the server answered. */
export async function refreshClubs() {
  const answers = await Promise.allSettled(memberships.read().map(({ id }) => refreshClub(id, { brief: true })));
  return !answers.some((answer) => answer.status === "rejected" && isAsleep(answer.reason));
}

/**
 * Asks now, and again for as long as somebody is looking.
 * @param {() => Promise<boolean>} ask False if the server did not answer.
 * @param {(waking: boolean) => void} draw Also called when another tab has news.
 * @param {AbortSignal} signal
 */
export function keepAsking(ask, draw, signal) {
  let [timer, touchedAt, asking, waking] = [0, Date.now(), false, false];

  async function again() {
    clearTimeout(timer);
    if (asking || document.hidden || signal.aborted) return;
    asking = true;
    const slow = setTimeout(() => draw((waking = navigator.onLine)), WAKING_MS);
    waking = !(await ask());
    clearTimeout(slow);
    asking = false;
    if (signal.aborted) return;
    draw(waking);
    timer =
      Date.now() - touchedAt < UNATTENDED_MS ? window.setTimeout(again, waking ? WAKING_MS : scaled(ASK_AGAIN_MS)) : 0;
  }

  function touch() {
    touchedAt = Date.now();
    if (!timer) again();
  }

  function comeBack() {
    touchedAt = Date.now();
    again();
  }

  for (const type of ["pointerdown", "keydown"]) addEventListener(type, touch, { signal });
  addEventListener("online", comeBack, { signal });
  document.addEventListener("visibilitychange", comeBack, { signal });
  onNotice(again, signal);
  watchKept(() => draw(waking), signal);
  again();
}
