// Shows a live table's views one move at a time.
import { paced } from "../device/settings.js";
import { nextFrame, pauseBetween } from "./frames.js";

/** @typedef {import("../generated/view.js").View} View */

/** @typedef {Pick<import("./live/table.js").LiveTable, "view" | "deadline" | "on">} Source */

/** A turn clock allows time to watch the moves before one's own, and no more. @param {Source} live */
function timeToWatch({ view, deadline }) {
  const mine = view?.clock?.for === "move" && view.legal.length > 0;
  return mine ? deadline - Number(view.turn_seconds) * 1000 - Date.now() : Infinity;
}

/**
 * Resolves once the first frame is shown.
 * @param {Source} live
 * @param {AbortSignal} signal
 * @param {(ending: View) => Promise<unknown>} store A result is shown only after this, which never rejects.
 * @param {(frame: View, before: View | undefined) => void} show
 */
export async function playBack(live, signal, store, show) {
  /** @type {View | undefined} */
  let shown;
  let movedAt = 0;
  let timer = 0;
  let stored = 0;
  let storing = false;

  /** @returns {Promise<void>} */
  async function advance() {
    clearTimeout(timer);
    if (storing || !live.view || live.view === shown || signal.aborted) return;
    // Nobody follows a hidden tab, and its title should say at once whose turn it is.
    const frame = document.hidden ? live.view : nextFrame(shown, live.view);
    const pause = document.hidden ? 0 : movedAt + paced(pauseBetween(shown, frame)) - performance.now();
    const wait = Math.min(pause, timeToWatch(live) / (live.view.history.length - frame.history.length + 1));
    if (wait > 0) {
      timer = window.setTimeout(advance, wait);
      return;
    }
    if (frame.result && frame.version !== stored) {
      storing = true;
      await store(frame);
      storing = false;
      stored = frame.version;
      return advance();
    }
    const before = shown;
    if (frame.history.length !== before?.history.length) movedAt = performance.now();
    show((shown = frame), before);
    advance();
  }

  live.on("view", advance);
  await advance();
}
