// Moves in words and sounds.
import { playSound } from "../ui/sound.js";
import { say } from "../ui/words.js";
import { cardOf, spell } from "./card.js";
import { isDouble } from "./draft.js";

/** "Double link at the right end: 2 3 1". @param {string} link */
export const sayLink = (link) =>
  say(isDouble(link) ? "board.link.double" : "board.link.single", {
    end: say(`board.end.${link[0]}`),
    digits: spell(link.slice(2)),
  });

/** A sentence for a move by the player with this name. @param {string} name @param {string} move */
export const sayMove = (name, move) =>
  cardOf(move) ? say("board.did.link", { name, link: sayLink(move) }) : say(`board.did.${move}`, { name });

/** @param {string[]} moves */
export const sayTurn = (moves) => moves.map((move) => (cardOf(move) ? sayLink(move) : say(`board.${move}`))).join("; ");

/** @param {string} move */
export const linkKind = (move) => (isDouble(move) ? "double" : "single");

/** @param {import("./draft.js").Ends} ends */
export const sayEnds = ({ L, R }) => say("board.ends", { left: spell(L), right: spell(R) });

/**
 * A run rises in pitch, card by card.
 * @param {string} move
 * @param {number} [before] How many cards the turn has laid already.
 */
export const soundMove = (move, before = 0) => (cardOf(move) ? playSound(linkKind(move), before) : playSound("draw"));
