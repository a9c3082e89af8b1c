// A live table. The daily deal and "try again" show theirs through `showTable`.
import { pause } from "../device/settings.js";
import { attended, hasCompany, progressAt, savedTable } from "../device/tables.js";
import { h } from "../ui/dom.js";
import { report } from "../ui/failure.js";
import { say } from "../ui/words.js";
import { retakeSeat } from "./live/seats.js";
import { LiveTable } from "./live/table.js";
import { resumeMove } from "./live/turns.js";
import { playBack } from "./playback.js";
import { createScreen } from "./screen.js";

/**
 * @typedef {import("../generated/view.js").View} View
 * @typedef {import("../ui/visit.js").Visit} Visit
 *
 * @typedef {object} Table What a feature's `mount` is handed.
 * @property {string} id
 * @property {AbortSignal} signal
 * @property {LiveTable} live
 * @property {import("./club/backlog.js").Backlog} [backlog] At a slow table, what has yet to be shown.
 * @property {() => View} view The view on screen, which trails the live one while moves are shown.
 * @property {(listener: (view: View) => void) => void} onView Calls now, at each view shown, and in a new language.
 * @property {import("../board/board.js").Board} board
 * @property {ReturnType<typeof createScreen>["slots"]} slots
 *
 * @typedef {object} Options
 * @property {string} id
 * @property {(table: Table) => unknown} [extend]
 * @property {boolean} [ownEnding] Leaves out the next round, the rematch and the review.
 * @property {boolean} [hints]
 * @property {(view: View) => import("../ui/dom.js").Child} [name] Replaces the number of the round in the heading.
 */

const ARCHIVE_PATIENCE_MS = 5000;
const WAKING_MS = 2500;

export const words = ["board", "table", "result"];
export const styles = ["board/board.css", "table/table.css"];

/** @param {HTMLElement} root @param {Visit} visit */
export function show(root, visit) {
  const id = visit.path[0] || "none";
  const route = savedTable(id)?.route;
  return route ? location.replace(route) : showTable(root, visit, { id });
}

/**
 * Features, and when a table first needs each.
 * @type {[(view: View, options: Options) => unknown, () => Promise<{mount(table: Table): unknown}>][]}
 */
const FEATURES = [
  [() => true, () => import("./connection.js")],
  [(view) => !view.tournament, () => import("./deal.js")],
  [(view) => view.phase === "lobby" || hasCompany(view), () => import("./friends/mount.js")],
  [(view) => view.club, () => import("./club/mount.js")],
  [(view, { hints }) => view.can_hint && hints !== false, () => import("./hint/mount.js")],
  [(view, { ownEnding }) => view.winners && !ownEnding, () => import("./promotion/mount.js")],
];

/** @param {LiveTable} live @returns {Promise<void>} */
const firstView = (live) =>
  new Promise((resolve, reject) => {
    live.on("view", resolve);
    live.on("status", (status) => status === "gone" && reject(live.failure));
  });

/** @param {HTMLElement} root @param {Visit} visit @param {Options} options */
export async function showTable(root, visit, options) {
  const { id } = options;
  if (visit.signal.aborted) return;
  const live = new LiveTable(id);
  attended.add(id);
  visit.signal.addEventListener("abort", () => (live.close(), attended.delete(id)));
  const note = h("h1", { class: "connecting" }, say("table.connecting"));
  root.replaceChildren(note);
  if (savedTable(id)?.club) pause(WAKING_MS).then(() => navigator.onLine && note.replaceChildren(say("app.waking")));
  await Promise.all([firstView(live), live.untilAnswered(() => retakeSeat(id)).catch(report)]);
  await resumeMove(live).catch(report);
  const backlog =
    live.view?.club?.pace === "days" ? await (await import("./club/backlog.js")).openBacklog(live) : undefined;
  if (visit.signal.aborted) return;
  // A tournament's table has nothing to show to anyone who does not sit at it.
  if (live.view?.tournament && live.view.seat === null) return location.replace(`#/tournament/${live.view.tournament}`);

  const { board, slots, view, ...screen } = createScreen(root, visit, live, options);
  /** @type {((view: View) => void)[]} */
  const listeners = [];
  const tell = () => listeners.forEach((listener) => listener(view()));
  /** @type {Table["onView"]} */
  const onView = (listener) => {
    listeners.push(listener);
    listener(view());
  };
  const table = { id, signal: visit.signal, live, backlog, view, onView, board, slots };
  /** A browser remembers that a module failed to load, so only a reload brings it. @param {unknown} error */
  const missing = (error) => {
    live.reloadOnReturn();
    report(error);
  };
  const unmounted = new Set(FEATURES);

  const history = () => import("../history/results.js");
  /** @type {Promise<void> | undefined} */
  let endingLoaded;
  const loadEnding = () => (endingLoaded ??= screen.loadEnding().catch(missing));
  /** @param {View} ending */
  async function prepareResult(ending) {
    const stored = history().then(({ storeScores }) => storeScores(ending));
    // Another page can hold the archive, and the game must go on. The match stays open until it is stored.
    await Promise.race([stored.catch(missing), pause(ARCHIVE_PATIENCE_MS)]);
    await loadEnding();
  }
  /** A round is kept when it ends, which can be long before its last card is shown. */
  function keep() {
    const now = /** @type {View} */ (live.view);
    // The first move does not wait for the result's sheet, and the last does not wait for the network.
    if (now.history.some(([mover]) => mover === now.seat)) loadEnding();
    if (progressAt(now) > 0 || now.match > 1)
      history()
        .then(({ remember }) => remember(now), missing)
        .catch(report);
  }
  keep();
  live.on("view", keep);

  await playBack(backlog ?? live, visit.signal, prepareResult, (frame, before) => {
    backlog?.noteShown(frame);
    screen.show(frame, before);
    tell();
    for (const feature of unmounted) {
      const [needed, load] = feature;
      if (needed(frame, options) && unmounted.delete(feature))
        load()
          .then(({ mount }) => mount(table))
          .catch(missing);
    }
  });
  if (visit.signal.aborted) return;
  await options.extend?.(table);
  return () => {
    screen.draw();
    tell();
  };
}
