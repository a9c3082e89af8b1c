// This device's moves on their way to the server: the moment to cancel, forced moves and taking back.
import { report } from "../core/failure.js";
import { announce } from "../core/notices.js";
import { paced } from "../core/settings.js";
import { say } from "../core/words.js";
import { continues } from "./frames.js";

/**
 * @typedef {import("../generated/view.js").View} View
 * @typedef {{move: string, view: View, state: "cancellable" | "forced" | "sent", wait: number}} Pending
 */

const cancelMoment = () => Math.max(paced(1400), 600);
/** Other people must not be able to tell a forced stop from one that took some thought. */
const seemingThought = () => 600 + Math.random() * 2000;

/** @param {View} view */
export const forcedMove = ({ legal }) => (["stop", "pass"].includes(`${legal}`) ? legal[0] : null);

/** @param {import("../net/live.js").LiveTable} live @param {AbortSignal} signal @param {() => void} redraw */
export function createTurn(live, signal, redraw) {
  /** @type {Pending | null} */
  let pending = null;
  let timer = 0;

  /** @param {Pending | null} next */
  function hold(next) {
    clearTimeout(timer);
    pending = next;
    if (next?.state === "sent") send(next);
    else if (next) timer = window.setTimeout(() => send(next), next.wait);
  }

  /** @param {Pending} sending */
  async function send(sending) {
    sending.state = "sent";
    redraw();
    try {
      await live.move(sending.move, sending.view);
    } catch (error) {
      if (pending !== sending) return;
      hold(null);
      redraw();
      report(error);
    }
  }

  signal.addEventListener("abort", () => hold(null));

  return {
    pending: () => pending,
    /** @param {string} move @param {View} view */
    play(move, view) {
      const now = view.goes_on.includes(move) || move === forcedMove(view);
      hold({ move, view, state: now ? "sent" : "cancellable", wait: now ? 0 : cancelMoment() });
      redraw();
    },
    /**
     * Forgets a move that the table has gone past, and starts a forced one.
     * @param {View} view @param {boolean} mayMove
     */
    follow(view, mayMove) {
      const same = pending && continues(view, pending.view) && continues(pending.view, view);
      if (!same) hold(null);
      const move = mayMove && !pending && forcedMove(view);
      if (!move) return;
      const watched = view.seats.some(({ kind, mine }) => kind !== "bot" && !mine) || live.seats.length > 1;
      hold({ move, view, state: "forced", wait: cancelMoment() + (watched ? seemingThought() : paced(700)) });
      announce(say(`board.must_${move}`));
    },
    async takeBack() {
      const unsent = pending?.state === "cancellable";
      hold(null);
      try {
        if (!unsent) await live.takeBack();
        announce(say("table.undone"));
      } catch (error) {
        report(error);
      }
      redraw();
    },
  };
}
