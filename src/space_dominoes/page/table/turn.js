// This device's turn on its way to the host, a pass that is forced, and what a clock does with a draft.
import { paced, scaled } from "../device/settings.js";
import { hasCompany } from "../device/tables.js";
import { report } from "../ui/failure.js";
import { announce, toast } from "../ui/notices.js";
import { say } from "../ui/words.js";
import { continues } from "./frames.js";
import { sendTurn } from "./live/turns.js";

/** @typedef {import("../generated/view.js").View} View */

/** A draft is laid for good this long before the clock runs out. */
const SPARE_MS = 1000;
/** Other people must not be able to tell a forced pass from one that took some thought. */
const seemingThought = () => scaled(600 + Math.random() * 2000);

/** @param {Pick<View, "legal">} view */
export const mustPass = ({ legal }) => `${legal}` === "pass";

/**
 * @param {import("./live/table.js").LiveTable} live
 * @param {import("../board/board.js").Board} board
 * @param {AbortSignal} signal
 * @param {() => void} onRefused The turn is back where it was.
 */
export function createTurn(live, board, signal, onRefused) {
  /** The view from which a turn has been sent, until the table moves on. @type {View | null} */
  let sentFrom = null;
  let timer = 0;

  /**
   * @param {string[]} moves
   * @param {View} view
   */
  async function send(moves, view) {
    clearTimeout(timer);
    sentFrom = view;
    try {
      await sendTurn(live, moves, view);
    } catch (error) {
      if (sentFrom !== view || signal.aborted) return;
      sentFrom = null;
      board.reopen();
      onRefused();
      report(error);
    }
  }

  /**
   * Every link starts the clock again, so laying the doubles keeps both them and the turn.
   * @param {View} view
   */
  function beatTheClock(view) {
    if (!board.draft().length) return;
    send(board.handOver(), view);
    toast(say("table.draft_laid"));
  }

  /** @param {View} view */
  function follow(view) {
    clearTimeout(timer);
    if (sentFrom && !(continues(view, sentFrom) && continues(sentFrom, view))) sentFrom = null;
    if (sentFrom || !view.legal.length) return;
    const timeLeft = live.deadline - SPARE_MS - Date.now();
    if (mustPass(view)) {
      const watched = hasCompany(view) || live.seats.length > 1;
      const wait = paced(1400) + (watched ? seemingThought() : paced(700));
      timer = window.setTimeout(() => send(["pass"], view), Math.min(wait, timeLeft));
      announce(say("board.must_pass"));
    } else if (timeLeft < Infinity) timer = window.setTimeout(() => beatTheClock(view), timeLeft);
  }

  signal.addEventListener("abort", () => clearTimeout(timer));
  return { send, follow, isSending: () => sentFrom !== null };
}
