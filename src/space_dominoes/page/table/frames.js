// A view can arrive several moves ahead of the one on screen. These are the pictures in between.
import { cardOf } from "../board/card.js";

/** @typedef {import("../generated/view.js").View} View */

/** More missed moves than this are not worth waiting for. */
const LONGEST_REPLAY = 60;
const NOT_YET = { legal: [], can_hint: false, result: null, reveal: null, winners: null };

/** @param {View | undefined} a @param {View} b */
export const sameRound = (a, b) => a?.match === b.match && a.round === b.round && a.redeals === b.redeals;

/** Whether `view` has the moves of `shown`, and perhaps more. @param {View | undefined} shown @param {View} view */
export const continues = (shown, view) =>
  sameRound(shown, view) && `${shown?.history}` === `${view.history.slice(0, shown?.history.length)}`;

/** The table after the first `count` moves. @param {View} view @param {number} count @returns {View} */
export function rewind(view, count) {
  const { history, took } = view;
  const sizes = [...view.hand_sizes];
  let stock = view.stock_size;
  for (let index = count; index < history.length; index++) {
    const [seat, move] = history[index];
    sizes[seat] += Number(Boolean(cardOf(move))) - Number(took[index]);
    stock += Number(took[index]);
  }
  return {
    ...view,
    ...NOT_YET,
    phase: "playing",
    history: history.slice(0, count),
    took: took.slice(0, count),
    hand_sizes: sizes,
    stock_size: stock,
    turn: history[count]?.[0] ?? null,
    scores: view.scores_before,
  };
}

/**
 * How many moves had been made when this seat last chose one. A slow table passes for a player.
 * @param {View} view
 */
export const afterOwnMove = ({ history, seat }) =>
  history.findLastIndex(([mover, move]) => mover === seat && move !== "pass") + 1;

/** The next thing to show on the way to `view`. @param {View | undefined} shown @param {View} view */
export function nextFrame(shown, view) {
  const { history, result, seat } = view;
  if (shown && continues(shown, view)) {
    // If this seat has moved meanwhile, in another tab or by a stand-in, what came before that is old news.
    const count = Math.max(shown.history.length + 1, afterOwnMove(view), history.length - LONGEST_REPLAY);
    // The last card of a round lands before the score is shown.
    return count < history.length + Number(Boolean(result)) ? rewind(view, count) : view;
  }
  const fresh = !sameRound(shown, view) && !view.set_up && !result && (shown || seat !== null);
  return fresh && history.length && history.every(([mover]) => mover !== seat) ? rewind(view, 0) : view;
}

/**
 * How long `shown` stays before `frame`, in milliseconds at normal speed.
 * @param {View | undefined} shown @param {View} frame
 */
export function pauseBetween(shown, frame) {
  if (!shown || !continues(shown, frame)) return 0;
  const [seat, move] = frame.history[shown.history.length] ?? [];
  if (!move) return frame.result && !shown.result ? 1400 : 0;
  if (seat === frame.seat) return 0;
  if (move === "draw" && `${shown.history.at(-1)}` === `${[seat, move]}`) return 170;
  return move === "stop" ? 700 : 1000;
}
