// This device's moves on their way to the host: the moment to cancel, forced moves and taking back.
import { paced } from "../device/settings.js";
import { hasCompany } from "../device/tables.js";
import { report } from "../ui/failure.js";
import { announce } from "../ui/notices.js";
import { say } from "../ui/words.js";
import { continues } from "./frames.js";
import { cancelMove, layMove, sendMove } from "./live/turns.js";

/**
 * @typedef {import("../generated/view.js").View} View
 * @typedef {{move: string, view: View, state: "cancellable" | "forced" | "sent", wait: number}} Pending
 */

/** A move that waits is sent at least this long before the clock runs out. */
const SPARE_MS = 1000;

const cancelMoment = () => Math.max(paced(1400), 600);
/** Other people must not be able to tell a forced stop from one that took some thought. */
const seemingThought = () => 600 + Math.random() * 2000;

/** @param {Pick<View, "legal">} view */
export const forcedMove = ({ legal }) => (["stop", "pass"].includes(`${legal}`) ? legal[0] : null);

/**
 * @param {import("./live/table.js").LiveTable} live @param {AbortSignal} signal
 * @param {() => void} redraw @param {() => void} onRefused The turn is back where it was.
 */
export function createTurn(live, signal, redraw, onRefused) {
  /** @type {Pending | null} */
  let pending = null;
  let timer = 0;
  let takingBack = false;

  /** @param {Pending | null} next */
  function hold(next) {
    clearTimeout(timer);
    pending = next;
    if (!next) return;
    next.wait = Math.max(0, Math.min(next.wait, live.deadline - SPARE_MS - Date.now()));
    if (next.state !== "forced") layMove(next.move, next.view, next.wait);
    if (next.wait) timer = window.setTimeout(sendNow, next.wait);
    else sendNow();
  }

  async function sendNow(keepalive = false) {
    const sending = pending;
    if (!sending || sending.state === "sent") return;
    clearTimeout(timer);
    sending.state = "sent";
    const sent = sendMove(live, sending.move, sending.view, keepalive);
    redraw();
    try {
      await sent;
    } catch (error) {
      if (pending !== sending || signal.aborted) return;
      hold(null);
      onRefused();
      report(error);
    }
  }

  // Nobody can cancel from a page that they have left, and a locked phone stops its timers.
  const leaving = () => sendNow(true);
  signal.addEventListener("abort", leaving);
  addEventListener("pagehide", leaving, { signal });
  document.addEventListener("visibilitychange", () => document.hidden && leaving(), { signal });

  return {
    pending: () => pending,
    sendNow,
    /** @param {string} move @param {View} view */
    play(move, view) {
      const now = view.goes_on.includes(move) || move === forcedMove(view);
      hold({ move, view, state: "cancellable", wait: now ? 0 : cancelMoment() });
      redraw();
    },
    /** Forgets a move that the table has gone past, and starts a forced one. @param {View} view */
    follow(view) {
      if (pending && !(continues(view, pending.view) && continues(pending.view, view))) {
        if (pending.state === "cancellable") cancelMove(live.id);
        hold(null);
      }
      const move = !pending && !takingBack && forcedMove(view);
      if (!move) return;
      const watched = hasCompany(view) || live.seats.length > 1;
      hold({ move, view, state: "forced", wait: cancelMoment() + (watched ? seemingThought() : paced(700)) });
      announce(say(`board.must_${move}`));
    },
    async takeBack() {
      const unsent = pending?.state === "cancellable";
      hold(null);
      cancelMove(live.id);
      takingBack = true;
      try {
        if (!unsent) live.noteHelp();
        if (!unsent) await live.post("undo", { version: live.view?.version });
        announce(say("table.undone"));
      } catch (error) {
        report(error);
      }
      takingBack = false;
    },
  };
}
