// Moves in words and sounds.
import { playSound } from "../ui/sound.js";
import { say } from "../ui/words.js";
import { cardOf, spell } from "./card.js";
import { isDouble } from "./layout.js";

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

/** @param {string} move */
export const soundMove = (move) => playSound(cardOf(move) ? linkKind(move) : "draw");
