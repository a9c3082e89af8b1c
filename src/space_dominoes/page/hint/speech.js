// The coach's advice in words.
import { cardOf } from "../board/card.js";
import { sayLink } from "../board/speech.js";
import { say } from "../core/words.js";

/** @param {string[]} moves */
export const sayTurn = (moves) => moves.map((move) => (cardOf(move) ? sayLink(move) : say(`board.${move}`))).join("; ");

/** @param {import("../review/requests.js").Reason[]} reasons */
export const sayReasons = (reasons) => reasons.map(({ code, params }) => say(code, params)).join(" ");
