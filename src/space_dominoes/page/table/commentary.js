// What has just happened at the table, in words and sounds.
import { cardOf, spell } from "../board/card.js";
import { linkKind, sayMove } from "../board/speech.js";
import { announce } from "../ui/notices.js";
import { namesOf } from "../ui/players.js";
import { playSound } from "../ui/sound.js";
import { say } from "../ui/words.js";
import { continues, sameRound } from "./frames.js";
import { turnsOf } from "./moves.js";

/** @typedef {import("../generated/view.js").View} View */

/** The line above the hand while someone else plays. @param {View} view @param {boolean} upToDate */
export function caption(view, upToDate) {
  const [names, turn] = [namesOf(view), turnsOf(view.history).at(-1)];
  const justMoved = turn && turn.seat !== view.seat && (turn.seat === view.turn || !upToDate);
  if (!justMoved) return view.turn === null ? "" : say("table.turn_of", { name: names[view.turn] });
  const [name, move] = [names[turn.seat], turn.rest.at(-1)];
  if (!move) return say("table.draws", { name, count: turn.draws });
  return cardOf(move) ? say(`table.${linkKind(move)}`, { name }) : sayMove(name, move);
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
