// What has just happened at the table, in words and sounds.
import { spell } from "../board/card.js";
import { sayMove } from "../board/speech.js";
import { announce } from "../ui/notices.js";
import { namesOf } from "../ui/players.js";
import { playSound } from "../ui/sound.js";
import { say } from "../ui/words.js";
import { continues, sameRound } from "./frames.js";

/** @typedef {import("../generated/view.js").View} View */

/**
 * The prompt while it is not this seat's move.
 * @param {View} view
 */
export function caption(view) {
  const [names, out] = [namesOf(view), view.hand_sizes.indexOf(0)];
  if (out >= 0) return say(out === view.seat ? "result.you_out" : "result.out", { name: names[out] });
  return view.turn === null ? say("table.blocked") : say("table.turn_of", { name: names[view.turn] });
}

/**
 * Tells a screen reader each new move, each card taken, and the ends whenever the turn changes.
 * @param {View} view @param {View | undefined} before @param {string} ends @param {boolean} handShows
 */
export function narrate(view, before, ends, handShows) {
  const names = namesOf(view);
  if (!sameRound(before, view))
    announce(say("table.dealt", { name: names[view.dealer], starter: spell(view.starter) }));
  if (before && continues(before, view)) {
    for (const [seat, move] of view.history.slice(before.history.length)) announce(sayMove(names[seat], move));
    const taken = handShows && before.seat === view.seat ? view.drawn.slice(before.drawn.length) : [];
    for (const card of taken) announce(say("table.took", { digits: spell(card) }));
  }
  const linkedAgain = view.linked && view.legal.length > 0 && view.history.length !== before?.history.length;
  if (view.turn === null || (sameRound(before, view) && view.turn === before?.turn && !linkedAgain)) return;
  const mine = view.turn === view.seat && handShows;
  announce(`${mine ? `${say("table.your_turn")}.` : say("table.turn_of", { name: names[view.turn] })} ${ends}`);
  if (mine && !linkedAgain) playSound("turn");
}
